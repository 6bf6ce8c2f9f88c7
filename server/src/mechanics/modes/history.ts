// Where a unit was a moment ago, and how hurt.
import {
  defineEffect,
  defineFunction,
  defineSlot,
  field,
  type FormulaFunction,
  type Linked,
  type Point,
  type Unit,
} from "../../engine/index.ts";

const LONGEST_SECONDS = 30;

interface Moment extends Point {
  readonly tick: number;
  readonly hp: number;
  readonly life: number;
}

/** Oldest first, one for each tick. */
const past = defineSlot<Moment[] | null>("fray.history", null);

/** A gap or a death ends what can be gone back to. */
function unbrokenPast(unit: Unit): Moment[] | null {
  const moments = past.get(unit);
  const last = moments?.at(-1);
  return last && last.tick >= unit.battle.tick - 1 && last.life === unit.life ? moments : null;
}

const fields = { for: field.ticks().describe(`How far back it goes, up to ${LONGEST_SECONDS} s.`) };

export const history = defineEffect({
  type: "history",
  description: "Keeps the owner's recent places and hp, for `placeAgo` and `hpAgo`.",
  fields,
  check(config, link) {
    if (config.for > LONGEST_SECONDS * link.pack.settings.tickRate)
      link.at("for").error(`a history goes back at most ${LONGEST_SECONDS} s`);
  },
  hooks: () => ({}),
  afterTick({ tick }, effects) {
    const longest = new Map<Unit, number>();
    for (const { effect } of effects) {
      const ticks = (effect.config.fields as Linked<typeof fields>).for;
      if (effect.owner.alive) longest.set(effect.owner, Math.max(ticks, longest.get(effect.owner) ?? 0));
    }
    for (const [unit, ticks] of longest) {
      if (!unbrokenPast(unit)) past.set(unit, []);
      const moments = past.get(unit)!;
      moments.push({ tick, x: unit.body.x, y: unit.body.y, hp: unit.hp, life: unit.life });
      moments.splice(0, moments.length - ticks - 1);
    }
  },
});

function lookingBack(
  name: string,
  returns: string,
  what: string,
  read: (then: Point & { hp: number }) => unknown,
): FormulaFunction {
  return defineFunction({
    name,
    description: `${what} some seconds ago, or as far back as its \`history\` goes: without one, now.`,
    parameters: ["unit", "number"],
    returns,
    compile:
      ([who, seconds]) =>
      (ctx) => {
        const unit = who(ctx);
        if (!unit) return returns === "number" ? NaN : null;
        const { tick, pack } = ctx.battle;
        const moments = unbrokenPast(unit);
        const wanted = tick - Math.round(seconds(ctx) * pack.settings.tickRate);
        const then = moments?.[Math.max(0, wanted - moments[0]!.tick)];
        return read(then ?? { x: unit.body.x, y: unit.body.y, hp: unit.hp });
      },
  });
}

export const historyFunctions = [
  lookingBack("placeAgo", "place", "Where a unit was", ({ x, y }) => ({ x, y })),
  lookingBack("hpAgo", "number", "A unit's hp", ({ hp }) => hp),
];
