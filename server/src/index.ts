// The package's main entry: the server, packs and the console, and the whole plug-in API.

export * from "./portable.ts";
export * from "./content/index.ts";
export * from "./backend/index.ts";
export * from "./ops/index.ts";
export type { PackBundle, RunTerms } from "../../shared/offline.ts";
export { type Audit, type AuditOptions, auditRun } from "./offline/audit.ts";
export { BUILT_IN_PACK } from "./paths.ts";
export {
  decodeReplay,
  ReplayError,
  ReplayPlayer,
  Totals,
  verifyReplay,
  type Replay,
  type Verdict,
} from "./replay/index.ts";
