// The same engine and encounter, synced the way the Colyseus tutorials teach: `number` fields, string ids,
// remaining time counted down in the schema, a broadcast for each hit, an input message each tick, and the
// room's own timers.

import { schema, t, type MapSchema, type SchemaType } from "@colyseus/schema";
import type { Area, Buff, Hit, Unit } from "../../../server/src/engine/index.ts";
import { EngineRoom, tickRate, type Terms } from "./engine-room.ts";
import { TickWatch } from "./tick-watch.ts";

const PlainBuff = schema(
  { id: t.string(), source: t.string(), stacks: t.number(), remaining: t.number() },
  "PlainBuff",
);
const PlainUnit = schema(
  {
    name: t.string(),
    player: t.string(),
    team: t.number(),
    x: t.number(),
    y: t.number(),
    z: t.number(),
    facing: t.number(),
    hp: t.number(),
    maxHp: t.number(),
    mana: t.number(),
    shield: t.number(),
    clip: t.string(),
    pose: t.number(),
    buffs: t.map(PlainBuff),
    cooldowns: t.map("number"),
  },
  "PlainUnit",
);
const PlainArea = schema(
  {
    kind: t.string(),
    x: t.number(),
    y: t.number(),
    facing: t.number(),
    reach: t.number(),
    remaining: t.number(),
  },
  "PlainArea",
);
const PlainState = schema({ units: t.map(PlainUnit), areas: t.map(PlainArea) }, "PlainState");
export type PlainState = SchemaType<typeof PlainState>;

/** Makes `map` hold one entry for each of `things`. */
function sync<Thing extends { id: number }, State>(
  map: MapSchema<State>,
  things: readonly Thing[],
  create: () => State,
  copy: (thing: Thing, state: State) => void,
): void {
  for (const thing of things) {
    const key = String(thing.id);
    let state = map.get(key);
    if (!state) map.set(key, (state = create()));
    copy(thing, state);
  }
  if (map.size === things.length) return;
  for (const key of Array.from(map.keys())) if (!things.some(({ id }) => String(id) === key)) map.delete(key);
}

export class PlainRoom extends EngineRoom<PlainState> {
  override state = new PlainState();

  override onCreate(terms: Terms): void {
    super.onCreate(terms);
    this.battle.watch({ hit: (hit) => this.announce(hit) });
    const watch = new TickWatch(tickRate);
    this.patchRate = 1000 / tickRate;
    this.setTimestep(() => {
      watch.ticked();
      this.update();
    }, 1000 / tickRate);
  }

  private update(): void {
    const { battle, state } = this;
    this.step();
    sync(state.units, battle.units, () => new PlainUnit(), this.copyUnit);
    sync(state.areas, battle.areas.list, () => new PlainArea(), this.copyArea);
  }

  private secondsUntil(tick: number): number {
    return tick === Infinity ? -1 : Math.max(0, tick - this.battle.tick) / tickRate;
  }

  private readonly copyUnit = (unit: Unit, state: SchemaType<typeof PlainUnit>): void => {
    state.name = unit.name;
    state.player = unit.seat?.player ?? "";
    state.team = unit.team;
    state.x = unit.body.x;
    state.y = unit.body.y;
    state.z = unit.body.z;
    state.facing = unit.body.facing;
    state.hp = unit.hp;
    state.maxHp = unit.maxHp;
    state.mana = unit.mana;
    state.shield = unit.shield;
    state.clip = unit.action.clip?.id ?? "";
    state.pose = unit.action.pose;
    sync(state.buffs, unit.buffs, () => new PlainBuff(), this.copyBuff);
    if (!unit.seat) return;
    for (const skill of unit.skills)
      state.cooldowns.set(skill.id, this.secondsUntil(unit.cooldowns.of(skill).readyAt));
  };

  private readonly copyBuff = (buff: Buff, state: SchemaType<typeof PlainBuff>): void => {
    state.id = buff.config.id;
    state.source = String(buff.source?.id ?? "");
    state.stacks = buff.stacks;
    state.remaining = this.secondsUntil(buff.endsAt);
  };

  private readonly copyArea = (area: Area, state: SchemaType<typeof PlainArea>): void => {
    state.kind = area.kind;
    state.x = area.x;
    state.y = area.y;
    state.facing = area.facing;
    state.reach = area.reach;
    state.remaining = this.secondsUntil(area.endsAt);
  };

  private announce({ kind, source, target, amount, crit }: Hit): void {
    this.broadcast(kind, { source: String(source?.id ?? ""), target: String(target.id), amount, crit });
  }
}
