import type { Buff } from "../buffs/buff.ts";
import type { Point } from "../context.ts";
import type { Unit } from "./unit.ts";

export const RELATIONS = ["enemies", "allies", "anyone"] as const;
export type Relation = (typeof RELATIONS)[number];

/** Whether `other` is among the enemies or allies of `unit`. A unit is its own ally. */
export function isRelated(unit: Unit, other: Unit, relation: Relation): boolean {
  return relation === "anyone" || (unit.team === other.team) === (relation === "allies");
}

/** Metres over the ground. */
export function distanceBetween(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** Whether hiding lets `viewer` see `unit`. A spectator, `null`, sees no hidden unit. Walls play no part. */
export function canSee(viewer: Unit | null, unit: Unit): boolean {
  if (!unit.hidden) return true;
  if (viewer === null) return false;
  if (viewer.team === unit.team) return true;
  return !unit.answering.of("hidesFrom").some(({ effect }) => effect.hooks.hidesFrom!(viewer, effect));
}

/** Whom a skill may be aimed at. `dead` is a fallen ally. */
export const AIMABLE = ["anyone", "enemies", "allies", "dead"] as const;
export type Aimable = (typeof AIMABLE)[number];

/** The one question behind everything that singles a unit out. Blasts and zones do not ask it. */
export function canAim(aimer: Unit, unit: Unit, whom: Aimable): boolean {
  if (unit.gone || unit.alive === (whom === "dead")) return false;
  return isRelated(aimer, unit, whom === "dead" ? "allies" : whom) && canSee(aimer, unit);
}

/** Whether the buff's `visibleTo` includes `viewer`. A spectator is `null`. */
export function canSeeBuff(viewer: Unit | null, { config, owner }: Buff): boolean {
  if (config.visibleTo === "everyone") return true;
  if (config.visibleTo === "team") return viewer?.team === owner.team;
  return config.visibleTo === "owner" && viewer === owner;
}
