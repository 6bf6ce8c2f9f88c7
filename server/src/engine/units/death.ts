import type { ResultCode } from "../../../../shared/codes.ts";
import type { Buff } from "../buffs/buff.ts";
import { removeBuff } from "../buffs/lifecycle.ts";
import type { Hit } from "../damage/hit.ts";
import { noteDeath } from "../encounters/part.ts";
import { setRespawn, startRespawn } from "../encounters/respawn.ts";
import { EVENTS } from "../events/built-in.ts";
import { GameEvent } from "../events/event.ts";
import { raise } from "../events/raise.ts";
import { Change } from "../observer.ts";
import { bodyOf } from "./relations.ts";
import { applyTemplateBuffs, clearCorpseLater } from "./roster.ts";
import type { Unit } from "./unit.ts";

/** A death that has happened, and that triggers have yet to hear of. */
export interface Death {
  readonly unit: Unit;
  readonly killer: Unit | null;
  readonly hit: Hit | null;
  /** It counts as its killer's kill: they were on different sides. */
  readonly earned: boolean;
  /** The buffs that go with it. */
  readonly buffs: readonly Buff[];
}

/** A return to life, as things stood at that moment. */
export interface Revival {
  /** Infinity for full. */
  readonly hp: number;
  readonly hpMoved: number;
  /** The buffs that were bound to its last life. */
  readonly bound: readonly Buff[];
}

/** The unit is dead from now on. The rest waits until the outermost cause has finished. */
export function markDead(unit: Unit, killer: Unit | null, hit: Hit | null): void {
  const buffs = unit.buffs.filter(({ config }) => !config.keepOnDeath);
  for (const buff of buffs) buff.doomed = true;
  unit.hp = 0;
  unit.alive = false;
  unit.dying = true;
  unit.life++;
  unit.diminishing.clear();
  unit.revival = null;
  unit.lastEvents = hit ? [hit] : [];
  const earned =
    !!killer && !unit.template.prop && killer.team !== unit.team && killer.homeTeam !== unit.homeTeam;
  unit.battle.deaths.push({ unit, killer, hit, earned, buffs });
  unit.action.die();
  unit.battle.space.reshape(unit);
  unit.changed(Change.hp | Change.control);
  for (const credited of [killer, killer?.summoner]) {
    if (!credited || !earned) continue;
    credited.kills++;
    credited.changed(Change.stats);
  }
}

/** Kills without going through the damage pipeline. */
export function kill(unit: Unit, killer: Unit | null = null): ResultCode {
  if (!bodyOf(unit)?.alive) return "dead";
  markDead(unit, bodyOf(killer), null);
  return "ok";
}

export function settleDeath({ unit, killer, hit, earned, buffs }: Death): void {
  const { battle } = unit;
  if (unit.gone) return;
  const eventFrom = (source: Unit | null): GameEvent => {
    const event = new GameEvent(source, unit);
    if (!hit) return event;
    const { amount, raw, absorbed, overkill } = hit;
    return Object.assign(event.inherit(hit), { amount, raw, absorbed, overkill });
  };
  noteDeath(unit);
  for (const observer of battle.observers) observer.died?.(unit, killer);
  unit.threat.leave();
  unit.mind.reset();

  const died = eventFrom(killer);
  unit.lastEvents.push(died);
  raise(EVENTS.died, died);
  if (earned) raise(EVENTS.killed, died);
  if (earned && killer?.summoner) raise(EVENTS.killed, eventFrom(killer.summoner));

  // A trigger or an `onRemove` may revive it, before the last of these buffs has gone.
  for (const buff of buffs) removeBuff(buff, "death");
  const { revival } = unit;
  unit.dying = battle.deaths.some((other) => other.unit === unit);
  if (!unit.dying) unit.lastEvents = [];
  for (const buff of revival?.bound ?? Array.from(unit.bound)) removeBuff(buff, "sourceGone");
  // If it has died again meanwhile, it is restored once that death is settled too.
  if (revival && !unit.dying) restore(unit, revival);
  else if (unit.seat && !unit.alive) startRespawn(unit.seat);
  else if (unit.summoned && !unit.alive && !unit.gone) clearCorpseLater(unit);
}

/** Brings a dead unit back, with full hp unless told otherwise. */
export function revive(unit: Unit, hp = Infinity, by: Unit | null = null): ResultCode {
  if (unit.alive || unit.gone || Number.isNaN(hp)) return "badTarget";
  unit.alive = true;
  unit.hp = 1;
  unit.battle.space.reshape(unit);
  if (unit.seat) setRespawn(unit.seat, null);
  if (unit.burial) unit.battle.departures.cancel(unit.burial);
  unit.setHp(hp);
  unit.action.reset();
  unit.mind.reset();
  unit.changed(Change.hp | Change.control);
  // While its death is being settled its old buffs are still on, so its template's have to wait.
  const revival = { hp, hpMoved: unit.hpMoved, bound: Array.from(unit.bound) };
  if (unit.dying) unit.revival = revival;
  else restore(unit, revival);
  raise(EVENTS.revived, new GameEvent(bodyOf(by), unit));
  return "ok";
}

/** The buffs that go and come may hurt or heal it, but what they do to `maxHp` must not scale the hp it was given. */
function restore(unit: Unit, { hp, hpMoved }: Revival): void {
  applyTemplateBuffs(unit);
  unit.setHp(Math.max(1, Math.min(hp, unit.maxHp)) + unit.hpMoved - hpMoved);
}
