import { STAT } from "../stats/built-in.ts";
import { distanceBetween } from "./relations.ts";
import type { Unit } from "./unit.ts";

/** A tick long before any battle, that is still a small integer to V8. */
const NEVER = -1_000_000_000;

/** How much one unit wants to attack each of its enemies. */
export class ThreatTable {
  /** Someone has attacked it, or been on the table, since it was last emptied by its own death or reset. */
  engaged = false;
  private readonly amounts = new Map<Unit, { amount: number; knownUntil: number }>();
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
    if (enemy.id === 0 || !enemy.alive || !this.unit.alive || enemy === this.unit || !Number.isFinite(amount))
      return;
    let entry = this.amounts.get(enemy);
    if (!entry) {
      if (this.amounts.size === 0) this.unit.mind.rouse();
      this.amounts.set(enemy, (entry = { amount: 0, knownUntil: NEVER }));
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
    this.unit.mind.rouse();
    const most = Math.max(0, ...[...this.amounts.values()].map(({ amount }) => amount));
    this.add(enemy, most - this.of(enemy));
    if (this.amounts.has(enemy)) this.holder = enemy;
  }

  /** A blow or a hostile buff, which gives away where its source is: for its `memory`, and the time to walk there. */
  attackedBy(source: Unit | null, amount: number): void {
    const { unit } = this;
    if (!source || source.team === unit.team || !unit.alive) return;
    if (unit.summoner?.template.leash !== undefined) unit.summoner.threat.attackedBy(source, 0);
    this.engaged = true;
    this.provokedBy(source, amount);
    const entry = this.amounts.get(source);
    if (!entry) return;
    const { tick, pack } = unit.battle;
    const { tickRate } = pack.settings;
    const beyond = Math.max(0, distanceBetween(unit.body, source.body) - unit.template.sight);
    const walk = beyond > 0 ? (beyond / Math.max(1, unit.stat(STAT.speed))) * tickRate : 0;
    entry.knownUntil = tick + Math.max(unit.template.memory, tickRate) + Math.ceil(walk);
  }

  /** Whether `enemy` has attacked it lately, or at most `grace` ticks before that. */
  remembers(enemy: Unit, grace = 0): boolean {
    return this.unit.battle.tick <= (this.amounts.get(enemy)?.knownUntil ?? NEVER) + grace;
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
