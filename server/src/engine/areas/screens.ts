// What zones and props do to their enemies' projectiles.
import { lengthOf, untilCircle } from "../../../../shared/motion/index.ts";
import { COST } from "../budget.ts";
import { sharePhase } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import type { Projectile } from "./projectile.ts";
import type { Zone } from "./zone.ts";

/** Metres between the points of a step that are tried against a zone. Each covers half of this around it. */
const GRAIN = 0.1;

export interface Screen {
  /** How much of the step comes before it. */
  readonly share: number;
  readonly zone?: Zone;
  readonly unit?: Unit;
}

/** The first thing along a step that stops a projectile, or has steps for it. A lob flies over units. */
export function firstScreen(shot: Projectile, dx: number, dy: number): Screen | null {
  const { areas, space, budget } = shot.source.battle;
  const { blockers } = space.terrain;
  if (areas.screens.length === 0 && blockers.length === 0) return null;
  budget.charge((areas.screens.length + blockers.length) * COST.reach);
  let first: Screen | null = null;
  for (const zone of areas.screens) {
    if (!zone.meetsShots || zone.team === shot.team || shot.met.includes(zone.id)) continue;
    if (!canMeet(zone, shot)) continue;
    const share = entryInto(zone, shot, dx, dy);
    if (share <= (first?.share ?? 1)) first = { share, zone };
  }
  for (const unit of shot.rules.lob ? [] : blockers) {
    const { body, template, team } = unit;
    if (team === shot.team || !template.blocks.includes("shots")) continue;
    const share = untilCircle(shot.x - body.x, shot.y - body.y, dx, dy, template.radius);
    if (share <= (first?.share ?? 1)) first = { share, unit };
  }
  return first;
}

/** Each is in the phase of its source. */
function canMeet({ source }: Zone, shot: Projectile): boolean {
  return sharePhase(source, shot.source) || sharePhase(shot.source, source);
}

function entryInto(zone: Zone, { x, y }: Projectile, dx: number, dy: number): number {
  const extent = zone.reach + (zone.width ?? 0) + GRAIN;
  const length = lengthOf(dx, dy);
  const from = untilCircle(x - zone.x, y - zone.y, dx, dy, extent);
  const until = Math.min(1, from + (2 * extent) / length);
  for (let share = from; share <= until; share += GRAIN / length) {
    zone.source.battle.budget.charge(COST.look);
    if (zone.holds(x + dx * share, y + dy * share, GRAIN / 2)) return share;
  }
  return Infinity;
}

/** The share of its speed that the zones around a projectile leave it. */
export function paceAt(shot: Projectile): number {
  let pace = 1;
  for (const zone of shot.source.battle.areas.screens) {
    const { affects } = zone.rules;
    const shotSpeed = zone.shotSpeed();
    const spared = affects === "anyone" ? zone.source === shot.source : zone.team === shot.team;
    if (shotSpeed < pace && !spared && canMeet(zone, shot) && zone.holds(shot.x, shot.y, 0)) pace = shotSpeed;
  }
  return pace;
}
