import { HEADINGS, lengthOf } from "../../shared/motion/index.ts";

/** How a unit stands at one tick, which may have a fraction. `facing` is a heading and `clip` an index. */
export interface Stance {
  tick: number;
  x: number;
  y: number;
  z: number;
  facing: number;
  clip: number;
  played: number;
}

/** Farther than this in one tick is a teleport, which is not drawn as a slide. */
export const TELEPORT_METRES = 3;

/** The stance at `tick` on a path of stances in order. Before its start or past its end it stands still. */
export function stanceAt(path: readonly Stance[], tick: number): Stance {
  const index = path.findIndex((stance) => stance.tick >= tick);
  if (index <= 0) return path.at(index)!;
  const from = path[index - 1]!;
  const to = path[index]!;
  const ticks = to.tick - from.tick;
  if (lengthOf(to.x - from.x, to.y - from.y) > TELEPORT_METRES * ticks) return to;
  const share = (tick - from.tick) / ticks;
  const turn = ((to.facing - from.facing + HEADINGS * 1.5) % HEADINGS) - HEADINGS / 2;
  // A tick's clip shows for the whole of that tick; in a hitstop it does not advance.
  const frozen = from.clip === to.clip && from.played === to.played;
  return {
    tick,
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    z: from.z + (to.z - from.z) * share,
    facing: (from.facing + turn * share + HEADINGS) % HEADINGS,
    clip: to.clip,
    played: to.played + (frozen ? 1 : share) * 0.999,
  };
}
