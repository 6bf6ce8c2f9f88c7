import type { BuffChange } from "../../../shared/codes.ts";
import type { SeatTotals } from "../../../shared/wire/index.ts";
import { type Battle, type Buff, Change, type Hit, type Observer, type Unit } from "../engine/index.ts";
import type { SkillTotals, UnitTotals } from "./format.ts";

export interface PlayerTotals {
  player: string;
  damage: number;
  healing: number;
}

interface Row extends Omit<UnitTotals, "skills" | "buffs"> {
  skills: Map<string, SkillTotals>;
  buffs: Map<string, number>;
}

/** A unit's time under one row. Its ticks are added to the row when it ends, or when the totals are read. */
interface Stint {
  row: Row;
  since: number;
  /** Only time spent alive counts, for the unit and for its buffs. */
  alive: boolean;
  /** By buff id. Instances from several sources count as one stretch of uptime. */
  buffs: Map<string, Uptime>;
}

interface Uptime {
  instances: number;
  since: number;
}

type Entries<Value> = [string, Value][];

/** Totals as plain JSON. A row is named by its place in `rows`, and a unit by its id. */
export interface SavedTotals {
  rows: Entries<Omit<Row, "skills" | "buffs"> & { skills: Entries<SkillTotals>; buffs: Entries<number> }>;
  present: [number, Omit<Stint, "row" | "buffs"> & { row: number; buffs: Entries<Uptime> }][];
  left: [unit: number, row: number][];
}

/**
 * Damage, healing and buff uptime for each unit. A player has one row; so do all the summons of one template
 * on one team and of one player, which keeps an endless battle's totals from growing. Replays store these figures and are
 * checked against them, so a change in how they are counted is a change of `RULES_VERSION`.
 */
export class Totals implements Observer {
  readonly #battle: Battle;
  readonly #rows = new Map<string, Row>();
  readonly #present = new Map<Unit, Stint>();
  /** A unit that has left still gets the credit for its poisons. Summons, which never stop coming, are not listed. */
  readonly #left = new Map<number, Row>();

  /** With `saved`, the battle is one that was restored from the same moment. */
  constructor(battle: Battle, saved?: SavedTotals) {
    this.#battle = battle;
    if (saved) this.#load(structuredClone(saved));
    else for (const unit of battle.units) this.spawned(unit);
    battle.watch(this);
  }

