import { type ArenaData, THINNEST_OBSTACLE, type Wall } from "../../../../shared/motion/index.ts";

const TOUCHING = 1e-6;

/**
 * Walls that lie over the seams where two walls meet, or a wall and the arena's edge. A line exactly along a
 * seam is inside neither, so a shot or a unit with no radius would pass there.
 */
export function seamsOf({ width, height, walls }: Pick<ArenaData, "width" | "height" | "walls">): Wall[] {
  const upright = (all: readonly Wall[], across: number): Wall[] => {
    const beyond = [-1, 1].map((side) => ({ x: side * (across / 2 + 1), y: 0, width: 2, height: Infinity }));
    return all.flatMap((wall, i) => [...all.slice(0, i), ...beyond].flatMap((other) => seamOf(wall, other)));
  };
  return [...upright(walls, width), ...upright(walls.map(turned), height).map(turned)];
}

/** The seam between two walls that stand side by side along x. */
function seamOf(a: Wall, b: Wall): Wall[] {
  const top = Math.max(a.y - a.height / 2, b.y - b.height / 2);
  const bottom = Math.min(a.y + a.height / 2, b.y + b.height / 2);
  const gap = Math.abs(a.x - b.x) - (a.width + b.width) / 2;
  if (Math.abs(gap) > TOUCHING || bottom - top <= TOUCHING) return [];
  const x = a.x + (Math.sign(b.x - a.x) * a.width) / 2;
  return [{ x, y: (top + bottom) / 2, width: THINNEST_OBSTACLE, height: bottom - top }];
}

function turned({ x, y, width, height }: Wall): Wall {
  return { x: y, y: x, width: height, height: width };
}
