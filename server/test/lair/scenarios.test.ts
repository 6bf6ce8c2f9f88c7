import { BUILT_IN_PACK } from "../../src/paths.ts";
import { testScenarios } from "../support/packs.ts";

await testScenarios(BUILT_IN_PACK);
