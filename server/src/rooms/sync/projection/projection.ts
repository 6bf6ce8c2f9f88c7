import type { BuffChange } from "../../../../../shared/codes.ts";
import {
  BattleState,
  PROTOCOL_VERSION,
  SeatState,
  type SeatTotals,
  type TotalsMessage,
} from "../../../../../shared/wire/index.ts";
import {
  Change,
  WHOLE_VIEW,
  type Area,
  type Battle,
  type Buff,
  type Observer,
  type Outcome,
  type Unit,
} from "../../../engine/index.ts";
import { Interest, type Shelves } from "../interest/interest.ts";
import { Sight } from "../interest/sight.ts";
import { Frame } from "../patch/frame.ts";
import { refOf } from "../patch/refs.ts";
import { AreaEntry } from "./area-entry.ts";
import { BuffEntry } from "./buff-entry.ts";
import { EVERYTHING } from "./entry.ts";
import { hasUnreportedExtras } from "./extras.ts";
import { heldState } from "./held-state.ts";
import { AREA, BUFF, UNIT } from "./layouts.ts";
import { Ledger } from "./ledger.ts";
import { ModeMirror } from "./mode-mirror.ts";
import { Patches } from "./patches.ts";
import { Personal } from "./personal.ts";
import { Shelf } from "./shelf.ts";
import { nameSources, writeSource } from "./sources.ts";
import { Tidings } from "./tidings.ts";
import { UnitEntry } from "./unit-entry.ts";
import { Viewer } from "./viewer.ts";

/** Time for a server to notice that a connection has died, on top of the time that it then has to come back. */
const NOTICE_SECONDS = 30;
/** Where there is a radius. Vars go whole to everyone, and in a large battle some score changes in every tick. */
const VARS_PER_SECOND = 5;

/**
 * Turns a battle into each viewer's patches. It notes what the engine reports, and `flush` writes just that, so a
 * tick costs what changed in somebody's sight. It knows nothing of rooms, sockets or time.
 */
export class Projection implements Observer {
  /** The root's plain fields and the seats, which the stock encoder sends to everyone. Its maps stay empty here. */
  readonly state: BattleState;
  private readonly battle: Battle;
  private readonly unwatch: (() => void)[] = [];
  private readonly patches: Patches;
  private readonly ledger: Ledger;
  private readonly shelves: Shelves;
  private readonly sight: Sight;
  private readonly interest: Interest;
  private readonly tidings: Tidings;
  private readonly personal: Personal;
  private readonly mode: ModeMirror | null;
  private readonly pollsExtras: boolean;
  /** Every step of every unit asks for its entry, and this is much quicker than the map. */
  private readonly byId: (UnitEntry | undefined)[];
  private readonly varsEvery: number;
  private seatsStale = true;
  /** What has left the battle since the last patch. */
  private readonly gone = { units: [] as UnitEntry[], buffs: [] as BuffEntry[], areas: [] as AreaEntry[] };

  constructor(battle: Battle, state: BattleState = new BattleState(), reconnectSeconds = 0) {
    const view = battle.encounter?.view ?? WHOLE_VIEW;
    this.battle = battle;
    this.state = state;
    this.byId = Array.from({ length: 64 + 4 * battle.units.length });
    this.patches = new Patches(state);
    for (const seat of battle.seats) state.seats.push(new SeatState({ team: seat.team }));
    const { numbering } = this.patches;
    const ledger = (this.ledger = new Ledger(battle, view, numbering, reconnectSeconds + NOTICE_SECONDS));
    const { viewers, refs } = ledger;
    this.shelves = {
      units: new Shelf(refOf(state.units), UNIT, refs.unit, ledger),
      buffs: new Shelf(refOf(state.buffs), BUFF, refs.buff, ledger),
      areas: new Shelf(refOf(state.areas), AREA, refs.area, ledger),
    };
    const units = this.shelves.units.entries;
    this.sight = new Sight(battle, view, viewers, units);
    this.interest = new Interest(battle, this.sight, this.shelves, viewers);
    this.tidings = new Tidings(this.sight, viewers, units);
    this.personal = new Personal(battle, state, numbering, this.shelves.units);
    this.pollsExtras = hasUnreportedExtras(battle.pack);
    this.mode = ModeMirror.isNeeded(battle) ? new ModeMirror(battle, state) : null;
    this.varsEvery = Math.ceil(ledger.tickRate / ledger.every / VARS_PER_SECOND);
    state.protocol = PROTOCOL_VERSION;
    state.inputLists = true;
    state.tickRate = ledger.tickRate;
    state.encounter = battle.encounter?.id ?? "";
    state.phase = "running";
    for (const unit of battle.units) this.entryFor(unit).spawnedAt = -Infinity;
    for (const unit of battle.units) for (const buff of unit.buffs) this.buffChanged(buff, "added");
    for (const area of battle.areas.list) this.areaChanged(area, "added");
    if (battle.outcome) this.ended(battle.outcome);
    for (const observer of [this, this.tidings, this.mode])
      if (observer) this.unwatch.push(battle.watch(observer));
    this.flush();
  }

