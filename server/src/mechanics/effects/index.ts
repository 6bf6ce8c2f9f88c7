import type { EffectType } from "../../engine/index.ts";
import { aura } from "./aura.ts";
import { block, dodge } from "./avoid.ts";
import { breakOnDamage } from "./break-on-damage.ts";
import { cheatDeath } from "./cheat-death.ts";
import { compel } from "./compel.ts";
import { control } from "./control.ts";
import { hidden } from "./hidden.ts";
import { immunity } from "./immunity.ts";
import { intercept } from "./intercept.ts";
import { periodic } from "./periodic.ts";
import { damageDealt, damageTaken, healingDealt, healingTaken } from "./scale-hits.ts";
import { share } from "./share.ts";
import { shield } from "./shield.ts";
import { stat } from "./stat.ts";
import { taunt } from "./taunt.ts";
import { transform } from "./transform.ts";
import { trigger } from "./trigger.ts";

export const effects: readonly EffectType[] = [
  aura,
  block,
  breakOnDamage,
  cheatDeath,
  compel,
  control,
  damageDealt,
  damageTaken,
  dodge,
  healingDealt,
  healingTaken,
  hidden,
  immunity,
  intercept,
  periodic,
  share,
  shield,
  stat,
  taunt,
  transform,
  trigger,
];
