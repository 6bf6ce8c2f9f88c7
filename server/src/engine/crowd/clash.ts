// Two who rush at each other both step by where the other stood, so in one tick they could change places.
import { untilBody } from "../../../../shared/motion/index.ts";
import type { Disc } from "./disc.ts";
import type { Mat } from "./mat.ts";
import { shove } from "./part.ts";

/** Takes those who have passed through each other back to where they met. `strides` has each fast disc's metres. */
export function undoPasses(mat: Mat, strides: ReadonlyMap<Disc, number>): void {
  const shares = new Map<Disc, number>();
  for (const [disc, metres] of strides) {
    // Of any two, the faster finds the other.
    for (const other of mat.around(disc, 2 * metres)) {
      const share = strides.has(other) ? untilPass(disc, other) : 1;
      for (const one of [disc, other]) if (share < (shares.get(one) ?? 1)) shares.set(one, share);
    }
  }
  for (const [disc, share] of shares)
    shove(disc, (disc.x - disc.body.x) * (1 - share), (disc.y - disc.body.y) * (1 - share));
}

/** The share of their steps after which two touched, if they went on to the far side of each other. */
function untilPass(disc: Disc, other: Disc): number {
  const [wasX, wasY] = [disc.x - other.x, disc.y - other.y];
  const [nowX, nowY] = [disc.body.x - other.body.x, disc.body.y - other.body.y];
  if (wasX * nowX + wasY * nowY > 0 || disc.passes(other) || other.passes(disc)) return 1;
  return untilBody(other, disc.x, disc.y, nowX - wasX, nowY - wasY, disc.radius);
}
