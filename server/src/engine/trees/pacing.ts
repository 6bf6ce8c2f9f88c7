// When a unit next decides. Until then it holds its stick as it is.
import { toWire } from "../../../../shared/motion/index.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";

/** Seconds between the decisions of a unit that sleeps. */
const NAP = 1;

/** Ticks from the decision that a unit has just made to its next. */
export function gapAfterDecision(unit: Unit): number {
  const { mind, template, battle, action } = unit;
  const { tick, pack } = battle;
  if (tick < mind.awakeUntil && template.thinkEvery <= 1) return 1;
  const nap = NAP * pack.settings.tickRate;
  const every = isSleepy(unit, nap) ? Math.max(nap, template.thinkEvery) : template.thinkEvery;
  if (every <= 1) return 1;
  // Units take turns by where they spawned, which unlike their ids is the same in any order of spawning.
  const turn =
    (Math.imul(toWire(mind.home.x), 0x9e3779b1) + Math.imul(toWire(mind.home.y), 0x85ebca6b)) >>> 12;
  const gap = every - ((tick + turn) % every);
  // One that has just arrived may have somewhere else to go.
  const moving = unit.body.vx !== 0 || unit.body.vy !== 0;
  if (!action.isSteered(tick)) return moving || mind.walker.isBusy(tick) ? 1 : gap;
  return mind.walker.walkedAt === tick ? Math.max(1, Math.min(gap, mind.walker.sureFor)) : 1;
}

function isMonster(unit: Unit): boolean {
  return unit.id !== 0 && !(unit.summoner ?? unit).seat;
}

/** It has no fight of its own, and no seat's unit is near enough to see it at rest. */
function isSleepy(unit: Unit, nap: number): boolean {
  const { mind, battle, body, template } = unit;
  const { tick, seats, encounter } = battle;
  if (tick < mind.awakeUntil) return false;
  const busy = mind.target !== null || mind.returning || unit.compulsion !== null || unit.threat.size > 0;
  if (encounter && encounter.sleepBeyond !== false && seats.length > 0 && !busy && isMonster(unit)) {
    const far = Math.max(encounter.sleepBeyond, template.sight);
    if (seats.every((seat) => distanceBetween(seat.unit.body, body) > far)) return true;
  }
  mind.awakeUntil = tick + nap;
  return false;
}