  /** The ticks from one patch to the next. */
  get every(): number {
    return this.ledger.every;
  }

  get handshake(): Uint8Array {
    return this.patches.handshake;
  }

  /** A viewer sees through its player's seat, if they have one. It has a state from the next patch on. */
  addViewer(player: string): Viewer {
    const viewer = new Viewer(player);
    this.ledger.viewers.push(viewer);
    this.seatsStale = true;
    return viewer;
  }

  removeViewer(viewer: Viewer): void {
    const { viewers } = this.ledger;
    viewers.splice(viewers.indexOf(viewer), 1);
    for (const entry of viewer.held) entry.unwatch(viewer);
    this.sight.forget(viewer);
  }

  /** Tells a seat's own client which of its inputs has counted. */
  acknowledge(seat: number, seq: number, tick: number): void {
    this.personal.acknowledge(seat, seq, tick);
  }

  /** Whether fog keeps a unit from a player, who must then learn nothing by naming it. */
  isFogged(player: string, id: number): boolean {
    if (!this.sight.fog) return false;
    const unit = this.battle.unit(id);
    const entry = unit ? this.shelves.units.entries.get(unit) : undefined;
    return !entry?.watchers.some((viewer) => viewer.player === player);
  }

  /** Makes each viewer's next `frame`. With `forAll`, spectators' too, whatever their rate. */
  flush(forAll = false): void {
    const { state, ledger, interest, tidings } = this;
    const { units, buffs, areas } = this.shelves;
    ledger.begin((state.tick = this.battle.tick));
    if (this.seatsStale) this.writeSeats();
    if (this.pollsExtras) this.pollExtras();
    if (ledger.recharging.size > 0) this.recharge();
    this.mode?.flush(
      forAll || !this.sight.radius || (ledger.patch - 1) % this.varsEvery === 0,
      forAll || (ledger.patch - 1) % ledger.asksEvery === 0,
    );
    interest.settle(ledger.patch, ledger.every);
    tidings.deliverNews();
    this.bury();
    const sourced = ledger.foggy ? [...buffs.dirty, ...areas.dirty] : null;
    units.write();
    buffs.write();
    areas.write();
    if (sourced) nameSources(this.shelves, sourced, interest.shifted);
    this.personal.write(ledger, interest.shifted);
    this.patches.make(
      ledger.viewers,
      ledger.common,
      tidings.common,
      forAll || ledger.patch % ledger.merged === 0,
    );
    tidings.clear();
  }

  /** All that a viewer holds as of the last patch, as one message. */
  fullState(viewer: Viewer): Buffer {
    const out = this.patches.beginWhole(viewer);
    const { units, buffs, areas } = this.shelves;
    for (const shelf of [units, buffs, areas]) shelf.writeHeld(out, viewer);
    for (const [entry, source] of viewer.named) writeSource(out, entry, source);
    this.personal.writeAll(out, viewer);
    return new Frame(out).payload;
  }

  /** The same, to be read here. */
  stateOf(viewer: Viewer): BattleState {
    return heldState(this.state, this.shelves, viewer);
  }

  /** The totals that a viewer may know: a rising figure would tell of an enemy who is out of sight. */
  totalsFor(viewer: Viewer | undefined, all: readonly SeatTotals[]): TotalsMessage {
    const { seats, outcome } = this.battle;
    const known = ({ team, unit }: Battle["seats"][number]): boolean =>
      outcome !== null ||
      team === viewer?.seat?.team ||
      viewer?.holds(this.shelves.units.entries.get(unit)) === true;
    return { seats: all.filter(({ seat }) => known(seats[seat]!)) };
  }

  dispose(): void {
    for (const unwatch of this.unwatch) unwatch();
  }

  spawned(unit: Unit): void {
    this.unsettle(this.entryFor(unit));
  }

  despawned(unit: Unit): void {
    const entry = this.entryFor(unit);
    entry.over = true;
    this.gone.units.push(entry);
    this.interest.hidden.delete(entry);
    for (const buff of unit.buffs) this.dropBuff(buff);
  }

