import type { BuffChange } from "../../../shared/codes.ts";
import type { Buff } from "./buffs/buff.ts";
import type { BuffConfig } from "./buffs/config.ts";
import type { Hit } from "./damage/hit.ts";
import type { Observer } from "./observer.ts";
import type { Unit } from "./units/unit.ts";

/** One unit's fight, as plain JSON. */
export interface UnitTotals {
  id: number;
  name: string;
  template: string;
  team: number;
  player: string | null;
  /** Hp taken from others. A summon's counts here and not for its owner. */
  damage: number;
  healing: number;
  taken: number;
  hits: number;
  kills: number;
  deaths: number;
  /** By the id of the skill, clip, item or buff behind it. */
  damageBySkill: Record<string, number>;
  healingBySkill: Record<string, number>;
  /** The ticks for which it had each buff, by id. */
  uptime: Record<string, number>;
}

interface Tally {
  damage: Map<string, number>;
  healing: Map<string, number>;
  taken: number;
  hits: number;
  deaths: number;
  uptime: Map<BuffConfig, { ticks: number; since: number; instances: number }>;
}

/** Adds up a battle. Pass it in the battle's `observers`, so that it sees the first buffs too. */
export class Totals implements Observer {
  private readonly tallies = new Map<Unit, Tally>();

  spawned(unit: Unit): void {
    this.of(unit);
  }

  /** Summons come and go without end, so each one's numbers join those of an earlier one like it. */
  despawned(unit: Unit): void {
    if (!unit.summoned) return;
    const twin = [...this.tallies.keys()].find(
      (other) => other !== unit && other.gone && other.template === unit.template && other.team === unit.team,
    );
    if (!twin) return;
    const [from, into] = [this.of(unit), this.of(twin)];
    this.tallies.delete(unit);
    for (const key of ["damage", "healing"] as const)
      for (const [id, amount] of from[key]) addTo(into[key], id, amount);
    for (const key of ["taken", "hits", "deaths"] as const) into[key] += from[key];
    for (const [config, { ticks }] of from.uptime) this.uptimeOf(twin, config).ticks += ticks;
  }

  hit(hit: Hit): void {
    const { source, target, amount } = hit;
    if (hit.outcome !== "landed") return;
    if (hit.kind === "damage") this.of(target).taken += amount;
    const tally = source && (source.gone ? this.tallies.get(source) : this.of(source));
    if (!tally) return;
    if (hit.kind === "damage") tally.hits++;
    const by = hit.origin && hit.origin.kind !== "unit" ? hit.origin.id : (hit.buff?.config.id ?? "other");
    addTo(hit.kind === "damage" ? tally.damage : tally.healing, by, amount);
  }

  died(unit: Unit): void {
    this.of(unit).deaths++;
  }

  buffChanged({ owner, config }: Buff, change: BuffChange): void {
    if (change !== "added" && change !== "removed") return;
    const uptime = this.uptimeOf(owner, config);
    const { tick } = owner.battle;
    if (change === "added" && uptime.instances++ === 0) uptime.since = tick;
    if (change === "removed" && uptime.instances > 0 && --uptime.instances === 0)
      uptime.ticks += tick - uptime.since;
  }

  /** Everyone who has been in the battle, oldest first. */
  units(): UnitTotals[] {
    return [...this.tallies].map(([unit, tally]) => {
      const sum = (amounts: Map<string, number>): number => [...amounts.values()].reduce((a, b) => a + b, 0);
      const uptime = [...tally.uptime].map(([config, { ticks, since, instances }]) => [
        config.id,
        ticks + (instances > 0 ? unit.battle.tick - since : 0),
      ]);
      return {
        id: unit.id,
        name: unit.name,
        template: unit.forms.items[0]!.template.id,
        team: unit.homeTeam,
        player: unit.seat?.player ?? null,
        damage: sum(tally.damage),
        healing: sum(tally.healing),
        taken: tally.taken,
        hits: tally.hits,
        kills: unit.kills,
        deaths: tally.deaths,
        damageBySkill: Object.fromEntries(tally.damage),
        healingBySkill: Object.fromEntries(tally.healing),
        uptime: Object.fromEntries(uptime) as Record<string, number>,
      };
    });
  }

  private of(unit: Unit): Tally {
    let tally = this.tallies.get(unit);
    if (!tally) {
      tally = { damage: new Map(), healing: new Map(), taken: 0, hits: 0, deaths: 0, uptime: new Map() };
      this.tallies.set(unit, tally);
    }
    return tally;
  }

  private uptimeOf(unit: Unit, config: BuffConfig): { ticks: number; since: number; instances: number } {
    const { uptime } = this.of(unit);
    if (!uptime.has(config)) uptime.set(config, { ticks: 0, since: 0, instances: 0 });
    return uptime.get(config)!;
  }
}

function addTo(amounts: Map<string, number>, id: string, amount: number): void {
  amounts.set(id, (amounts.get(id) ?? 0) + amount);
}
