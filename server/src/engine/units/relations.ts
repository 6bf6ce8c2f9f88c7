import type { Buff } from "../buffs/buff.ts";
import type { Point } from "../context.ts";
import { hasCorpse } from "./corpse.ts";
import type { Unit } from "./unit.ts";

export const RELATIONS = ["enemies", "allies", "anyone"] as const;
export type Relation = (typeof RELATIONS)[number];

/** Whether two units can reach each other at all. An encounter's script is in every phase. */
export function sharePhase(unit: Unit, other: Unit): boolean {
  return unit.phase === other.phase || unit.id === 0;
}

/** Whether `other` is among the enemies or allies of `unit`, in its phase. A unit is its own ally. */
export function isRelated(unit: Unit, other: Unit, relation: Relation): boolean {
  return isOnSide(unit, other.team, relation) && sharePhase(unit, other);
}

/** The same for a team, whatever the phases. */
export function isOnSide(unit: Unit, team: number, relation: Relation): boolean {
  return relation === "anyone" || (unit.team === team) === (relation === "allies");
}

/** Metres over the ground. */
export function distanceBetween(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** Whether hiding lets `viewer` see `unit`. A spectator, `null`, sees no hidden unit. Walls play no part. */
export function canSee(viewer: Unit | null, unit: Unit): boolean {
  if (viewer !== null && !sharePhase(viewer, unit)) return false;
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
  if (unit.gone || unit.template.prop === true || unit.alive === (whom === "dead")) return false;
  if (whom === "dead" && !hasCorpse(unit)) return false;
  return isRelated(aimer, unit, whom === "dead" ? "allies" : whom) && canSee(aimer, unit);
}

/** Whether the buff's `visibleTo` includes `viewer`. A spectator is `null`. */
export function canSeeBuff(viewer: Unit | null, { config, owner }: Buff): boolean {
  return isInAudience(viewer, config.visibleTo, owner);
}

/** Who is sent something of a unit's. */
export const AUDIENCES = ["everyone", "team", "owner", "nobody"] as const;
export type Audience = (typeof AUDIENCES)[number];

export function isInAudience(viewer: Unit | null, audience: Audience, owner: Unit): boolean {
  if (audience === "everyone") return true;
  if (audience === "team") return viewer?.team === owner.team;
  return audience === "owner" && viewer === owner;
}

/** Whether blows, shots, blasts and auras reach it. */
export function isTangible({ alive, template }: Unit): boolean {
  return alive && template.prop !== true;
}

/** An encounter's script acts as a unit with the id 0, which has no body: what it does comes from nobody. */
export function bodyOf(unit: Unit | null | undefined): Unit | null {
  return unit && unit.id !== 0 ? unit : null;
}
