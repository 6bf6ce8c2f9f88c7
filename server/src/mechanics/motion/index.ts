import type { Plugin } from "../../engine/index.ts";
import { graphFunctions, graphProperties, graphVariables } from "./graph-words.ts";
import { knockback } from "./knockback.ts";
import { projectile } from "./projectile.ts";
import { pull } from "./pull.ts";
import { spaceFunctions, spaceProperties } from "./space-words.ts";
import { telegraph } from "./telegraph.ts";
import { teleport } from "./teleport.ts";
import { zone } from "./zone.ts";

export const motionMechanics: Plugin = {
  name: "motion",
  steps: [knockback, pull, teleport, projectile, zone, telegraph],
  functions: [...graphFunctions, ...spaceFunctions],
  variables: graphVariables,
  properties: [...graphProperties, ...spaceProperties],
};
