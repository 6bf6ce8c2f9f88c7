import {
  decodeEvents,
  UNIT_FLAGS,
  visibleAreas,
  visibleBuffs,
  visibleEvents,
  visibleUnits,
  type AreaState,
  type BattleState,
  type BuffState,
  type Catalog,
  type Extra,
  type UnitState,
  type WireEvent,
} from "../../shared/wire/index.ts";
import type { Changes, Touched } from "./changes.ts";
import { byId, Roster } from "./roster.ts";
import type { BattleEvents, CombatEvent, Seat, Unit } from "./types.ts";
import { AreaView, BuffView, secondsUntil, UnitView, type Surroundings } from "./views.ts";

/** An event that is ready to be emitted. */
export type Notice = { [Name in keyof BattleEvents]: [Name, BattleEvents[Name]] }[keyof BattleEvents];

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

function takeOff(buff: BuffView): void {
  buff.owner.buffs = buff.owner.buffs.filter((other) => other !== buff);
}

/**
 * Keeps the views in step with the synced state, and works out what changed. It compares by id, so a full
 * state after a reconnect is handled as any patch is, and the game keeps its objects.
 */
export class Mirror implements Surroundings {
  readonly catalog: Catalog;
  readonly tickNow: () => number;
  readonly units = new Roster<UnitState, UnitView>();
  readonly areas = new Roster<AreaState, AreaView>();
  readonly seats: SeatView[] = [];
  /** The tick at which each seat's dead unit comes back. */
  respawns: ReadonlyMap<number, number> = new Map();
  readonly #buffs = new Roster<BuffState, BuffView>();
  readonly #seatsByUnit = new Map<number, SeatView>();
  #extras: Record<number, Extra> = {};
  readonly #interpolates: boolean;

  constructor(catalog: Catalog, tickNow: () => number, interpolates: boolean) {
    this.catalog = catalog;
    this.tickNow = tickNow;
    this.#interpolates = interpolates;
  }

  unit(id: number): UnitView | null {
    return this.units.get(id);
  }

  seatOf(unit: Unit): Seat | null {
    const seat = this.#seatsByUnit.get(unit.id);
    return seat?.unit === unit ? seat : null;
  }

  /** Takes what this client alone is sent of each unit, by id. */
  readExtras(extras: Record<number, Extra>): void {
    if (extras === this.#extras) return;
    this.#extras = extras;
    for (const unit of this.units.list) unit.readExtra(extras);
  }

  /** The views are all up to date before any of the notices is heard. Without `known`, anything may have changed. */
  read(state: BattleState, isPatch: boolean, known?: Changes): Notice[] {
    const notices: Notice[] = isPatch ? [] : this.#dropImpostors(state);
    const changes = known ?? this.#everythingIn(state);
    const goneUnits = this.#readUnits(changes.units, notices);
    const now = { tick: state.tick, tickRate: state.tickRate };
    for (const view of this.units.list) view.advance(now, this.#interpolates);
    this.areas.update(changes.areas, (area, view) => (view ?? new AreaView(area, this)).read(area));
    for (const view of this.areas.list) view.advance(now);
    if (changes.seats) this.#readSeats(state);
    const goneBuffs = this.#readBuffs(changes.buffs, notices);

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
      this.#buffs.forget(id);
      takeOff(buff);
      notices.push(["buffChanged", { buff, change: "removed", reason: "unseen" }]);
    }
    for (const { id, kind, look } of visibleAreas(state)) {
      const area = this.areas.get(id);
      if (area && (area.kind !== kind || area.look !== look)) this.areas.forget(id);
    }
    return notices;
  }

  #everythingIn(state: BattleState): Changes {
    return {
      units: this.units.replacedBy(visibleUnits(state)),
      buffs: this.#buffs.replacedBy(visibleBuffs(state)),
      areas: this.areas.replacedBy(visibleAreas(state)),
      seats: true,
    };
  }

  /** Gives the units that have gone. */
  #readUnits(touched: Touched<UnitState>, notices: Notice[]): UnitView[] {
    const gone = this.units.update(touched, (unit, known) => {
      const view = known ?? new UnitView(unit, this);
      if (!known) {
        notices.push(["unitAdded", view]);
        if (unit.flags & UNIT_FLAGS.new) notices.push(["spawned", view]);
        this.#seat(view.id, view);
      }
      view.read(unit);
      view.readExtra(this.#extras);
      return view;
    });
    for (const { id } of gone) this.#seat(id, null);
    return gone;
  }

  #seat(id: number, unit: UnitView | null): void {
    const seat = this.#seatsByUnit.get(id);
    if (seat) seat.unit = unit;
  }

  #readSeats(state: BattleState): void {
    this.#seatsByUnit.clear();
    state.seats.forEach(({ team, name, session, unit }, index) => {
      const seat = (this.seats[index] ??= new SeatView(index, this));
      seat.team = team;
      seat.name = name;
      seat.present = session !== "";
      seat.unit = this.unit(unit);
      this.#seatsByUnit.set(unit, seat);
    });
  }

  /** Gives the buffs that have gone, by id. */
  #readBuffs(touched: Touched<BuffState>, notices: Notice[]): Map<number, BuffView> {
    const gone = this.#buffs.update(touched, (synced, known) => {
      if (known) {
        const change = known.read(synced);
        if (change) notices.push(["buffChanged", { buff: known, change, reason: null }]);
        return known;
      }
      const owner = this.unit(synced.owner);
      if (!owner) return null;
      const buff = new BuffView(synced, owner, this);
      owner.buffs = [...owner.buffs, buff].sort(byId);
      notices.push(["buffChanged", { buff, change: "added", reason: null }]);
      return buff;
    });
    gone.forEach(takeOff);
    return new Map(gone.map((buff) => [buff.id, buff]));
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
