import type { Point } from "../context.ts";
import { canSee, distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";

/** Whether `other` is within the viewer's sight range, not hidden from it, and behind no wall or pillar. */
export function sees(viewer: Unit, other: Unit): boolean {
  const from = viewer.body;
  const to = other.body;
  return (
    distanceBetween(from, to) <= viewer.template.sight &&
    canSee(viewer, other) &&
    viewer.battle.space.clearLine(from.x, from.y, to.x, to.y)
  );
}

/** An attacker or a taunter is noticed from any distance and round any corner, unless it is hidden. */
function notices(viewer: Unit, other: Unit): boolean {
  return (
    sees(viewer, other) ||
    ((viewer.threat.remembers(other) || viewer.taunter === other) && canSee(viewer, other))
  );
}

/** A unit that another has chosen, and the place where it was last known to be. */
export class Sighting implements Point {
  unit: Unit | null = null;
  x = 0;
  y = 0;
  /** Its place was known at the last look. */
  fresh = false;
  /** It has to choose again: it is new, or its unit has died or been forgotten. */
  lost = true;
  private readonly bySight: boolean;
  private friendly = false;
  private seenAt = 0;
  private lookedAt = -1;

  /** Without `bySight` it knows of every unit that is not hidden, as a player with the whole arena on screen does. */
  constructor(bySight: boolean) {
    this.bySight = bySight;
  }

  /** Whether the viewer knows where a unit is. */
  knows(viewer: Unit, other: Unit): boolean {
    return this.bySight ? notices(viewer, other) : canSee(viewer, other);
  }

  /** Starts to follow a unit whose place is known now, or nobody. */
  take(viewer: Unit, unit: Unit | null, now: number): void {
    this.friendly = unit?.team === viewer.team;
    this.unit = unit;
    this.fresh = unit !== null;
    this.lost = false;
    this.seenAt = this.lookedAt = now;
    if (unit === null) return;
    this.x = unit.body.x;
    this.y = unit.body.y;
  }

  /** Lets go of a unit that is dead or has changed sides, or that has been lost for longer than the viewer's `memory`. */
  look(viewer: Unit, now: number): void {
    const { unit } = this;
    if (unit === null) return;
    if (!unit.alive || (unit.team === viewer.team) !== this.friendly) return this.lose(viewer, now);
    if (this.lookedAt === now) return;
    if (this.knows(viewer, unit)) return this.take(viewer, unit, now);
    this.lookedAt = now;
    this.fresh = false;
    if (now - this.seenAt > viewer.template.memory) this.lose(viewer, now);
  }

  private lose(viewer: Unit, now: number): void {
    this.take(viewer, null, now);
    this.lost = true;
  }
}
