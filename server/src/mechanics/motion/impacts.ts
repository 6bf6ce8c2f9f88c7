// What a thrown unit runs into.
import {
  type Context,
  defineSlot,
  isRelated,
  isTangible,
  type Linker,
  type Point,
  type Steps,
  sweep,
  type System,
  type Unit,
  untilCircle,
} from "../../engine/index.ts";

const FEATURE = "impacts";
/** Metres. Bodies move by the centimetre, so one that has been stopped may stand this far from what stopped it. */
const SLACK = 0.03;
/** No body is wider, of those that are looked for. */
const WIDEST = 10;

export interface Flight {
  readonly onWall: Steps | undefined;
  readonly onCollide: Steps | undefined;
  readonly ctx: Context;
  /** A unit vector. */
  readonly way: Point;
  /** Metres. */
  left: number;
  /** Where the unit was at the last look. */
  from: Point;
}

const flights = defineSlot<Flight | null>("fray.flight", null);

export function needImpacts(link: Linker): void {
  link.pack.features.add(FEATURE);
}

/** Follows a unit that has just been thrown. */
export function follow(unit: Unit, flight: Flight): void {
  flights.set(unit, flight);
  if (unit.body.pushTicks === 0) look(unit, flight);
}

/** The first unit in the way, and the metres to it. Whoever threw it is not in the way. */
function firstInTheWay(unit: Unit, { from, way, ctx }: Flight, metres: number): [Unit, number] | null {
  const reach = metres + SLACK;
  let first: [Unit, number] | null = null;
  for (const other of unit.battle.space.near(from.x, from.y, reach + unit.action.radius + WIDEST)) {
    if (other === unit || other === ctx.actor || !isTangible(other) || !isRelated(unit, other, "anyone"))
      continue;
    const [dx, dy] = [from.x - other.body.x, from.y - other.body.y];
    if (dx * way.x + dy * way.y >= 0) continue;
    const share = untilCircle(dx, dy, way.x * reach, way.y * reach, unit.action.radius + other.action.radius);
    if (share <= 1 && share * reach < (first?.[1] ?? Infinity)) first = [other, share * reach];
  }
  return first;
}

function look(unit: Unit, flight: Flight): void {
  const { body, battle, action } = unit;
  const { from, way, onWall, onCollide, ctx } = flight;
  const metres = Math.max(0, (body.x - from.x) * way.x + (body.y - from.y) * way.y);
  const lost = !unit.alive;
  const met = onCollide && !lost ? firstInTheWay(unit, flight, metres) : null;
  flight.left -= metres;
  flight.from = { x: body.x, y: body.y };
  if (!lost && !met && body.pushTicks > 0) return;
  flights.set(unit, null);
  const thrown = ctx.about(unit);
  if (met) {
    action.halt();
    const at = Math.min(metres + Math.max(0, flight.left), met[1]);
    battle.space.place(unit, from.x + way.x * at, from.y + way.y * at);
    onCollide!(thrown.about(met[0]));
  } else if (onWall && !lost && flight.left > SLACK) {
    const floor = battle.space.floorFor(unit);
    if (sweep(floor, body.x, body.y, way.x * SLACK, way.y * SLACK, action.radius) < 1) onWall(thrown);
  }
}

export const impacts: System = {
  name: "impacts",
  needed: ({ features }) => features.has(FEATURE),
  displaced(unit) {
    if (flights.get(unit)) flights.set(unit, null);
  },
  afterTick(battle) {
    for (const unit of battle.units) {
      const flight = flights.get(unit);
      if (!flight) continue;
      look(unit, flight);
      battle.settle();
    }
  },
};
