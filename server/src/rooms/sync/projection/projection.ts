import type { StateView } from "@colyseus/schema";
import type { BuffChange } from "../../../../../shared/codes.ts";
import {
  BattleState,
  encodeEvent,
  PROTOCOL_VERSION,
  SeatState,
  type Secrets,
  type WireEvent,
} from "../../../../../shared/wire/index.ts";
import {
  canSee,
  Change,
  type Announcement,
  type Area,
  type Battle,
  type Buff,
  type Hit,
  type Observer,
  type Outcome,
  type Seat,
  type SkillConfig,
  type Unit,
} from "../../../engine/index.ts";
import { hitAsSeen, seesBuff } from "./copy.ts";
import { hasUnreportedExtras } from "./extras.ts";
import { Layer } from "./layer.ts";
import { ModeMirror } from "./mode-mirror.ts";
import { hears, News } from "./news.ts";
import { SeatLayer } from "./seat-layer.ts";
import { SEAT_TEXTS, type SeatText } from "./seat-texts.ts";
import { writeText } from "./text.ts";
import { EVERYTHING } from "./unit-mirror.ts";

const pack = (event: WireEvent | null): string => (event === null ? "" : encodeEvent(event));

/**
 * Keeps a `BattleState` in step with a battle. It notes what the engine reports, and `flush` writes just
 * that, so a tick costs what changed in it. It knows nothing of rooms, sockets or time.
 */
export class Projection implements Observer {
  readonly state: BattleState;
  /** The views with something to send. Whoever encodes them clears this. */
  readonly changedViews = new Set<StateView>();
  private readonly battle: Battle;
  private readonly unwatch: (() => void)[] = [];
  private readonly now: { tick: number; tickRate: number };
  private readonly open: Layer;
  /** The seats that players have held, from the battle's first secret or their own first text on. */
  private readonly seatLayers: SeatLayer[] = [];
  private hasSecrets = false;
  private readonly seatTexts: readonly SeatText[];
  private readonly pollsExtras: boolean;
  private readonly mode: ModeMirror | null;
  private readonly news = new News();
  /** Units that may belong in other layers now. */
  private readonly unsettled = new Set<Unit>();
  /** Who sees these depends on distance, so they are checked on every tick. */
  private readonly hidden = new Set<Unit>();
  /** What has changed, and whether it still exists. */
  private readonly buffs = new Map<Buff, boolean>();
  private readonly areas = new Map<Area, boolean>();
  /** The public events since the last flush, and whether the state holds any. */
  private events = "";
  private showsEvents = false;

  constructor(battle: Battle, state: BattleState = new BattleState()) {
    this.battle = battle;
    this.state = state;
    this.open = new Layer(state);
    this.seatTexts = SEAT_TEXTS.filter((text) => text.needed(battle.extended));
    this.pollsExtras = hasUnreportedExtras(battle.pack);
    this.mode = ModeMirror.isNeeded(battle) ? new ModeMirror(battle, state) : null;
    this.now = { tick: battle.tick, tickRate: battle.pack.settings.tickRate };
    state.protocol = PROTOCOL_VERSION;
    state.tickRate = this.now.tickRate;
    state.encounter = battle.encounter?.id ?? "";
    state.phase = "running";
    for (const seat of battle.seats) state.seats.push(new SeatState({ team: seat.team }));
    for (const unit of battle.units) this.spawned(unit);
    for (const unit of battle.units) for (const buff of unit.buffs) this.buffChanged(buff, "added");
    for (const area of battle.areas.list) this.areaChanged(area, "added");
    if (battle.outcome) this.ended(battle.outcome);
    for (const observer of [this, this.mode]) if (observer) this.unwatch.push(battle.watch(observer));
    this.flush();
  }

  viewOf(seat: number): StateView | undefined {
    return this.layerOf(seat)?.view;
  }

  secretsOf(seat: number): Secrets | null {
    return this.layerOf(seat)?.secrets ?? null;
  }

