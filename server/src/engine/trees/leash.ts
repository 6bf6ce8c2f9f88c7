import type { Point } from "../../../../shared/motion/index.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";

/** Seconds without a step, and in all, after which a unit on its way home is put there. */
const STALLED = 2;
const LONGEST = 30;

/** One unit's way home. */
export class Homeward {
  private readonly deadline: number;
  private movedAt: number;

  constructor({ battle }: Unit) {
    this.movedAt = battle.tick;
    this.deadline = battle.tick + LONGEST * battle.pack.settings.tickRate;
  }

  /** Walks for this tick. True once it is there, or will never get there on foot. */
  isOver(unit: Unit, home: Point): boolean {
    const { tick, pack } = unit.battle;
    if (unit.body.vx !== 0 || unit.body.vy !== 0) this.movedAt = tick;
    const stalled = tick - this.movedAt >= STALLED * pack.settings.tickRate;
    return stalled || tick >= this.deadline || unit.mind.walker.walk(home) !== "walking";
  }
}

export function isInsideLeash({ template: { leash }, mind }: Unit, place: Point): boolean {
  return leash === undefined || distanceBetween(place, mind.home) <= leash;
}

/** A leashed unit's fight is over when all who attacked it are dead or gone, and its tree has found nobody else. */
export function hasOutlivedFight({ template, threat, mind }: Unit): boolean {
  return template.leash !== undefined && threat.engaged && threat.size === 0 && mind.target === null;
}
