import {
  applyBuff,
  type BuffConfig,
  Change,
  defineFunction,
  definePlayerCommand,
  defineSlot,
  defineStep,
  field,
  noteApplication,
  type Origin,
  type ResultCode,
  roundDown,
  type System,
  type Unit,
  z,
} from "../../engine/index.ts";

/** Offers that may wait for one unit. */
const MOST_WAITING = 64;

/** A choice that a unit's player has been asked to make. */
export interface Offer {
  /** Never the same for two offers of a battle, so that a late answer cannot settle the next. */
  readonly id: number;
  readonly options: readonly BuffConfig[];
  /** The tick in which the first is taken; Infinity for never. */
  readonly until: number;
}

interface Waiting {
  readonly pool: readonly BuffConfig[];
  readonly count: number;
  readonly ticks: number;
  readonly origin: Origin | null;
  readonly stream: string;
}

const open = defineSlot<(Offer & Pick<Waiting, "origin">) | null>("fray.offer", null);
/** They are drawn only when their turn comes, so each leaves out what the last has filled up. */
const waiting = defineSlot<readonly Waiting[]>("fray.offers", []);

export function offerTo(unit: Unit): Offer | null {
  return open.get(unit);
}

function isFull(unit: Unit, buff: BuffConfig): boolean {
  return unit.instancesOf(buff).some(({ stacks, endsAt }) => stacks >= buff.maxStacks && endsAt === Infinity);
}

/** Opens the next offer, and settles those of a unit that a tree plays. The dead wait. */
function advance(unit: Unit): void {
  const { battle } = unit;
  while (unit.alive && !open.get(unit) && waiting.get(unit).length > 0) {
    const [{ pool, count, ticks, origin, stream }, ...rest] = waiting.get(unit) as [Waiting, ...Waiting[]];
    const left = pool.filter((buff) => !isFull(unit, buff));
    const options = Array.from(
      { length: Math.min(count, left.length) },
      () => left.splice(battle.stream(stream).below(left.length), 1)[0]!,
    );
    waiting.set(unit, rest);
    if (options.length > 0)
      open.set(unit, { id: battle.nextAge(), options, until: battle.tick + ticks, origin });
    unit.changed(Change.seat);
  }
  const current = open.get(unit);
  if (current && (battle.tick >= current.until || unit.mind.ownTree)) choose(unit, 1);
}

/** Takes an option of the open offer, counted from 1. */
export function choose(unit: Unit, option: number): ResultCode {
  const current = open.get(unit);
  if (!current) return "absent";
  const buff = current.options[option - 1];
  if (!buff || !unit.alive) return unit.alive ? "badTarget" : "dead";
  open.set(unit, null);
  unit.changed(Change.seat);
  applyBuff(unit, buff, { source: unit, origin: current.origin });
  advance(unit);
  return "ok";
}

export const offer = defineStep({
  type: "offer",
  description:
    "Asks a unit's player to choose one of some buffs, drawn from the seed, and applies it. At the timeout, or for a tree, " +
    "the first is taken. Offers wait their turn.",
  fields: {
    options: field
      .list(field.ref("buffs"))
      .describe("What it draws from. It leaves out those that the unit has for good at full stacks."),
    count: field.number().optional().describe("How many to draw; all by default."),
    timeout: field.duration().optional().describe("How long the player has. Without end by default."),
  },
  check({ options }, link) {
    for (const buff of options) noteApplication(buff, false, link);
  },
  run({ options, count, timeout }, ctx, to) {
    const before = waiting.get(to);
    const next = {
      pool: [...new Set(options)],
      count: count ? roundDown(count(ctx)) || 0 : Infinity,
      ticks: timeout?.(ctx) || Infinity,
      origin: ctx.origin,
      stream: `offer ${to.seat?.index}`,
    };
    if (before.length >= MOST_WAITING)
      return ctx.battle.report("limit", "offer", `a unit may have ${MOST_WAITING} offers waiting`);
    waiting.set(to, [...before, next]);
    advance(to);
  },
});

export const offered = defineFunction({
  name: "offered",
  description: "How many options a unit's open offer has; 0 if it has none.",
  tracked: true,
  parameters: ["unit"],
  returns: "number",
  compile:
    ([unit]) =>
    (ctx) => {
      const found = unit(ctx);
      return (found && offerTo(found)?.options.length) ?? 0;
    },
});

export const chooseCommand = definePlayerCommand({
  name: "choose",
  description: "Takes an option of the open offer, counted from 1.",
  schema: z.strictObject({ offer: z.int(), option: z.int() }),
  run: ({ offer: id, option }, unit) => (offerTo(unit)?.id === id ? choose(unit, option) : "absent"),
});

export const offerTimeouts: System = {
  name: "offers",
  needed: ({ features }) => features.has("offer"),
  afterTick(battle) {
    for (const unit of battle.units) if (unit.slots) advance(unit);
    battle.settle();
  },
};
