import {
  type Area,
  boundsOf,
  regionsNamed,
  defineFunction,
  distanceBetween,
  expectWord,
  headingX,
  headingY,
  HEADINGS,
  headingTo,
  inRegion,
  isFree,
  type Mind,
  type Point,
  requireWord,
  type Unit,
} from "../../engine/index.ts";
import { directionFrom, turnedBy } from "../motion/places.ts";
import { taggedAreas } from "./areas.ts";
import { diceFor } from "./random.ts";

/** Draws that `somewhere` makes in search of ground that is in the region and free. */
const TRIES = 24;

/** A unit's body or an area has a facing; a bare place faces along +x. */
const facingOf = (place: Point): number => (place as Partial<Area>).facing ?? 0;

function along(from: Point, { x, y }: Point, metres: number): Point | null {
  return Number.isFinite(metres + x) ? { x: from.x + x * metres, y: from.y + y * metres } : null;
}

/** Metres of its path that a unit has behind it, and that the whole has. */
function measure({ path, leg, unit }: Mind): [done: number, whole: number] {
  if (!path) return [0, 0];
  let [done, whole] = [0, 0];
  for (let i = 1; i < path.length; i++) {
    whole += distanceBetween(path[i - 1]!, path[i]!);
    if (i <= leg) done = whole;
  }
  return [Math.max(0, leg < path.length ? done - distanceBetween(unit.body, path[leg]!) : whole), whole];
}

const ofUnit = (
  name: string,
  returns: string,
  description: string,
  read: (unit: Unit) => unknown,
): ReturnType<typeof defineFunction> =>
  defineFunction({
    name,
    description,
    parameters: ["unit"],
    returns,
    compile:
      ([unit]) =>
      (ctx) => {
        const found = unit(ctx);
        return found ? read(found) : returns === "number" ? NaN : null;
      },
  });

export const placeFunctions = [
  defineFunction({
    name: "place",
    description: "The place at x, y.",
    parameters: ["number", "number"],
    returns: "place",
    compile:
      ([x, y]) =>
      (ctx) => {
        const place = { x: x(ctx), y: y(ctx) };
        return Number.isFinite(place.x + place.y) ? place : null;
      },
  }),
  defineFunction({
    name: "spot",
    description: "One of the arena's `spots`; nowhere if this arena has none of that name.",
    parameters: ["string"],
    returns: "place",
    compile([name], link) {
      requireWord("spot", name.constant, link);
      return (ctx) => {
        const spots = ctx.battle.space.terrain.ground?.spots ?? {};
        const wanted = name(ctx);
        return Object.hasOwn(spots, wanted) ? spots[wanted] : null;
      };
    },
  }),
  defineFunction({
    name: "ahead",
    description: "The place some metres in front of a unit or an area, or that many degrees off its facing.",
    parameters: ["place", "number", "number?"],
    returns: "place",
    compile:
      ([thing, metres, degrees]) =>
      (ctx) => {
        const from = thing(ctx);
        if (!from) return null;
        const facing = { x: headingX(facingOf(from)), y: headingY(facingOf(from)) };
        return along(from, degrees ? turnedBy(facing, degrees(ctx)) : facing, metres(ctx));
      },
  }),
  defineFunction({
    name: "toward",
    description: "The place some metres from the first along the line to the second, which it may pass.",
    parameters: ["place", "place", "number"],
    returns: "place",
    compile:
      ([start, goal, metres]) =>
      (ctx) => {
        const [from, to] = [start(ctx), goal(ctx)];
        return from && to ? along(from, directionFrom(from, to, facingOf(from)), metres(ctx)) : null;
      },
  }),
  defineFunction({
    name: "somewhere",
    description: "A place on free ground in a region of the arena, drawn from the seed.",
    parameters: ["string"],
    returns: "place",
    rolls: true,
    compile([name], link) {
      requireWord("region", name.constant, link);
      const dice = diceFor(link);
      return (ctx) => {
        const { arena } = ctx.battle.space;
        const wanted = name(ctx);
        const random = dice(ctx.battle);
        const boxes = arena ? regionsNamed(arena, wanted).map(boundsOf) : [];
        for (let tries = 0; arena && boxes.length > 0 && tries < TRIES; tries++) {
          const box = random.weighted(boxes, ({ width, height }) => width * height)!;
          const x = box.x + (random.next() - 0.5) * box.width;
          const y = box.y + (random.next() - 0.5) * box.height;
          if (inRegion(arena, wanted, x, y) && isFree(arena, x, y, 0)) return { x, y };
        }
        return boxes[0] ? { x: boxes[0].x, y: boxes[0].y } : null;
      };
    },
  }),
  defineFunction({
    name: "angleTo",
    description: "Degrees between the facing of a unit or an area and a place, from 0 to 180.",
    parameters: ["place", "place"],
    returns: "number",
    compile:
      ([thing, goal]) =>
      (ctx) => {
        const [from, to] = [thing(ctx), goal(ctx)];
        if (!from || !to) return NaN;
        const off =
          distanceBetween(from, to) > 0
            ? (headingTo(from.x, from.y, to.x, to.y) - facingOf(from)) & (HEADINGS - 1)
            : 0;
        return (Math.min(off, HEADINGS - off) * 360) / HEADINGS;
      },
  }),
  defineFunction({
    name: "placeOf",
    description: "The place that a buff on a unit was given with `at`; of several instances, the newest's.",
    parameters: ["unit", "buffs"],
    returns: "place",
    compile:
      ([unit, buff]) =>
      (ctx) =>
        unit(ctx)?.instancesOf(buff.constant!).at(-1)?.context.point ?? null,
  }),
  defineFunction({
    name: "nearestArea",
    description: "The area with this tag that is nearest to a place; none if there is none.",
    parameters: ["place", "string"],
    returns: "area",
    compile([place, tag], link) {
      expectWord("area tag", tag.constant, link);
      return (ctx) => {
        const from = place(ctx);
        const nearer = (best: Area | null, area: Area): Area =>
          best && distanceBetween(best, from!) <= distanceBetween(area, from!) ? best : area;
        return from ? taggedAreas(ctx.battle, [tag(ctx)]).reduce(nearer, null) : null;
      };
    },
  }),
  defineFunction({
    name: "areas",
    description: "How many areas have this tag. A second argument counts only one unit's.",
    parameters: ["string", "unit?"],
    returns: "number",
    compile([tag, source], link) {
      expectWord("area tag", tag.constant, link);
      return (ctx) =>
        taggedAreas(ctx.battle, [tag(ctx)]).filter((area) => !source || area.source === source(ctx)).length;
    },
  }),
  ofUnit("home", "place", "Where a unit spawned.", ({ mind }) => mind.home),
  ofUnit(
    "progress",
    "number",
    "Metres of its spawn's or its summon's `path` that a unit has behind it.",
    ({ mind }) => measure(mind)[0],
  ),
  ofUnit("pathLength", "number", "Metres in the whole of that path.", ({ mind }) => measure(mind)[1]),
  ofUnit("seat", "number", "The number of a unit's seat, from 1; 0 if it has none.", ({ seat }) =>
    seat ? seat.index + 1 : 0,
  ),
];
