import { NO_BODIES, type Pillar, SNUG } from "../../../../shared/motion/index.ts";
import type { Unit } from "../units/unit.ts";
import { LOOK, steerRound } from "./detour.ts";
import { Disc } from "./disc.ts";
import { Mat } from "./mat.ts";
import { scatter, shove, weighPush } from "./part.ts";

/** Rounds of pushing apart in one tick. */
const ROUNDS = 3;

/**
 * A battle's solid units. Each steers and steps by where the others stood, and every push is worked out before any
 * is made, so the order in which they were spawned makes no difference. Nothing here lasts from tick to tick but
 * what spares work.
 */
export class Crowd {
  private readonly discs: Disc[] = [];
  private readonly byUnit = new Map<Unit, Disc>();
  private readonly mat = new Mat();
  private round = 0;

  /** Follows a unit that has appeared, died, come back, changed its form or left. */
  follow(unit: Unit): void {
    const solid = unit.alive && unit.template.solid && unit.whereabouts !== null;
    const known = this.byUnit.get(unit);
    if (known && solid && known.radius === unit.template.radius) return;
    if (known) this.discs.splice(this.discs.indexOf(known), 1);
    if (solid) this.discs.push(this.byUnit.set(unit, new Disc(unit)).get(unit)!);
    else if (known) this.byUnit.delete(unit);
  }

  /** Before anyone moves: notes where all stand, and steers those whom trees are walking. */
  gather(): void {
    const { discs, mat } = this;
    if (discs.length === 0) return;
    mat.lay(discs);
    for (const disc of discs) {
      disc.presses = false;
      disc.shoved = 0;
      if (!disc.walks) continue;
      const near = mat.around(disc, LOOK);
      if (near.length > 0) steerRound(disc, near);
    }
  }

  /** The bodies that a step of up to `reach` metres may meet. */
  inTheWayOf(unit: Unit, reach: number): readonly Pillar[] {
    const disc = this.byUnit.get(unit);
    if (!disc) return NO_BODIES;
    const near = this.mat.around(disc, reach);
    return disc.presses ? near.filter((other) => !disc.passes(other)) : near;
  }

  /** After all have moved: parts those who overlap. */
  part(): void {
    const { discs, mat } = this;
    if (discs.length === 0) return;
    mat.lay(discs);
    if (mat.heaps.length > 0) {
      mat.heaps.forEach(scatter);
      mat.lay(discs);
      for (const heap of mat.heaps) for (const disc of heap) disc.restX = NaN;
    }
    let stirred = discs.filter((disc) => !disc.crushed && (disc.x !== disc.restX || disc.y !== disc.restY));
    for (let round = 0; round < ROUNDS && stirred.length > 0; round++)
      stirred = this.push(stirred, round === 0);
  }

  /** One round, for some discs and all whom they overlap. Gives those that it moved. */
  private push(listed: Disc[], first: boolean): Disc[] {
    const round = ++this.round;
    const pushed: Disc[] = [];
    for (const disc of listed) disc.round = round;
    for (const disc of listed) {
      const overlapped = this.mat.around(disc, -SNUG);
      // After the first round the mat is a little out of date, and may have missed someone.
      disc.restX = first && overlapped.length === 0 ? disc.x : NaN;
      disc.restY = disc.y;
      if (overlapped.length === 0) continue;
      weighPush(disc, overlapped);
      pushed.push(disc);
      for (const other of overlapped) {
        if (other.round !== round) listed.push(other);
        other.round = round;
      }
    }
    const moved = pushed.filter((disc) => shove(disc, disc.pushX, disc.pushY));
    // One who has made way passes that on.
    for (const disc of moved) disc.presses ||= disc.walks;
    return moved;
  }
}
