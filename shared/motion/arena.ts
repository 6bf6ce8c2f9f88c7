import { lengthOf } from "./angles.ts";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle along the axes; x, y is its centre. */
export interface Wall extends Point {
  /** Lets it be opened and shut. Several walls may share one. */
  name?: string;
  /** It is open when the battle begins. */
  open?: boolean;
  width: number;
  height: number;
}

export interface Pillar extends Point {
  radius: number;
}

/** Named ground, such as water. It blocks nothing. Several regions may share a name. */
export type Region = { name: string } & (Wall | Pillar);

/** Plain JSON. The origin is the centre, so x runs from -width / 2 to width / 2. */
export interface ArenaData {
  readonly id: string;
  width: number;
  height: number;
  walls: readonly Wall[];
  pillars: readonly Pillar[];
  regions: readonly Region[];
}

/** Open ground, for when something stands on it. */
const ENDLESS: ArenaData = { id: "", width: 4e6, height: 4e6, walls: [], pillars: [], regions: [] };

/** An arena as it stands now: without the walls that are open, and with more pillars, such as props. */
export function arenaWith(
  arena: ArenaData | null,
  open: readonly string[],
  more: readonly Pillar[] = [],
): ArenaData | null {
  if (open.length === 0 && more.length === 0) return arena;
  const { id, width, height, walls, pillars, regions } = arena ?? ENDLESS;
  const shut = walls.filter(({ name }) => name === undefined || !open.includes(name));
  return { id, width, height, walls: shut, pillars: [...pillars, ...more], regions };
}

export function inRegion(arena: ArenaData, name: string, x: number, y: number): boolean {
  for (const region of arena.regions) {
    if (region.name !== name) continue;
    if (("radius" in region ? gapToPillar(region, x, y) : gapToWall(region, x, y)) <= 0) return true;
  }
  return false;
}

/** The larger of the gaps along the two axes: to a body, a wall's corners are square. */
export function gapToWall(wall: Wall, x: number, y: number): number {
  return Math.max(Math.abs(x - wall.x) - wall.width / 2, Math.abs(y - wall.y) - wall.height / 2);
}

export function gapToPillar(pillar: Pillar, x: number, y: number): number {
  return lengthOf(x - pillar.x, y - pillar.y) - pillar.radius;
}
