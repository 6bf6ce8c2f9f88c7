import { packagePath } from "../../src/paths.ts";
import { testScenarios } from "../support/packs.ts";

await testScenarios(packagePath("server", "examples", "card-duel"));
