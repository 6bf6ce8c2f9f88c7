export interface Point {
  x: number;
  y: number;
}

/** A rectangle along the axes, or the polygon within one; x, y is the rectangle's centre. */
export interface Wall extends Point {
  /** Lets it be opened and shut. Several walls may share one. */
  name?: string;
  /** It is open when the battle begins. */
  open?: boolean;
  width: number;
  height: number;
  /** A polygon's corners, from x, y and clockwise on the screen. It need not be convex. */
  points?: readonly Point[];
}

export interface Pillar extends Point {
  radius: number;
}

export type Obstacle = Wall | Pillar;

/** Named ground, such as water. It blocks nothing. Several regions may share a name. */
export type Region = { name: string } & (Wall | Pillar);

/** Plain JSON, which must not change once it has been asked about. The origin is the centre. */
export interface ArenaData {
  readonly id: string;
  width: number;
  height: number;
  walls: readonly Wall[];
  pillars: readonly Pillar[];
  regions: readonly Region[];
}

/** No rectangle or pillar is thinner than this, so a slide's steps cannot pass the middle of one. */
export const THINNEST_OBSTACLE = 0.5;
/** Rounding to centimetres may leave a body this far inside what it touches. */
export const SKIN = 0.01;

/**
 * The ticks for which a door that has opened still stops a player's own steps. Their client is ahead of the server, and
 * by then has heard of it; were they let through at once, one who leant on the door would leap.
 */
export function swingTicks(tickRate: number): number {
  return Math.ceil(tickRate / 4);
}

/** The rectangle round a wall, a pillar or a region. */
export function boundsOf(shape: Obstacle): Wall {
  return "radius" in shape
    ? { x: shape.x, y: shape.y, width: 2 * shape.radius, height: 2 * shape.radius }
    : shape;
}
