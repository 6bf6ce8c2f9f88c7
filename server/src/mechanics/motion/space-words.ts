import {
  AIMABLE,
  type Aimable,
  canAim,
  clearance,
  defineFunction,
  defineProperty,
  FormulaError,
  HEADINGS,
  inRegion,
  regionNames,
  type Unit,
  unknownName,
} from "../../engine/index.ts";

/** What formulas get for "never" and "nowhere", since they take Infinity for a mistake. */
const BEYOND_ANY = 1e9;

export const spaceProperties = [
  defineProperty({
    name: "z",
    description: "Its height in metres.",
    type: "number",
    read: ({ body }) => body.z,
  }),
  defineProperty({
    name: "facing",
    description: "Degrees from +x towards +y.",
    type: "number",
    read: ({ body }) => (body.facing * 360) / HEADINGS,
  }),
  defineProperty({
    name: "moving",
    description: "It crossed some ground in the latest tick.",
    type: "boolean",
    read: ({ body }) => body.vx !== 0 || body.vy !== 0,
  }),
];

export const spaceFunctions = [
  defineFunction({
    name: "inSight",
    description: "No wall, pillar or unit that blocks sight is between two places.",
    parameters: ["place", "place"],
    returns: "boolean",
    compile:
      ([one, other]) =>
      (ctx) => {
        const from = one(ctx);
        const to = other(ctx);
        return !!from && !!to && ctx.battle.space.clearLine(from.x, from.y, to.x, to.y);
      },
  }),
  defineFunction({
    name: "inRegion",
    description: "The place is in a region of the arena with this name.",
    parameters: ["place", "string"],
    returns: "boolean",
    compile([unit, name], link) {
      link.afterAll(() => {
        const known = link.pack.arenas.list.flatMap((arena) => [...regionNames(arena)]);
        if (name.constant !== undefined && known.length > 0 && !known.includes(name.constant)) {
          link.warn(unknownName("region", name.constant, new Set(known)), "undefinedName");
        }
      });
      return (ctx) => {
        const { arena } = ctx.battle.space;
        const body = unit(ctx);
        return !!arena && !!body && inRegion(arena, name(ctx), body.x, body.y);
      };
    },
  }),
  defineFunction({
    name: "wallDistance",
    description: "Metres from the unit's body to the nearest wall, pillar or edge of the arena.",
    parameters: ["unit"],
    returns: "number",
    compile:
      ([unit]) =>
      (ctx) => {
        const { arena } = ctx.battle.space;
        const found = unit(ctx);
        if (!found) return NaN;
        return arena ? clearance(arena, found.body.x, found.body.y) - found.action.radius : BEYOND_ANY;
      },
  }),
  defineFunction({
    name: "nearby",
    description:
      'How many other units ("allies", "enemies", "anyone", or "dead" for fallen allies) the unit could aim at within some metres.',
    parameters: ["unit", "string", "number"],
    returns: "number",
    compile([unit, { constant = "" }, within]) {
      const whom = constant as Aimable;
      if (!AIMABLE.includes(whom)) throw new FormulaError(unknownName("kind of unit", constant, AIMABLE));
      return (ctx) => {
        const centre = unit(ctx);
        if (!centre) return NaN;
        const counts = (other: Unit): boolean =>
          other !== centre && !other.template.prop && canAim(centre, other, whom);
        return ctx.battle.space.count(centre.body.x, centre.body.y, within(ctx), counts);
      };
    },
  }),
  defineFunction({
    name: "sinceCombat",
    description: "Seconds since the unit last dealt or took damage.",
    parameters: ["unit"],
    returns: "number",
    compile:
      ([unit]) =>
      (ctx) => {
        const { tick, pack } = ctx.battle;
        return Math.min(
          BEYOND_ANY,
          (tick - (unit(ctx)?.action.defence.lastCombat ?? NaN)) / pack.settings.tickRate,
        );
      },
  }),
];
