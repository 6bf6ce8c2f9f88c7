import { fileURLToPath } from "node:url";
import { testScenarios } from "../support/packs.ts";

for (const name of ["graphs", "fighting", "space", "areas"]) {
  await testScenarios(fileURLToPath(new URL(`packs/${name}.yaml`, import.meta.url)));
}