  save(): SavedTotals {
    const places = new Map(Array.from(this.#rows.values(), (row, place) => [row, place]));
    return structuredClone({
      rows: Array.from(this.#rows, ([key, row]) => [
        key,
        { ...row, skills: [...row.skills], buffs: [...row.buffs] },
      ]),
      present: Array.from(this.#present, ([{ id }, stint]) => [
        id,
        { ...stint, row: places.get(stint.row)!, buffs: [...stint.buffs] },
      ]),
      left: Array.from(this.#left, ([id, row]) => [id, places.get(row)!]),
    });
  }

  spawned(unit: Unit): void {
    this.#present.set(unit, {
      row: this.#rowFor(unit),
      since: this.#battle.tick,
      alive: unit.alive,
      buffs: new Map(),
    });
    for (const buff of unit.buffs) this.buffChanged(buff, "added");
  }

  despawned(unit: Unit): void {
    const stint = this.#present.get(unit);
    if (!stint) return;
    this.#bank(stint);
    this.#present.delete(unit);
    if (!unit.summoned) this.#left.set(unit.id, stint.row);
  }

  unitChanged(unit: Unit, what: number): void {
    // A revive shows as a change of control.
    const stint = what & (Change.identity | Change.control) ? this.#present.get(unit) : undefined;
    if (!stint || (stint.alive === unit.alive && !(what & Change.identity))) return;
    this.#bank(stint);
    stint.alive = unit.alive;
    stint.row = this.#rowFor(unit);
  }

  buffChanged(buff: Buff, change: BuffChange): void {
    if (change !== "added" && change !== "removed") return;
    const stint = this.#present.get(buff.owner);
    if (!stint || buff.config.gear) return;
    const { id } = buff.config;
    const { tick } = this.#battle;
    const open = stint.buffs.get(id);
    if (change === "added") {
      if (open) open.instances++;
      else stint.buffs.set(id, { instances: 1, since: tick });
    } else if (open && --open.instances === 0) {
      if (stint.alive) stint.row.buffs.set(id, (stint.row.buffs.get(id) ?? 0) + tick - open.since);
      stint.buffs.delete(id);
    }
  }

  hit(hit: Hit): void {
    if (hit.outcome !== "landed") return;
    const heals = hit.kind === "heal";
    const amount = heals ? hit.amount : hit.amount + hit.absorbed;
    const struck = heals ? undefined : this.#rowOf(hit.target);
    if (struck) struck.taken += amount;
    const row = hit.source && this.#rowOf(hit.source);
    if (!row) return;
    const id = hit.origin && hit.origin.kind !== "unit" ? hit.origin.id : (hit.buff?.config.id ?? "other");
    let skill = row.skills.get(id);
    if (!skill) row.skills.set(id, (skill = { id, damage: 0, healing: 0, hits: 0, crits: 0 }));
    skill.hits++;
    if (hit.crit) skill.crits++;
    if (heals) {
      skill.healing += amount;
      row.healing += amount;
    } else {
      skill.damage += amount;
      row.damage += amount;
    }
  }

  died(unit: Unit): void {
    const row = this.#rowOf(unit);
    if (row) row.deaths++;
    this.unitChanged(unit, Change.control);
  }

  /** For everyone who has held a seat. */
  ofPlayers(): PlayerTotals[] {
    const players = new Map<string, PlayerTotals>();
    // A seat whose unit was despawned before it was taken has no row.
    const seated = this.#battle.seats.map(({ player }) => ({ player, damage: 0, healing: 0 }));
    for (const { player, damage, healing } of [...this.#rows.values(), ...seated]) {
      if (player === null) continue;
      const sums = players.get(player) ?? { player, damage: 0, healing: 0 };
      sums.damage += damage;
      sums.healing += healing;
      players.set(player, sums);
    }
    return [...players.values()];
  }

  /** For each seat: its player's, or while it has none, its unit's. */
  ofSeats(): SeatTotals[] {
    const players = new Map(this.ofPlayers().map((sums) => [sums.player, sums]));
    return this.#battle.seats.map(({ index, player, unit }) => {
      const { damage = 0, healing = 0 } = (player === null ? this.#rowOf(unit) : players.get(player)) ?? {};
      return { seat: index, damage, healing };
    });
  }

  /** The totals so far. A unit that was replaced before it did anything has no row. */
  read(): UnitTotals[] {
    for (const stint of this.#present.values()) this.#bank(stint);
    return [...this.#rows.values()]
      .filter((row) => row.ticks > 0 || row.skills.size > 0 || row.taken > 0 || row.deaths > 0)
      .map((row) => ({
        ...row,
        skills: Array.from(row.skills.values(), (skill) => ({ ...skill })),
        buffs: Array.from(row.buffs, ([id, ticks]) => ({ id, ticks })).sort((a, b) => (a.id < b.id ? -1 : 1)),
      }));
  }

  #load({ rows, present, left }: SavedTotals): void {
    for (const [key, row] of rows)
      this.#rows.set(key, { ...row, skills: new Map(row.skills), buffs: new Map(row.buffs) });
    const list = [...this.#rows.values()];
    for (const [id, stint] of present)
      this.#present.set(this.#battle.unit(id)!, {
        ...stint,
        row: list[stint.row]!,
        buffs: new Map(stint.buffs),
      });
    for (const [id, row] of left) this.#left.set(id, list[row]!);
  }

  #bank(stint: Stint): void {
    const { tick } = this.#battle;
    const { row, alive } = stint;
    if (alive) row.ticks += tick - stint.since;
    stint.since = tick;
    for (const [id, open] of stint.buffs) {
      if (alive) row.buffs.set(id, (row.buffs.get(id) ?? 0) + tick - open.since);
      open.since = tick;
    }
  }

  #rowOf(unit: Unit): Row | undefined {
    const row = this.#present.get(unit)?.row ?? this.#left.get(unit.id);
    return row ?? (unit.gone && unit.summoned ? this.#rowFor(unit) : undefined);
  }

  #rowFor(unit: Unit): Row {
    // A unit that is charmed or transformed keeps its row.
    const { template } = unit.ownForm;
    const team = unit.homeTeam;
    const player = (unit.summoner ?? unit).seat?.player ?? null;
    const name = unit.summoned ? template.name : unit.name;
    const key = JSON.stringify([team, template.id, name, player, unit.seat?.index]);
    let row = this.#rows.get(key);
    if (!row) {
      const counts = { ticks: 0, damage: 0, healing: 0, taken: 0, deaths: 0 };
      row = { name, template: template.id, team, player, ...counts, skills: new Map(), buffs: new Map() };
      this.#rows.set(key, row);
    }
    return row;
  }
}
