import {
  type Buff,
  type Charged,
  type Context,
  defineEffect,
  Dice,
  fullCharges,
  type Hit,
  type Hooks,
  type Linked,
  recharge,
  spendOn,
} from "../../engine/index.ts";
import { charges, eventChance, eventCondition, eventNumber, schools, smooth } from "../fields.ts";

const fields = {
  chance: eventChance().prefault(1).describe("How likely it is."),
  smooth,
  school: schools,
  if: eventCondition,
  charges,
};

type Config = Linked<typeof fields>;
type State = Charged & { readonly dice: Dice };

function start({ chance, smooth: smoothed, charges: count }: Config, buff: Buff): State {
  return {
    charges: fullCharges(count, buff),
    dice: new Dice(buff.owner.battle.stream(chance.stream), smoothed),
  };
}

/** Rolls for each hit that it `applies` to, and calls `avoid` on a success. */
function avoidance(
  config: Config,
  applies: (hit: Hit) => boolean,
  avoid: (hit: Hit, ctx: Context) => void,
): Hooks<State> {
  return {
    incoming(hit, self) {
      if (self.state.charges <= 0 || !applies(hit) || !hit.isOf(config.school)) return;
      // Most rolls fail, and a plain chance needs no context for that.
      const { if: holds, chance } = config;
      const ctx = holds || chance.constant === undefined ? self.buff.contextFor(hit) : null;
      if ((holds && !holds(ctx!)) || !self.state.dice.roll(chance.constant ?? chance(ctx!))) return;
      avoid(hit, ctx ?? self.buff.contextFor(hit));
      spendOn(hit, self);
    },
    refresh: recharge(config.charges),
  };
}

export const dodge = defineEffect({
  type: "dodge",
  description: "A chance to avoid a hit altogether, if the owner can move.",
  order: 200,
  fields,
  state: start,
  hooks: (config) =>
    avoidance(
      config,
      (hit) => !hit.skip.includes("dodge") && hit.target.can("move"),
      (hit, ctx) => hit.stop("dodged", "dodge", ctx.buff),
    ),
});

export const block = defineEffect({
  type: "block",
  description: "A chance to take an amount off a hit, which still lands.",
  order: 300,
  fields: { ...fields, amount: eventNumber().optional().describe("How much it takes off; all by default.") },
  state: start,
  hooks: (config) =>
    avoidance(
      config,
      (hit) => !hit.skip.includes("block"),
      (hit, ctx) => {
        hit.blocked = true;
        hit.take(config.amount?.(ctx) ?? Infinity, "block", ctx.buff);
      },
    ),
});
