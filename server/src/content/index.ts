export { runAtOnce, runInSlices } from "./background.ts";
export { isPackFile, isWorkbook, type PackFile, readPackFiles } from "./files.ts";
export { stringifyInSlices } from "./json.ts";
export { PACK_LIMITS } from "./limits.ts";
export { type LoadedPack, loadPack, loadPackInBackground, packFromData, packFromFiles } from "./load.ts";
export type { LoadedPlugin } from "./plugins/import.ts";
export { formatProblem, PackError, type PackProblem } from "./problems.ts";
export { packJsonSchema } from "./schema/json-schema.ts";
export { referenceOf } from "./schema/reference.ts";
