// The view room's sync: a stock `StateView` for each client, and Colyseus's own serializer. It is written as well as
// stock parts allow, and is given Fray's own savings: it writes only what the engine reports, sends courses and end
// ticks, packs events into the patch, and asks who is near as seldom as Fray does.
import { ClientState, SchemaSerializer, type Client } from "@colyseus/core";
import { Encoder, schema, StateView, t, type SchemaType } from "@colyseus/schema";
import {
  Change,
  varsOf,
  type Area,
  type Battle,
  type Buff,
  type Hit,
  type Observer,
  type SkillConfig,
  type Unit,
} from "../../../server/src/engine/index.ts";
import { isWithin, withMargin } from "../../../server/src/rooms/sync/interest/cells.ts";
import { Reckoner } from "../../../server/src/rooms/sync/projection/reckoner.ts";
import { hitEvent } from "../../../server/src/rooms/sync/projection/tidings.ts";
import { toWire } from "../../../shared/motion/index.ts";
import {
  AreaState,
  BuffState,
  encodeEvent,
  SkillState,
  UnitState,
  type WireEvent,
} from "../../../shared/wire/index.ts";

const LOOK_EVERY = 8;
const VARS_EVERY = 6;

const ViewUnit = UnitState.extend(
  { buffs: t.map(BuffState), events: t.string().default(""), ack: t.number().default(0) },
  "ViewUnit",
);
type ViewUnit = SchemaType<typeof ViewUnit>;
const ViewState = schema(
  { tick: t.number(), vars: t.string(), units: t.map(ViewUnit).view(), areas: t.map(AreaState).view() },
  "ViewState",
);

interface Copy {
  readonly unit: Unit;
  readonly state: ViewUnit;
  readonly course: Reckoner;
  changes: number;
  events: string;
}

interface Eyes {
  readonly view: StateView;
  readonly units: Set<Copy>;
  readonly areas: Set<Area>;
}

export class ViewSync implements Observer {
  bytes = 0;
  private readonly battle: Battle;
  private readonly radius: number;
  private readonly state = new ViewState();
  private readonly serializer = new SchemaSerializer();
  private readonly clients: Client[];
  private readonly eyes: Eyes[];
  private readonly copies = new Map<Unit, Copy>();
  private readonly areas = new Map<Area, AreaState>();
  private readonly dirty = new Set<Copy>();

  private varsStale = true;

  constructor(battle: Battle) {
    Encoder.BUFFER_SIZE = 4 * 1024 * 1024;
    this.battle = battle;
    this.radius = battle.encounter!.view.radius!;
    this.serializer.reset(this.state);
    this.eyes = battle.seats.map(() => ({ view: new StateView(), units: new Set(), areas: new Set() }));
    const raw = ({ length }: Uint8Array): number => (this.bytes += length + (length < 126 ? 2 : 4));
    this.clients = this.eyes.map(
      ({ view }) => ({ state: ClientState.JOINED, view, raw }) as unknown as Client,
    );
    for (const unit of battle.units) this.spawned(unit);
    for (const unit of battle.units) for (const buff of unit.buffs) this.buffChanged(buff, "added");
    battle.watch(this);
  }

  acknowledge(seat: number, seq: number): void {
    this.copyOf(this.battle.seats[seat]!.unit).state.ack = seq;
  }

  flush(): void {
    const { battle, state } = this;
    state.tick = battle.tick;
    if (this.varsStale && battle.tick % VARS_EVERY === 0) {
      state.vars = JSON.stringify(varsOf(battle));
      this.varsStale = false;
    }
    for (const copy of this.dirty) this.write(copy);
    for (let seat = battle.tick % LOOK_EVERY; seat < this.eyes.length; seat += LOOK_EVERY) this.look(seat);
    this.serializer.applyPatches(this.clients);
  }

  varsChanged(): void {
    this.varsStale = true;
  }

  spawned(unit: Unit): void {
    this.unitChanged(unit, -1);
  }

  despawned(unit: Unit): void {
    const copy = this.copyOf(unit);
    this.state.units.delete(String(unit.id));
    this.copies.delete(unit);
    this.dirty.delete(copy);
  }

  unitChanged(unit: Unit, what: number): void {
    if (unit.gone) return;
    const copy = this.copyOf(unit);
    if (copy.changes === 0) this.dirty.add(copy);
    copy.changes |= what;
  }

  buffChanged(buff: Buff, change: string): void {
    if (buff.owner.id === 0 || buff.owner.gone || buff.config.visibleTo === "nobody") return;
    const { buffs } = this.copyOf(buff.owner).state;
    const key = String(buff.id);
    if (change === "removed") return void buffs.delete(key);
    const { id, config, source, stacks, endsAt, duration } = buff;
    const timed = endsAt === Infinity ? {} : { endsAt, duration };
    const values = { id, buff: config.index, source: source?.id ?? 0, stacks, ...timed };
    if (buffs.has(key)) buffs.get(key)!.assign(values);
    else buffs.set(key, new BuffState(values));
  }

