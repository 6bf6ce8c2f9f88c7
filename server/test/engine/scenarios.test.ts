import { readdirSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/paths.ts";
import { testScenarios } from "../support/packs.ts";

// Each file in these folders is a pack of its own.
for (const folder of [packagePath("server/test/cases"), packagePath("server/test/engine/scenarios")]) {
  for (const file of readdirSync(folder)) await testScenarios(join(folder, file));
}
