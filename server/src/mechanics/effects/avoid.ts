import {
  Charges,
  defineEffect,
  Dice,
  listed,
  type Buff,
  type Context,
  type Effect,
  type Hit,
  type Linked,
} from "../../engine/index.ts";
import { charges, eventChance, eventCondition, eventNumber, schools, smooth } from "../fields.ts";

const fields = {
  chance: eventChance().prefault(1).describe("How likely it is."),
  smooth,
  school: schools,
  if: eventCondition,
  charges,
};

/** Rolls for each hit that `applies` to, and calls `avoid` on a success. */
function avoidance(
  config: Linked<typeof fields> & { order: number },
  buff: Buff,
  applies: (hit: Hit) => boolean,
  avoid: (hit: Hit, ctx: Context) => void,
): Effect {
  const { battle, incoming } = buff.owner;
  const dice = new Dice(battle.stream(config.chance.place), config.smooth);
  const uses = new Charges(buff, config.charges);
  const handle = (hit: Hit): void => {
    if (uses.left <= 0 || !applies(hit) || !hit.isOf(config.school)) return;
    const ctx = buff.contextFor(hit);
    if ((config.if && !config.if(ctx)) || !dice.roll(config.chance(ctx))) return;
    avoid(hit, ctx);
    uses.spendOn(hit);
  };
  return {
    ...listed(incoming, { order: config.order, age: battle.nextAge(), handle }),
    refresh: uses.restore,
  };
}

export const dodge = defineEffect({
  type: "dodge",
  description: "A chance to avoid a hit altogether, if the owner can move.",
  order: 200,
  fields,
  create: (config, buff) =>
    avoidance(
      config,
      buff,
      (hit) => !hit.skip.includes("dodge") && buff.owner.can("move"),
      (hit) => hit.stop("dodged", "dodge", buff),
    ),
});

export const block = defineEffect({
  type: "block",
  description: "A chance to take an amount off a hit, which still lands.",
  order: 300,
  fields: { ...fields, amount: eventNumber().optional().describe("How much it takes off; all by default.") },
  create: (config, buff) =>
    avoidance(
      config,
      buff,
      (hit) => !hit.skip.includes("block"),
      (hit, ctx) => {
        hit.blocked = true;
        hit.take(config.amount?.(ctx) ?? Infinity, "block", buff);
      },
    ),
});
