// How to read the state: the same few lines for the SDK, the bots and the server's own checks.
import { fromWire, type MotionSnapshot, type Point } from "../motion/index.ts";
import type { AreaState, BattleState, BuffState, Secrets, SkillState, UnitState } from "./state.ts";

export const UNIT_FLAGS = {
  alive: 1,
  move: 2,
  attack: 4,
  cast: 8,
  compelled: 16,
  hidden: 32,
  new: 64,
  gone: 128,
} as const;

export type Phase = "waiting" | "running" | "ended";

/** The part of a unit or an area that says where it is going. */
export type Course = Pick<UnitState, "x" | "y" | "vx" | "vy" | "movedAt" | "far">;
export type Moment = Pick<BattleState, "tick" | "tickRate">;

/** The centimetres covered from one tick to a later one, rounded as walking rounds them. */
export function travelled(velocity: number, from: number, to: number, tickRate: number): number {
  const speed = Math.abs(velocity);
  const covered = Math.round((speed * (to + 1)) / tickRate) - Math.round((speed * (from + 1)) / tickRate);
  return velocity < 0 ? -covered : covered;
}

/**
 * A course with its true numbers. Those past 16 bits come as text in a field of its own, which is never sent
 * until then, and which classes that were generated without it can skip.
 */
export function courseOf(course: Course): Course {
  if (!course.far) return course;
  const [x = 0, y = 0, vx = 0, vy = 0] = course.far.split(",").map(Number);
  return { x, y, vx, vy, movedAt: course.movedAt };
}

/** Where a unit or an area is at the state's tick, in metres. */
export function positionOf(course: Course, now: Moment): Point {
  const { x, y } = wirePosition(course, now);
  return { x: fromWire(x), y: fromWire(y) };
}

/** What prediction restores a player's own unit from. */
export function motionOf(unit: UnitState, now: Moment): MotionSnapshot {
  const { z, vz, facing, pushX, pushY, pushTicks } = unit;
  const { clip, clipStart, stunLength, frozenUntil, buffered, connected } = unit;
  const body = { ...wirePosition(unit, now), z, vz, facing, pushX, pushY, pushTicks };
  return { ...body, clip, clipStart, stunLength, frozenUntil, buffered, connected };
}

function wirePosition(course: Course, { tick, tickRate }: Moment): Point {
  const { x, y, vx, vy, movedAt } = courseOf(course);
  return { x: x + travelled(vx, movedAt, tick, tickRate), y: y + travelled(vy, movedAt, tick, tickRate) };
}

/** A client's own secrets, if it has ever had any. */
export function secretsOf(state: BattleState): Secrets | null {
  // A client that decodes by reflection has no such map until the server first sends it.
  return (state.secrets as BattleState["secrets"] | undefined)?.values().next().value ?? null;
}

export function visibleUnits(state: BattleState, secrets = secretsOf(state)): UnitState[] {
  return [...state.units.values(), ...(secrets?.units.values() ?? [])];
}

export function visibleBuffs(state: BattleState, secrets = secretsOf(state)): BuffState[] {
  return [...state.buffs.values(), ...(secrets?.buffs.values() ?? [])];
}

export function visibleAreas(state: BattleState, secrets = secretsOf(state)): AreaState[] {
  return [...state.areas.values(), ...(secrets?.areas.values() ?? [])];
}

export interface BarSkill extends Pick<
  SkillState,
  "skill" | "charges" | "readyAt" | "rechargeAt" | "interval"
> {
  /** Its `if` does not hold. */
  unmet: boolean;
}

/**
 * A seat's own skill bar, in order. What a formula decides may rest on a secret, so it comes in the seat's
 * `secrets`: `place,unmet,charges,readyAt` for each such skill, with `;` between them.
 */
export function skillsOf(unit: UnitState, secrets: Secrets | null): BarSkill[] {
  const bar: BarSkill[] = [];
  for (const [place, { skill, charges, readyAt, rechargeAt, interval }] of unit.skills) {
    bar[Number(place)] = { skill, charges, readyAt, rechargeAt, interval, unmet: false };
  }
  for (const entry of secrets?.skills ? secrets.skills.split(";") : []) {
    const [place, unmet, charges, readyAt] = entry.split(",").map(Number);
    Object.assign(bar[place!] ?? {}, { unmet: unmet === 1, charges, readyAt });
  }
  return bar;
}

/** The packed events of the patch that has just been applied. */
export function visibleEvents(state: BattleState): string {
  return secretsOf(state)?.events || state.events;
}