  /** Brings the state up to date. Call it once before each patch. */
  flush(): void {
    const { state, now, open, seatLayers } = this;
    state.tick = now.tick = this.battle.tick;
    if (this.unsettled.size > 0) this.writeSeats();
    if (this.pollsExtras) this.pollExtras();
    this.mode?.flush();
    this.place(open);
    open.finish(now);
    for (let index = 0; index < this.seatTexts.length; index++) this.writeSeatText(this.seatTexts[index]!);
    for (let index = 0; index < seatLayers.length; index++) this.flushSecrets(seatLayers[index]!);
    if (this.unsettled.size > 0) this.unsettled.clear();
    if (this.buffs.size > 0) this.buffs.clear();
    if (this.areas.size > 0) this.areas.clear();
    // Emptied first, or the same events as last tick's would not count as a change.
    if (this.showsEvents) state.events = "";
    this.showsEvents = this.events !== "";
    if (this.showsEvents) state.events = this.events;
    this.events = "";
    if (state.news) state.news = "";
    if (!this.news.empty) writeText(state, "news", this.news.take());
  }

  /** Call it after a patch, so that a client who joins before the next is not told of old events. */
  clearEvents(): void {
    if (this.showsEvents) this.state.events = "";
    this.showsEvents = false;
    if (this.state.news) this.state.news = "";
    for (let index = 0; index < this.seatLayers.length; index++) this.seatLayers[index]!.clearEvents();
  }

  dispose(): void {
    for (const unwatch of this.unwatch) unwatch();
    for (const layer of this.seatLayers) layer.view?.dispose();
  }

  spawned(unit: Unit): void {
    this.unsettle(unit);
  }

  despawned(unit: Unit): void {
    this.unsettled.add(unit);
    this.hidden.delete(unit);
  }

  unitChanged(unit: Unit, what: number): void {
    this.open.unitChanged(unit, what);
    if (what & (Change.hidden | Change.identity)) this.unsettle(unit);
    if (!this.hasSecrets || !unit.hidden) return;
    // One that shows and hides again within a tick stays in its layers, which missed what came between.
    for (const layer of this.seatLayers) layer.unitChanged(unit, what & Change.hidden ? EVERYTHING : what);
  }

  buffChanged(buff: Buff, change: BuffChange): void {
    this.buffs.set(buff, change !== "removed");
    if (change === "added" && buff.config.visibleTo !== "nobody" && !seesBuff(null, buff)) this.keepSecrets();
    if (change !== "removed") return;
    const event = { type: "buffRemoved", id: buff.id, reason: buff.reason ?? "removed" } as const;
    const shown = this.open.hasBuff(buff);
    this.tell(shown ? event : null, !shown, (layer) => (layer.hasBuff(buff) ? event : null));
  }

  areaChanged(area: Area, change: "added" | "changed" | "removed"): void {
    this.areas.set(area, change !== "removed");
  }

  hit(hit: Hit): void {
    const secret = hit.target.hidden || (hit.buff !== null && !seesBuff(null, hit.buff));
    this.tell(hitAsSeen(null, hit), secret, (layer) => hitAsSeen(layer.viewer, hit));
  }

  died(unit: Unit, killer: Unit | null): void {
    const event = { type: "death", source: killer?.id ?? 0, target: unit.id } as const;
    this.tell(unit.hidden ? null : event, unit.hidden, (layer) =>
      canSee(layer.viewer, unit) ? event : null,
    );
  }

  cast(unit: Unit, skill: SkillConfig, target: Unit | null): void {
    const seenBy = (viewer: Unit | null): WireEvent | null => {
      if (!canSee(viewer, unit)) return null;
      const aimedAt = target !== null && canSee(viewer, target) ? target.id : 0;
      return { type: "cast", source: unit.id, target: aimedAt, skill: skill.index };
    };
    this.tell(seenBy(null), unit.hidden || target?.hidden === true, (layer) => seenBy(layer.viewer));
  }

