// The same engine and encounter, synced as an expert would with stock Colyseus: only what the engine says has changed,
// end ticks for countdowns, small integers, hits in the patch, input on change, and one timer for the tick and the patch.

import { schema, t, type SchemaType } from "@colyseus/schema";
import { toWire } from "../../../shared/motion/index.ts";
import { Change, type Area, type Buff, type Hit, type Unit } from "../../../server/src/engine/index.ts";
import { EngineRoom, tickRate, type Terms } from "./engine-room.ts";
import { TickWatch } from "./tick-watch.ts";

const TunedBuff = schema(
  { buff: t.uint16(), owner: t.uint16(), source: t.uint16(), stacks: t.uint8(), endsAt: t.uint32() },
  "TunedBuff",
);
const TunedUnit = schema(
  {
    name: t.string(),
    player: t.string(),
    team: t.uint8(),
    x: t.int16(),
    y: t.int16(),
    z: t.int16(),
    facing: t.uint8(),
    hp: t.number(),
    maxHp: t.number(),
    mana: t.uint16(),
    shield: t.uint16(),
    clip: t.uint8(),
    pose: t.uint8(),
    readyAt: t.map("uint32"),
  },
  "TunedUnit",
);
const TunedArea = schema(
  { kind: t.string(), x: t.int16(), y: t.int16(), facing: t.uint8(), reach: t.uint16(), endsAt: t.uint32() },
  "TunedArea",
);
const TunedState = schema(
  {
    tick: t.number(),
    hits: t.string(),
    units: t.map(TunedUnit),
    buffs: t.map(TunedBuff),
    areas: t.map(TunedArea),
  },
  "TunedState",
);
export type TunedState = SchemaType<typeof TunedState>;

const endOf = (tick: number): number => (tick === Infinity ? 0 : tick);

export class TunedRoom extends EngineRoom<TunedState> {
  override state = new TunedState();
  private readonly changed = new Map<Unit, number>();
  private hits = "";

  override onCreate(terms: Terms): void {
    super.onCreate(terms);
    const { battle, state, changed } = this;
    const touch = (unit: Unit, what = ~0): void => void changed.set(unit, (changed.get(unit) ?? 0) | what);
    battle.watch({
      spawned: touch,
      unitChanged: touch,
      despawned: (unit) => void (changed.delete(unit), state.units.delete(String(unit.id))),
      buffChanged: (buff, change) => this.copyBuff(buff, change === "removed"),
      areaChanged: (area, change) => this.copyArea(area, change === "removed"),
      hit: (hit) => this.note(hit),
    });
    for (const unit of battle.units) {
      touch(unit);
      for (const buff of unit.buffs) this.copyBuff(buff, false);
    }
    const watch = new TickWatch(tickRate);
    this.setTimestep(() => {
      watch.ticked();
      this.update();
    }, 1000 / tickRate);
    this.patchRate = null;
  }

  private update(): void {
    const { battle, state, changed } = this;
    this.step();
    for (const [unit, what] of changed) this.copyUnit(unit, what);
    changed.clear();
    state.tick = battle.tick;
    state.hits = this.hits;
    this.hits = "";
    this.broadcastPatch();
  }

  private copyUnit(unit: Unit, what: number): void {
    const key = String(unit.id);
    let state = this.state.units.get(key);
    if (!state) this.state.units.set(key, (state = new TunedUnit()));
    if (what & (Change.body | Change.clip)) {
      state.x = toWire(unit.body.x);
      state.y = toWire(unit.body.y);
      state.z = toWire(unit.body.z);
      state.facing = unit.body.facing;
      state.clip = unit.action.clip?.index ?? 0;
    }
    if (what & ~(Change.body | Change.clip)) {
      state.name = unit.name;
      state.player = unit.seat?.player ?? "";
      state.team = unit.team;
      state.hp = unit.hp;
      state.maxHp = unit.maxHp;
      state.mana = Math.floor(unit.mana);
      state.shield = Math.round(unit.shield);
      state.pose = unit.action.pose;
    }
    if (what & Change.cooldowns && unit.seat)
      for (const skill of unit.skills) state.readyAt.set(skill.id, unit.cooldowns.of(skill).readyAt);
  }

  private copyBuff(buff: Buff, removed: boolean): void {
    const key = buff.id.toString(36);
    let state = this.state.buffs.get(key);
    if (removed) return void (state && this.state.buffs.delete(key));
    if (!state) this.state.buffs.set(key, (state = new TunedBuff()));
    state.buff = buff.config.index;
    state.owner = buff.owner.id;
    state.source = buff.source?.id ?? 0;
    state.stacks = buff.stacks;
    state.endsAt = endOf(buff.endsAt);
  }

  private copyArea(area: Area, removed: boolean): void {
    const key = area.id.toString(36);
    let state = this.state.areas.get(key);
    if (removed) return void (state && this.state.areas.delete(key));
    if (!state) this.state.areas.set(key, (state = new TunedArea()));
    state.kind = area.kind;
    state.x = toWire(area.x);
    state.y = toWire(area.y);
    state.facing = area.facing;
    state.reach = toWire(area.reach);
    state.endsAt = endOf(area.endsAt);
  }

  private note({ kind, source, target, amount, crit }: Hit): void {
    this.hits += `${kind[0]}${source?.id ?? ""},${target.id},${amount}${crit ? "!" : ""}`;
  }
}
