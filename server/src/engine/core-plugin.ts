import { buffSection } from "./buffs/config.ts";
import { schoolSection } from "./damage/schools.ts";
import { encounterSection } from "./encounters/config.ts";
import { EVENTS } from "./events/built-in.ts";
import { FUNCTIONS } from "./formulas/functions.ts";
import { PLACE_VARIABLES, PROPERTIES, VARIABLES } from "./formulas/variables.ts";
import { itemSection, setSection } from "./gear/config.ts";
import { graphSection } from "./graphs/index.ts";
import { type Plugin, yieldingly } from "./pack/registry.ts";
import { scenarioSection } from "./pack/scenarios.ts";
import { poseSection } from "./poses/index.ts";
import { resourceSection } from "./resources/config.ts";
import { regeneration } from "./resources/pools.ts";
import { skillSection } from "./skills/config.ts";
import { arenaSection } from "./space/index.ts";
import { statSection } from "./stats/config.ts";
import { treeSection } from "./trees/index.ts";
import { unitSection } from "./units/config.ts";

/** What the engine itself gives every pack. */
export const corePlugin: Plugin = {
  name: "engine",
  events: Object.values(EVENTS),
  functions: FUNCTIONS,
  variables: [...VARIABLES, ...yieldingly(PLACE_VARIABLES)],
  properties: PROPERTIES,
  systems: [regeneration],
  sections: [
    statSection,
    ...yieldingly([resourceSection]),
    schoolSection,
    graphSection,
    buffSection,
    skillSection,
    unitSection,
    treeSection,
    poseSection,
    arenaSection,
    itemSection,
    setSection,
    encounterSection,
    scenarioSection,
  ],
};
