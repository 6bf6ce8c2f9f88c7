import type { Plugin } from "../engine/index.ts";
import { effects } from "./effects/index.ts";
import { modeMechanics } from "./modes/index.ts";
import { motionMechanics } from "./motion/index.ts";
import { treeMechanics } from "./nodes/index.ts";
import { steps } from "./steps/index.ts";

/** Every mechanic that comes with Fray. */
export const builtIns: readonly Plugin[] = [
  { name: "combat", effects, steps },
  motionMechanics,
  treeMechanics,
  modeMechanics,
];

export { interact, interactGate } from "./modes/interact.ts";
export { choose, type Offer, offerTo } from "./modes/offers.ts";
