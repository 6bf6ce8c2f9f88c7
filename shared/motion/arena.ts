import { lengthOf } from "./angles.ts";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle along the axes; x, y is its centre. */
export interface Wall extends Point {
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
