// The step of `npm run build` that follows the compiler's.
import { mkdirSync, writeFileSync } from "node:fs";
import { packagePath } from "../../paths.ts";
import { PROTOCOL } from "../protocol.ts";
import { conformanceVectors } from "./vectors.ts";

writeFileSync(
  packagePath("dist", "server", "src", "codegen", "protocol.js"),
  `export const PROTOCOL = ${JSON.stringify(PROTOCOL)};\n`,
);

const folder = packagePath("dist", "conformance");
mkdirSync(folder, { recursive: true });
for (const [name, vectors] of Object.entries(await conformanceVectors()))
  writeFileSync(`${folder}/${name}.json`, JSON.stringify(vectors));
