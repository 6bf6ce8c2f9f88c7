import { STAT } from "../stats/built-in.ts";
import { distanceBetween } from "./relations.ts";
import type { Unit } from "./unit.ts";

/** How much one unit wants to attack each of its enemies. */
export class ThreatTable {
  /** Someone has been on the table since it was last emptied by its own death or reset. */
  engaged = false;
  private readonly amounts = new Map<Unit, { amount: number; attackedAt: number }>();
  /** The units that have this one on their table. */
  private readonly hatedBy = new Set<Unit>();
  private holder: Unit | null = null;
  private readonly unit: Unit;

  constructor(unit: Unit) {
    this.unit = unit;
  }

  get size(): number {
    return this.amounts.size;
  }

  of(enemy: Unit): number {
    return this.amounts.get(enemy)?.amount ?? 0;
  }

  /** Whom it wants to attack, of those that `eligible` allows: a taunter, else the holder unless outdone. */
  top(eligible?: (enemy: Unit) => boolean): Unit | null {
    const { unit, holder } = this;
    const { taunter } = unit;
    if (taunter && (!eligible || eligible(taunter))) return taunter;
    const holds = holder !== null && holder.team !== unit.team && (!eligible || eligible(holder));
    let best = holds ? holder : null;
    let most = -1;
    for (const [enemy, { amount }] of this.amounts) {
      if (enemy === holder || amount <= most || enemy.team === unit.team) continue;
      if ((holds && !this.outdoesHolder(enemy, amount)) || (eligible && !eligible(enemy))) continue;
      best = enemy;
      most = amount;
    }
    return best;
  }

  /** Adds threat, which may be negative. */
  add(enemy: Unit, amount: number): void {
    if (!enemy.alive || !this.unit.alive || enemy === this.unit || !Number.isFinite(amount)) return;
    let entry = this.amounts.get(enemy);
    if (!entry) {
      this.amounts.set(enemy, (entry = { amount: 0, attackedAt: -Infinity }));
      this.engaged = true;
      enemy.threat.hatedBy.add(this.unit);
    }
    entry.amount = Math.max(0, entry.amount + amount);
    if (enemy !== this.holder && (!this.holder || this.outdoesHolder(enemy, entry.amount)))
      this.holder = enemy;
    else if (amount < 0) this.holder = this.top();
  }

  /** Raises `enemy` to the top of the table, where it stays after the taunt until it is outdone. */
  taunt(enemy: Unit): void {
    const most = Math.max(0, ...[...this.amounts.values()].map(({ amount }) => amount));
    this.add(enemy, most - this.of(enemy));
    if (this.amounts.has(enemy)) this.holder = enemy;
  }

  /** Damage, which also gives away where its source is. */
  attackedBy(source: Unit | null, amount: number): void {
    this.provokedBy(source, amount);
    const entry = source && this.amounts.get(source);
    if (entry) entry.attackedAt = this.unit.battle.tick;
  }

  /** Whether `enemy` has damaged it within its `memory`, and at least the last second. */
  remembers(enemy: Unit): boolean {
    const { battle, template } = this.unit;
    const since = battle.tick - (this.amounts.get(enemy)?.attackedAt ?? -Infinity);
    return since <= Math.max(template.memory, battle.pack.settings.tickRate);
  }

  /** Everyone on the table. */
  enemies(): Iterable<Unit> {
    return this.amounts.keys();
  }

  private provokedBy(source: Unit | null, amount: number): void {
    if (source && source.team !== this.unit.team)
      this.add(source, amount * source.stat(STAT.threatMultiplier));
  }

  /** Healing a unit angers everyone who is fighting it. */
  healedBy(healer: Unit | null, amount: number): void {
    if (!healer || amount === 0) return;
    const share = (amount * healer.battle.pack.settings.threat.healing) / this.hatedBy.size;
    for (const enemy of this.hatedBy) enemy.threat.provokedBy(healer, share);
  }

  /** Empties its own table. */
  clear(): void {
    for (const enemy of this.amounts.keys()) enemy.threat.hatedBy.delete(this.unit);
    this.amounts.clear();
    this.engaged = false;
    this.holder = null;
  }

  /** Empties its own table and takes it off everyone else's. */
  leave(): void {
    this.clear();
    for (const { threat } of this.hatedBy) {
      threat.amounts.delete(this.unit);
      if (threat.holder !== this.unit) continue;
      threat.holder = null;
      threat.holder = threat.top();
    }
    this.hatedBy.clear();
  }

  private outdoesHolder(enemy: Unit, amount: number): boolean {
    const held = this.of(this.holder!);
    if (amount <= held) return false;
    const { melee, ranged, meleeRange } = this.unit.battle.pack.settings.threat;
    return (
      amount > held * (distanceBetween(enemy.body, this.unit.body) <= meleeRange ? melee : ranged) + 1e-9
    );
  }
}
