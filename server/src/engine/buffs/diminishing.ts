import type { Unit } from "../units/unit.ts";

interface Group {
  applications: number;
  running: number;
  lastEnded: number;
}

/** One unit's diminishing returns. */
export class Diminishing {
  private readonly groups = new Map<string, Group>();
  private readonly unit: Unit;

  constructor(unit: Unit) {
    this.unit = unit;
  }

  /** The share of its duration that the next application gets, or undefined if it is refused. */
  nextShare(name: string): number | undefined {
    return this.unit.battle.pack.settings.diminishing.steps[this.applications(name)];
  }

  applied(name: string, isNew: boolean): void {
    const applications = this.applications(name) + 1;
    const running = (this.groups.get(name)?.running ?? 0) + (isNew ? 1 : 0);
    this.groups.set(name, { applications, running, lastEnded: 0 });
  }

  ended(name: string): void {
    const group = this.groups.get(name)!;
    group.running--;
    group.lastEnded = this.unit.battle.tick;
  }

  /** Starts every count again. */
  clear(): void {
    for (const group of this.groups.values()) group.applications = 0;
  }

  private applications(name: string): number {
    const group = this.groups.get(name);
    const { tick, pack } = this.unit.battle;
    if (!group || (group.running === 0 && tick >= group.lastEnded + pack.settings.diminishing.reset))
      return 0;
    return group.applications;
  }
}