  unitChanged(unit: Unit, what: number): void {
    const place = unit.id % this.byId.length;
    let entry = this.byId[place];
    if (entry?.unit !== unit) entry = this.byId[place] = this.shelves.units.entries.get(unit);
    if (entry === undefined) return;
    this.shelves.units.touch(entry, what);
    if (what & Change.body && this.sight.radius !== undefined) this.interest.unitMoved(entry);
    if (what & (Change.hidden | Change.identity)) this.unsettle(entry);
    if (what & Change.seat) this.personal.respawnsChanged();
  }

  buffChanged(buff: Buff, change: BuffChange): void {
    const { buffs } = this.shelves;
    const known = buffs.entries.get(buff);
    if (change === "removed") {
      if (known) this.tidings.buffRemoved(known);
      return this.dropBuff(buff);
    }
    if (known) return buffs.touch(known, EVERYTHING);
    if (buff.config.visibleTo === "nobody" || buff.owner.id === 0 || buff.owner.gone) return;
    const entry = new BuffEntry(buff, this.entryFor(buff.owner));
    buffs.entries.set(buff, entry);
    this.interest.buffs.add(entry);
  }

  areaChanged(area: Area, change: "added" | "changed" | "removed"): void {
    const { areas } = this.shelves;
    let entry = areas.entries.get(area);
    if (!entry) areas.entries.set(area, (entry = new AreaEntry(area)));
    if (change === "removed" || area.over) {
      if (!entry.over) this.gone.areas.push(entry);
      entry.over = true;
      return;
    }
    areas.touch(entry, EVERYTHING);
    if (change === "added" || entry.anchor !== area.anchor || entry.team !== area.team)
      this.interest.areas.add(entry);
    entry.anchor = area.anchor;
    entry.team = area.team;
  }

  ended({ reason, winner }: Outcome): void {
    this.state.phase = "ended";
    this.state.outcome = reason;
    this.state.winner = winner ?? -1;
  }

  /** A unit's first buffs may be reported before it is. */
  private entryFor(unit: Unit): UnitEntry {
    const { entries } = this.shelves.units;
    let entry = entries.get(unit);
    if (entry) return entry;
    entries.set(unit, (entry = new UnitEntry(unit, this.ledger.patch + 1)));
    this.unsettle(entry);
    return entry;
  }

  private unsettle(entry: UnitEntry): void {
    const { interest } = this;
    interest.units.add(entry);
    if (entry.unit.seat !== null) this.seatsStale = true;
    if (!entry.unit.hidden) return void interest.hidden.delete(entry);
    interest.hidden.add(entry);
    entry.hasHidden = true;
  }

  private dropBuff(buff: Buff): void {
    const entry = this.shelves.buffs.entries.get(buff);
    if (!entry || entry.over) return;
    entry.over = true;
    this.gone.buffs.push(entry);
  }

  private bury(): void {
    const { gone, shelves } = this;
    for (let entry = gone.buffs.pop(); entry; entry = gone.buffs.pop())
      shelves.buffs.remove(entry.buff, entry);
    for (let entry = gone.areas.pop(); entry; entry = gone.areas.pop())
      shelves.areas.remove(entry.area, entry);
    for (let entry = gone.units.pop(); entry; entry = gone.units.pop()) {
      shelves.units.remove(entry.unit, entry);
      this.interest.shifted.add(entry.unit);
    }
  }

  private pollExtras(): void {
    const hasValues = this.battle.pack.registry.values.size > 0;
    const { units } = this.shelves;
    for (const [unit, entry] of units.entries)
      if (hasValues || unit.resources) units.touch(entry, Change.resources);
  }

  private recharge(): void {
    const { recharging, tick } = this.ledger;
    for (const entry of recharging) {
      if (entry.rechargeAt > tick && entry.rechargeAt !== Infinity) continue;
      recharging.delete(entry);
      this.shelves.units.touch(entry, Change.cooldowns);
    }
  }

  private writeSeats(): void {
    const { seats } = this.battle;
    const byPlayer = new Map(seats.map((seat) => [seat.player, seat]));
    this.seatsStale = false;
    for (const seat of seats) {
      const state = this.state.seats[seat.index]!;
      state.name = seat.player === null ? "" : seat.name;
      state.unit = seat.unit.id;
      state.team = seat.team;
    }
    for (const viewer of this.ledger.viewers) {
      viewer.seat = byPlayer.get(viewer.player) ?? null;
      viewer.followed = viewer.seat
        ? null
        : (viewer.followed ?? seats.find(({ present }) => present) ?? seats[0] ?? null);
    }
    this.personal.respawnsChanged();
  }
}
