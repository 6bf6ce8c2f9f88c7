import { fileURLToPath } from "node:url";
import { testScenarios } from "../support/packs.ts";

await testScenarios(fileURLToPath(new URL("leaves.yaml", import.meta.url)));
