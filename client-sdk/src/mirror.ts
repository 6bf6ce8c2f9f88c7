import {
  decodeEvents,
  UNIT_FLAGS,
  visibleAreas,
  visibleBuffs,
  visibleEvents,
  visibleUnits,
  type BattleState,
  type Catalog,
  type WireEvent,
} from "../../shared/wire/index.ts";
import { EVERYTHING, type Changes } from "./changes.ts";
import type { BattleEvents, CombatEvent, Seat, Unit } from "./types.ts";
import { AreaView, BuffView, secondsUntil, UnitView, type Surroundings } from "./views.ts";

/** An event that is ready to be emitted. */
export type Notice = { [Name in keyof BattleEvents]: [Name, BattleEvents[Name]] }[keyof BattleEvents];

/** Views by id. Whatever a pass over the state does not ask for has gone. */
class Roster<View extends { id: number }> {
  /** Oldest first. It is replaced, never changed, so a game may hold on to it while it draws. */
  list: readonly View[] = [];
  readonly #entries = new Map<number, { view: View; pass: number }>();
  #pass = 0;
  #seen = 0;
  #grew = false;

  get(id: number): View | null {
    return this.#entries.get(id)?.view ?? null;
  }

  keep(id: number): View | null {
    const entry = this.#entries.get(id);
    if (!entry) return null;
    entry.pass = this.#pass;
    this.#seen++;
    return entry.view;
  }

  add(view: View): View {
    this.#entries.set(view.id, { view, pass: this.#pass });
    this.#seen++;
    this.#grew = true;
    return view;
  }

  remove(id: number): void {
    this.#entries.delete(id);
    this.#grew = true;
  }

