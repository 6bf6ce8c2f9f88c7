// Parts solid units that overlap all the same: two stepped into one gap, or one was summoned or thrown onto another.
import {
  HEADINGS,
  headingX,
  headingY,
  cosine,
  lengthOf,
  sine,
  slide,
  SNUG,
  sweep,
  toWire,
} from "../../../../shared/motion/index.ts";
import { canBeDisplaced } from "../space/displace.ts";
import { type Disc, inOrder } from "./disc.ts";

/** Pushes are added up in whole parts of a metre, which gives the same sum in any order. */
const PARTS = 65_536;
/** The golden angle, in turns, and the spacing at which the seeds of a sunflower do not touch. */
const GOLDEN = 0.381966;
const SEEDS_APART = 1.25;

/** Works out how far a disc gives way to those that it overlaps. */
export function weighPush(disc: Disc, overlapped: readonly Disc[]): void {
  let x = 0;
  let y = 0;
  for (const other of overlapped) {
    const distance = lengthOf(disc.x - other.x, disc.y - other.y);
    const parts = (disc.radius + other.radius - distance) * shareOf(disc, other) * PARTS;
    const heading = distance > 0 ? 0 : wayOffSpot(disc, overlapped);
    x += Math.round(parts * (distance > 0 ? (disc.x - other.x) / distance : headingX(heading)));
    y += Math.round(parts * (distance > 0 ? (disc.y - other.y) / distance : headingY(heading)));
  }
  const scale = 1 / Math.max(PARTS, lengthOf(x, y) / (2 * disc.radius));
  disc.pushX = x * scale;
  disc.pushY = y * scale;
}

/** Moves a disc's unit as far as walls let it; false if that is nowhere. */
export function shove(disc: Disc, dx: number, dy: number): boolean {
  const { unit, body } = disc;
  const { space, tick } = unit.battle;
  const { x, y } = body;
  slide(space.floorFor(unit), body, dx, dy, disc.radius);
  if (body.x === x && body.y === y) return false;
  disc.shoved = shovedNow(disc) + lengthOf(body.x - x, body.y - y);
  disc.shovedAt = tick;
  space.moved(unit, x, y);
  return true;
}

/** Sets a heap out in a spiral at once, where pushing pair by pair would cost its square, tick after tick. */
export function scatter(heap: Disc[]): void {
  const middle = (axis: "x" | "y"): number =>
    heap.reduce((sum, disc) => sum + toWire(disc[axis]), 0) / heap.length / 100;
  const [x, y] = [middle("x"), middle("y")];
  let covered = 0;
  heap.sort(inOrder).forEach((disc, nth) => {
    const { unit, radius } = disc;
    const out = SEEDS_APART * Math.sqrt((covered += radius * radius));
    if (unit.seat?.present || !isMovable(disc)) return;
    const dx = x + out * cosine(nth * GOLDEN) - disc.x;
    const dy = y + out * sine(nth * GOLDEN) - disc.y;
    const free = sweep(unit.battle.space.floorFor(unit), disc.x, disc.y, dx, dy, radius);
    if (free * lengthOf(dx, dy) > SNUG) shove(disc, dx * free, dy * free);
  });
}

/** The one who walked into the other gives way, so nobody can be shoved along. */
function shareOf(disc: Disc, other: Disc): number {
  if (disc.passes(other) && isMovable(other)) return 0;
  if (other.passes(disc) && isMovable(disc)) return 1;
  const own = blameOf(disc);
  return own === 0 ? 0 : own / (own + blameOf(other));
}

function blameOf(disc: Disc): number {
  const walked = lengthOf(disc.body.vx, disc.body.vy) / disc.unit.battle.pack.settings.tickRate;
  return walked + shovedNow(disc) + (isMovable(disc) ? 1e-6 : 0);
}

function shovedNow({ shovedAt, shoved, unit }: Disc): number {
  return shovedAt === unit.battle.tick ? shoved : 0;
}

function isMovable({ unit }: Disc): boolean {
  return canBeDisplaced(unit) && !unit.template.prop;
}

/** Those on one spot go off in ways that are evenly apart. */
function wayOffSpot(disc: Disc, overlapped: readonly Disc[]): number {
  const stacked = overlapped.filter(({ x, y }) => x === disc.x && y === disc.y);
  const before = stacked.filter((other) => inOrder(other, disc) < 0).length;
  return Math.round((before * HEADINGS) / (stacked.length + 1));
}