  announced(announcement: Announcement): void {
    const isPublic = hears(null, announcement);
    for (const seat of this.battle.seats) {
      if (seat.player === null || !hears(seat.unit, announcement)) continue;
      const layer = this.layerOf(seat.index) ?? (isPublic ? undefined : this.addLayer(seat));
      if (!layer || (isPublic && layer.news.empty)) continue;
      layer.news.follow(this.news);
      layer.news.add(announcement);
    }
    if (isPublic) this.news.add(announcement);
  }

  ended({ reason, winner }: Outcome): void {
    this.state.phase = "ended";
    this.state.outcome = reason;
    this.state.winner = winner ?? -1;
  }

  /** Adds an event. Seats are asked for their own version only if it is `secret`. */
  private tell(event: WireEvent | null, secret: boolean, seenIn: (layer: Layer) => WireEvent | null): void {
    const text = pack(event);
    for (const layer of this.seatLayers) {
      const own = secret ? pack(seenIn(layer)) : text;
      if (layer.events !== "") layer.events += own;
      else if (own !== text) layer.events = this.events + own;
    }
    this.events += text;
  }

  private unsettle(unit: Unit): void {
    this.unsettled.add(unit);
    if (unit.hidden && !unit.gone) this.hidden.add(unit);
    else this.hidden.delete(unit);
    if (unit.hidden || this.hasSecrets) this.keepSecrets();
  }

  private keepSecrets(): void {
    this.hasSecrets = true;
    for (const seat of this.battle.seats) {
      if (seat.player !== null && !this.layerOf(seat.index)) this.addLayer(seat);
    }
  }

  private pollExtras(): void {
    const hasValues = this.battle.pack.registry.values.size > 0;
    for (const unit of this.battle.units)
      if (hasValues || unit.resources) this.unitChanged(unit, Change.resources);
  }

  private writeSeatText({ field, read }: SeatText): void {
    for (const seat of this.battle.seats) {
      const text = seat.player === null ? "" : read(seat.unit);
      const layer = this.layerOf(seat.index) ?? (text === "" ? undefined : this.addLayer(seat));
      layer?.show(field, text);
    }
  }

  private addLayer(seat: Seat): SeatLayer {
    const layer = new SeatLayer(seat);
    this.seatLayers.push(layer);
    return layer;
  }

  private layerOf(seat: number): SeatLayer | undefined {
    return this.seatLayers.find((layer) => layer.seat.index === seat);
  }

  private writeSeats(): void {
    for (const seat of this.battle.seats) {
      const state = this.state.seats[seat.index]!;
      state.name = seat.player === null ? "" : seat.name;
      state.unit = seat.unit.id;
    }
  }

  private place(layer: Layer): void {
    if (this.buffs.size > 0) this.buffs.forEach((live, buff) => layer.placeBuff(buff, live));
    if (this.areas.size > 0) this.areas.forEach((live, area) => layer.placeArea(area, live, this.now.tick));
    if (this.unsettled.size > 0) for (const unit of this.unsettled) this.placeWhole(layer, unit);
  }

  private placeWhole(layer: Layer, unit: Unit): void {
    layer.placeUnit(unit);
    for (const buff of unit.buffs) layer.placeBuff(buff, !unit.gone);
    for (const area of this.battle.areas.list) {
      if (area.anchor === unit) layer.placeArea(area, true, this.now.tick);
    }
  }

  private flushSecrets(layer: SeatLayer): void {
    if (layer.refocus()) for (const unit of this.battle.units) this.placeWhole(layer, unit);
    this.place(layer);
    for (const unit of this.hidden) if (layer.placeUnit(unit)) this.placeWhole(layer, unit);
    layer.finish(this.now);
    const view = layer.publish(this.state);
    if (view) this.changedViews.add(view);
  }
}
