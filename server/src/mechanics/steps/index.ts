import type { StepType } from "../../engine/index.ts";
import { adjust } from "./adjust.ts";
import { applyBuff } from "./apply-buff.ts";
import { cast } from "./cast.ts";
import { chain } from "./chain.ts";
import { damage } from "./damage.ts";
import { delay } from "./delay.ts";
import { dispel } from "./dispel.ts";
import { each } from "./each.ts";
import { heal } from "./heal.ts";
import { kill } from "./kill.ts";
import { mana } from "./mana.ts";
import { removeBuff } from "./remove-buff.ts";
import { revive } from "./revive.ts";
import { setVar } from "./set-var.ts";
import { summon } from "./summon.ts";
import { threat } from "./threat.ts";

export const steps: readonly StepType[] = [
  adjust,
  applyBuff,
  cast,
  chain,
  damage,
  delay,
  dispel,
  each,
  heal,
  kill,
  mana,
  removeBuff,
  revive,
  setVar,
  summon,
  threat,
];
