import { NO_BODIES, type Pillar, SNUG } from "../../../../shared/motion/index.ts";
import type { Unit } from "../units/unit.ts";
import { undoPasses } from "./clash.ts";
import { LOOK, steerRound } from "./detour.ts";
import { Disc } from "./disc.ts";
import { Mat } from "./mat.ts";
import { scatter, shove, weighPush } from "./part.ts";

/** Rounds of pushing apart in one tick. */
const ROUNDS = 3;

/**
 * A battle's solid units. Each steers and steps by where the others stood, and every push is worked out before any
 * is made, so the order in which they were spawned makes no difference. It is only an index, which a restore
 * builds again, and those who stand clear of each other cost it nothing.
 */
export class Crowd {
  private readonly mat = new Mat();
  private readonly walking = new Set<Disc>();
  /** Those whose step in this tick is longer than their radius, with its metres. */
  private readonly rushing = new Map<Disc, number>();
  /** One of every two who overlap is among these. */
  private stirred: Disc[] = [];
  private round = 0;

  /** Follows a unit that has appeared, died, come back, changed its form or left. */
  follow(unit: Unit): void {
    const solid = unit.alive && unit.template.solid && unit.trail !== null;
    const { disc } = unit;
    if (disc && solid && disc.radius === unit.template.radius) return;
    if (disc) this.mat.remove(disc);
    unit.disc = solid ? new Disc(unit) : null;
    if (unit.disc) this.mat.add(unit.disc);
  }

  noteMove({ disc }: Unit): void {
    if (disc) this.mat.noteMove(disc);
  }

  /** Its walker has pushed its stick. */
  noteWalk({ disc }: Unit): void {
    if (disc) this.walking.add(disc);
  }

  /** Before anyone moves: notes where all stand, and steers those whose trees have just walked them. */
  gather(): void {
    const { mat, walking } = this;
    this.catchUp();
    if (walking.size === 0) return;
    for (const disc of walking) {
      disc.walker.presses = false;
      if (disc.gone || !disc.walks) continue;
      const near = mat.around(disc, LOOK);
      if (near.length > 0) steerRound(disc, near);
    }
    walking.clear();
  }

  /** The bodies that a step of up to `reach` metres may meet. */
  inTheWayOf({ disc }: Unit, reach: number): readonly Pillar[] {
    if (!disc) return NO_BODIES;
    if (reach > disc.radius) this.rushing.set(disc, reach);
    const near = this.mat.around(disc, reach);
    return near.length > 0 && disc.presses ? near.filter((other) => !disc.passes(other)) : near;
  }

  /** After all have moved: parts those who overlap. */
  part(): void {
    const { mat, rushing } = this;
    if (rushing.size > 1) undoPasses(mat, rushing);
    if (rushing.size > 0) rushing.clear();
    this.catchUp();
    if (mat.heaps.length > 0) {
      mat.heaps.forEach(scatter);
      this.catchUp();
    }
    for (let round = 0; round < ROUNDS && this.stirred.length > 0; round++) {
      if (!this.push()) break;
      this.catchUp();
    }
  }

  private catchUp(): void {
    if (!this.mat.isUpToDate) for (const disc of this.mat.catchUp()) this.stirred.push(disc);
  }

  /** One round, for the stirred and all whom they overlap. False if it moved nobody. */
  private push(): boolean {
    const round = ++this.round;
    const listed = this.stirred;
    const pushed: Disc[] = [];
    for (const disc of listed) {
      if (disc.round === round || disc.gone) continue;
      disc.round = round;
      const overlapped = this.mat.around(disc, -SNUG);
      if (overlapped.length === 0) continue;
      weighPush(disc, overlapped);
      pushed.push(disc);
      for (const other of overlapped) if (other.round !== round) listed.push(other);
    }
    this.stirred = pushed;
    return pushed.filter((disc) => shove(disc, disc.pushX, disc.pushY)).length > 0;
  }
}
