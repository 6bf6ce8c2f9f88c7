import type { Point } from "../../../../shared/motion/index.ts";
import type { UnitConfig } from "../units/config.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { sees } from "./sighting.ts";

/** Seconds without a step, and in all, after which a unit on its way home is put there. */
const STALLED = 2;
const LONGEST = 30;
/** Seconds for which it waits for an attacker whom it has lost. */
const PATIENCE = 5;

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

/** The template whose leash holds it: a form without one does not slip its own. Null if it has none. */
export function leashOf({ template, ownForm }: Unit): UnitConfig | null {
  if (template.leash !== undefined) return template;
  return ownForm.template.leash === undefined ? null : ownForm.template;
}

export function isInsideLeash(unit: Unit, place: Point): boolean {
  const leash = leashOf(unit)?.leash;
  return leash === undefined || distanceBetween(place, unit.mind.home) <= leash;
}

/** A fight is over when all who attacked are dead, gone or long lost, and the tree has found nobody else. */
export function hasOutlivedFight(unit: Unit): boolean {
  const { threat, mind, battle } = unit;
  if (!threat.engaged || mind.target !== null) return false;
  const patience = PATIENCE * battle.pack.settings.tickRate;
  for (const enemy of threat.enemies())
    if (threat.remembers(enemy, patience) || (enemy.team !== unit.team && sees(unit, enemy))) return false;
  return true;
}