  areaChanged(area: Area, change: string): void {
    const { id, kind, look, team, facing, startedAt } = area;
    if (change === "removed") return void (this.areas.delete(area) && this.state.areas.delete(String(id)));
    const state =
      this.areas.get(area) ?? new AreaState({ id, kind, look, team, startedAt, source: area.source.id });
    const [x, y, vx, vy, reach] = [area.x, area.y, area.vx, area.vy, area.reach].map(toWire);
    state.assign({ x, y, vx, vy, reach, facing, movedAt: this.battle.tick });
    if (change !== "added") return;
    this.areas.set(area, state);
    this.state.areas.set(String(id), state);
    // A shot is over too soon to wait for the next look.
    this.eyes.forEach((eyes, seat) => this.showIfNear(eyes, this.battle.seats[seat]!.unit, area));
  }

  hit(hit: Hit): void {
    this.tell(hit.target, hitEvent(hit, true, true));
  }

  died(unit: Unit, killer: Unit | null): void {
    this.tell(unit, { type: "death", source: killer?.id ?? 0, target: unit.id });
  }

  cast(unit: Unit, skill: SkillConfig, target: Unit | null): void {
    this.tell(unit, { type: "cast", source: unit.id, target: target?.id ?? 0, skill: skill.index });
  }

  private tell(unit: Unit, event: WireEvent): void {
    if (unit.gone) return;
    this.copyOf(unit).events += encodeEvent(event);
    this.unitChanged(unit, Change.hp);
  }

  private copyOf(unit: Unit): Copy {
    let copy = this.copies.get(unit);
    if (copy) return copy;
    const state = new ViewUnit({
      id: unit.id,
      name: unit.name,
      template: unit.template.index,
      team: unit.team,
    });
    this.copies.set(unit, (copy = { unit, state, course: new Reckoner(), changes: 0, events: "" }));
    this.state.units.set(String(unit.id), state);
    return copy;
  }

  private write(copy: Copy): void {
    const { unit, state, course, changes, events } = copy;
    const { body, action } = unit;
    const { tick, pack, encounter } = this.battle;
    if (changes & Change.hp) state.hp = unit.hp;
    if (changes & Change.mana) state.mana = Math.floor(unit.mana);
    if (changes & Change.stats) state.maxHp = unit.maxHp;
    if (changes & Change.control) state.flags = Number(unit.alive) | (Number(unit.can("move")) << 1);
    if (changes & Change.pose) state.pose = action.pose >>> 0;
    if (changes & Change.clip) state.assign({ clip: action.clip?.index ?? 0, clipStart: action.clipStart });
    if (changes & Change.cooldowns && unit.seat)
      for (const skill of unit.skills) {
        const { charges, readyAt } = unit.cooldowns.of(skill);
        if (!state.skills.has(skill.id)) state.skills.set(skill.id, new SkillState({ skill: skill.index }));
        state.skills.get(skill.id)!.assign({ charges, readyAt });
      }
    if (events !== "") state.events = events;
    copy.events = "";
    const slack = unit.seat?.present ? 0 : toWire(encounter!.view.precision);
    const now = { tick, tickRate: pack.settings.tickRate, elapsed: 1 };
    if (changes & Change.body && course.follow(body, action, slack, now)) {
      const { x, y, vx, vy, movedAt } = course;
      state.assign({ x, y, vx, vy, movedAt, facing: body.facing });
    }
    copy.changes = course.moving ? Change.body : 0;
    if (copy.changes === 0) this.dirty.delete(copy);
  }

  private look(seat: number): void {
    const eyes = this.eyes[seat]!;
    const { unit: me } = this.battle.seats[seat]!;
    const { view, units, areas } = eyes;
    const edge = withMargin(this.radius);
    for (const copy of units) {
      if (!copy.unit.gone && isWithin(me.body, copy.unit.body, edge)) continue;
      units.delete(copy);
      if (!copy.unit.gone) view.remove(copy.state);
    }
    this.battle.space.count(me.body.x, me.body.y, this.radius, (unit) => {
      const copy = this.copyOf(unit);
      if (units.has(copy)) return false;
      units.add(copy);
      view.add(copy.state);
      return true;
    });
    for (const area of areas) {
      if (!area.over && isWithin(me.body, area, edge + area.reach)) continue;
      areas.delete(area);
      if (!area.over) view.remove(this.areas.get(area)!);
    }
    for (const area of this.areas.keys()) this.showIfNear(eyes, me, area);
  }

  private showIfNear({ view, areas }: Eyes, me: Unit, area: Area): void {
    if (!isWithin(me.body, area, this.radius + area.reach) || areas.has(area)) return;
    areas.add(area);
    view.add(this.areas.get(area)!);
  }
}