  /** Ends the pass, and gives what has gone. */
  sweep(): View[] {
    const gone: View[] = [];
    if (this.#grew || this.#seen !== this.#entries.size) {
      for (const [id, { view, pass }] of this.#entries) {
        if (pass !== this.#pass && this.#entries.delete(id)) gone.push(view);
      }
      this.list = Array.from(this.#entries.values(), ({ view }) => view).sort((a, b) => a.id - b.id);
    }
    this.#pass++;
    this.#seen = 0;
    this.#grew = false;
    return gone;
  }
}

class SeatView implements Seat {
  readonly index: number;
  team = 0;
  name = "";
  present = false;
  unit: Unit | null = null;
  readonly #mirror: Mirror;

  constructor(index: number, mirror: Mirror) {
    this.index = index;
    this.#mirror = mirror;
  }

  get respawnIn(): number | null {
    const tick = this.#mirror.respawns.get(this.index);
    return tick === undefined ? null : secondsUntil(tick, this.#mirror);
  }
}

/**
 * Keeps the views in step with the synced state, and works out what changed. It compares by id, so a full
 * state after a reconnect is handled as any patch is, and the game keeps its objects.
 */
export class Mirror implements Surroundings {
  readonly catalog: Catalog;
  readonly tickNow: () => number;
  readonly units = new Roster<UnitView>();
  readonly areas = new Roster<AreaView>();
  readonly seats: SeatView[] = [];
  /** The tick at which each seat's dead unit comes back. */
  respawns: ReadonlyMap<number, number> = new Map();
  readonly #buffs = new Roster<BuffView>();
  readonly #interpolates: boolean;

  constructor(catalog: Catalog, tickNow: () => number, interpolates: boolean) {
    this.catalog = catalog;
    this.tickNow = tickNow;
    this.#interpolates = interpolates;
  }

  unit(id: number): UnitView | null {
    return this.units.get(id);
  }

  /** The views are all up to date before any of the notices is heard. */
  read(state: BattleState, isPatch: boolean, changes: Changes = EVERYTHING): Notice[] {
    const notices: Notice[] = isPatch ? [] : this.#dropImpostors(state);
    const goneUnits = changes.units ? [] : this.#readUnits(state, notices);
    for (const unit of changes.units ?? []) this.unit(unit.id)?.read(unit);
    const now = { tick: state.tick, tickRate: state.tickRate };
    for (const view of this.units.list) view.advance(now, this.#interpolates);
    for (const area of visibleAreas(state)) {
      (this.areas.keep(area.id) ?? this.areas.add(new AreaView(area, this))).read(area, state);
    }
    this.areas.sweep();
    if (changes.seats) this.#readSeats(state);
    const goneBuffs = changes.buffs ? this.#readBuffs(state, notices) : new Map<number, BuffView>();

    const findUnit = (id: number): Unit | null =>
      this.unit(id) ?? goneUnits.find((unit) => unit.id === id) ?? null;
    for (const event of isPatch ? decodeEvents(visibleEvents(state)) : []) {
      if (event.type !== "buffRemoved") {
        notices.push(["combat", this.#describe(event, state.tick, findUnit)]);
        continue;
      }
      const buff = goneBuffs.get(event.id);
      if (buff) notices.push(["buffChanged", { buff, change: "removed", reason: event.reason }]);
      goneBuffs.delete(event.id);
    }
    for (const buff of goneBuffs.values())
      notices.push(["buffChanged", { buff, change: "removed", reason: "unseen" }]);
    for (const unit of goneUnits) {
      if (unit.state.flags & UNIT_FLAGS.gone) notices.push(["despawned", unit]);
      notices.push(["unitRemoved", unit]);
    }
    return notices;
  }

  /** A battle that lost its last ticks in a crash gives their ids out again, perhaps to other things. */
  #dropImpostors(state: BattleState): Notice[] {
    const notices: Notice[] = [];
    for (const { id, buff: index, owner } of visibleBuffs(state)) {
      const buff = this.#buffs.get(id);
      if (!buff || (buff.info === this.catalog.buffs[index] && buff.owner.id === owner)) continue;
      this.#buffs.remove(id);
      buff.owner.buffs = buff.owner.buffs.filter((other) => other !== buff);
      notices.push(["buffChanged", { buff, change: "removed", reason: "unseen" }]);
    }
    for (const { id, kind, look } of visibleAreas(state)) {
      const area = this.areas.get(id);
      if (area && (area.kind !== kind || area.look !== look)) this.areas.remove(id);
    }
    return notices;
  }

  /** Gives the units that have gone. */
  #readUnits(state: BattleState, notices: Notice[]): UnitView[] {
    for (const unit of visibleUnits(state)) {
      let view = this.units.keep(unit.id);
      if (!view) {
        notices.push(["unitAdded", (view = this.units.add(new UnitView(unit, this)))]);
        if (unit.flags & UNIT_FLAGS.new) notices.push(["spawned", view]);
      }
      view.read(unit);
    }
    return this.units.sweep();
  }

  #readSeats(state: BattleState): void {
    state.seats.forEach(({ team, name, session, unit }, index) => {
      const seat = (this.seats[index] ??= new SeatView(index, this));
      seat.team = team;
      seat.name = name;
      seat.present = session !== "";
      seat.unit = this.unit(unit);
    });
  }

  /** Gives the buffs that have gone, by id. */
  #readBuffs(state: BattleState, notices: Notice[]): Map<number, BuffView> {
    const owners = new Set<UnitView>();
    for (const synced of visibleBuffs(state)) {
      const known = this.#buffs.keep(synced.id);
      if (known) {
        const change = known.read(synced);
        if (change) notices.push(["buffChanged", { buff: known, change, reason: null }]);
        continue;
      }
      const owner = this.unit(synced.owner);
      if (!owner) continue;
      const buff = this.#buffs.add(new BuffView(synced, owner, this));
      owners.add(owner);
      notices.push(["buffChanged", { buff, change: "added", reason: null }]);
    }
    const gone = new Map(this.#buffs.sweep().map((buff) => [buff.id, buff]));
    for (const buff of gone.values()) owners.add(buff.owner);
    if (owners.size > 0) {
      for (const owner of owners) owner.buffs = [];
      for (const buff of this.#buffs.list) if (owners.has(buff.owner)) buff.owner.buffs.push(buff);
    }
    return gone;
  }

  #describe(
    event: Exclude<WireEvent, { type: "buffRemoved" }>,
    tick: number,
    findUnit: (id: number) => Unit | null,
  ): CombatEvent {
    const source = findUnit(event.source);
    const target = findUnit(event.target);
    if (event.type === "death") return { type: "death", tick, source, target };
    const skill = this.catalog.skills[event.skill] ?? null;
    if (event.type === "cast") return { type: "cast", tick, source, target, skill };
    const school = this.catalog.schools[event.school] ?? null;
    const buff = this.catalog.buffs[event.buff] ?? null;
    const { type, amount, absorbed, crit, periodic, blocked, outcome } = event;
    return {
      type,
      tick,
      source,
      target,
      amount,
      absorbed,
      school,
      skill,
      buff,
      crit,
      periodic,
      blocked,
      outcome,
    };
  }
}
