import {
  type ArenaData,
  lengthOf,
  type Pillar,
  THINNEST_OBSTACLE,
  type Wall,
} from "../../../../shared/motion/index.ts";

const TOUCHING = 1e-6;

/**
 * Walls that lie over the seams where two obstacles only just touch, or one and the arena's edge. A line exactly
 * through a seam is inside neither, so a shot or a unit with no radius would pass there.
 */
export function seamsOf({ width, height, walls, pillars }: Omit<ArenaData, "id" | "regions">): Wall[] {
  const edges = [-1, 1].flatMap((side): Wall[] => [
    { x: side * (width / 2 + 1), y: 0, width: 2, height },
    { x: 0, y: side * (height / 2 + 1), width, height: 2 },
  ]);
  const seams = [
    ...walls.flatMap((wall, i) => [...walls.slice(0, i), ...edges].flatMap((other) => between(wall, other))),
    ...pillars.flatMap((pillar, i) =>
      [...pillars.slice(0, i), ...walls, ...edges].flatMap((other) => against(pillar, other)),
    ),
  ];
  // Where four tiles meet, their corners are inside the seams of their sides.
  return seams
    .filter((seam) => !isPoint(seam) || !seams.some((other) => !isPoint(other) && covers(other, seam)))
    .map(thickened);
}

/** The line or the point that two walls share. A door takes its seams with it when it opens. */
function between(a: Wall, b: Wall): Wall[] {
  const [left, right] = [
    Math.max(a.x - a.width / 2, b.x - b.width / 2),
    Math.min(a.x + a.width / 2, b.x + b.width / 2),
  ];
  const [top, bottom] = [
    Math.max(a.y - a.height / 2, b.y - b.height / 2),
    Math.min(a.y + a.height / 2, b.y + b.height / 2),
  ];
  if (Math.abs(Math.min(right - left, bottom - top)) > TOUCHING) return [];
  return [
    {
      ...nameOf(a.name ?? b.name),
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      width: right - left,
      height: bottom - top,
    },
  ];
}

/** The point at which a pillar touches something. */
function against({ x, y, radius }: Pillar, other: Wall | Pillar): Wall[] {
  const round = "radius" in other;
  const dx = round
    ? other.x - x
    : Math.max(other.x - other.width / 2, Math.min(other.x + other.width / 2, x)) - x;
  const dy = round
    ? other.y - y
    : Math.max(other.y - other.height / 2, Math.min(other.y + other.height / 2, y)) - y;
  const distance = lengthOf(dx, dy);
  if (Math.abs(distance - radius - (round ? other.radius : 0)) > TOUCHING) return [];
  const at = { x: x + (dx * radius) / distance, y: y + (dy * radius) / distance };
  return [{ ...nameOf(round ? undefined : other.name), ...at, width: 0, height: 0 }];
}

function nameOf(name: string | undefined): { name?: string } {
  return name === undefined ? {} : { name };
}

function isPoint({ width, height }: Wall): boolean {
  return width <= TOUCHING && height <= TOUCHING;
}

function covers(line: Wall, { x, y }: Wall): boolean {
  return (
    Math.abs(line.x - x) <= line.width / 2 + TOUCHING && Math.abs(line.y - y) <= line.height / 2 + TOUCHING
  );
}

function thickened(seam: Wall): Wall {
  const { width, height } = seam;
  return {
    ...seam,
    width: width > TOUCHING ? width : THINNEST_OBSTACLE,
    height: height > TOUCHING ? height : THINNEST_OBSTACLE,
  };
}
