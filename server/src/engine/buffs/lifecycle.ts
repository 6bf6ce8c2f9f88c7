import type { BuffChange, RemovalReason } from "../../../../shared/codes.ts";
import { LiveEffect } from "../effects/live-effect.ts";
import { EVENTS } from "../events/built-in.ts";
import { GameEvent, type EventType } from "../events/event.ts";
import { isHeard, raise } from "../events/raise.ts";
import type { Steps } from "../steps/step.ts";
import { Timer } from "../support/schedule.ts";
import type { Unit } from "../units/unit.ts";
import type { Buff } from "./buff.ts";

/** Makes a pending instance active. */
export function activate(buff: Buff): void {
  const { config, owner } = buff;
  const { battle } = owner;
  buff.state = "active";
  if (!config.gear) {
    buff.id = battle.nextBuffId();
    owner.carry(buff);
  }
  if (config.endsWithSource) buff.source?.bound.add(buff);
  retime(buff);
  buff.effects = config.effects.map((effect) => LiveEffect.begin(effect, buff));
  owner.holdPools();
  if (config.exclusive === null) setAttached(buff, true);
  else rank(owner, config.exclusive);
  owner.releasePools();
  announce(buff, "added");
  runOnce(buff, config.onAdd);
  tell(EVENTS.buffAdded, buff);
}

/** Ends an instance. Only the first call does anything. A `quiet` end runs no step and raises no event. */
export function removeBuff(
  buff: Buff,
  reason: RemovalReason = "removed",
  quiet = reason === "despawned" || reason === "battleEnd",
): void {
  if (buff.state !== "active") return;
  const { config, owner } = buff;
  buff.state = "removing";
  buff.reason = reason;
  if (buff.expiry) owner.battle.expiries.cancel(buff.expiry);
  if (!config.gear) owner.drop(buff);
  if (config.endsWithSource) buff.source?.bound.delete(buff);
  if (config.diminishing !== null) owner.diminishing.ended(config.diminishing);
  owner.holdPools();
  // The next in line goes on first, so that no stat dips in between.
  if (config.exclusive !== null) rank(owner, config.exclusive);
  setAttached(buff, false);
  owner.releasePools();
  announce(buff, "removed");
  if (!quiet) {
    runOnce(buff, config.onRemove);
    tell(EVENTS.buffRemoved, buff);
  }
  buff.state = "removed";
}

/** Follows a change to an active instance's stacks or time, which had `stacksBefore`. */
export function changed(buff: Buff, stacksBefore: number): void {
  retime(buff);
  updateEffects(buff);
  announce(buff, buff.stacks === stacksBefore ? "refreshed" : "restacked");
}

export function updateEffects(buff: Buff): void {
  const { config, owner } = buff;
  owner.holdPools();
  if (buff.attached) for (const effect of buff.effects) effect.update();
  if (config.exclusive !== null) rank(owner, config.exclusive);
  owner.releasePools();
}

/** Takes off the stacks whose time is up, and with the last of them the buff. */
export function expire(buff: Buff): void {
  const { tick } = buff.owner.battle;
  const left = buff.layers.filter((layer) => layer.endsAt > tick);
  if (left.length === buff.layers.length) return;
  if (left.length === 0) return removeBuff(buff, "expired");
  const stacksBefore = buff.stacks;
  buff.layers = left;
  buff.stacks = left.length;
  changed(buff, stacksBefore);
}

/** Switches an active instance's effects off or on, keeping their state. */
export function switchEffects(buff: Buff, on: boolean): void {
  if (buff.state !== "active") return;
  buff.owner.holdPools();
  setAttached(buff, on);
  buff.owner.releasePools();
}

function retime(buff: Buff): void {
  const { battle } = buff.owner;
  let first = Infinity;
  let last = 0;
  for (const { endsAt } of buff.layers) {
    first = Math.min(first, endsAt);
    last = Math.max(last, endsAt);
  }
  if (last > buff.endsAt || buff.endsAt === Infinity) buff.duration = last - battle.tick;
  buff.endsAt = last;
  if (first !== Infinity) buff.expiry ??= new Timer(buff.id, buff);
  if (buff.expiry) battle.expiries.set(buff.expiry, first);
}

function setAttached(buff: Buff, attached: boolean): void {
  if (buff.attached === attached) return;
  buff.attached = attached;
  for (const effect of buff.effects) {
    if (attached) effect.attach();
    else effect.detach();
  }
}

/** Of a unit's buffs in one exclusive group, gives only the highest, then newest, its effects. */
function rank(owner: Unit, group: string): void {
  const members = owner.buffs.filter(({ config }) => config.exclusive === group);
  if (members.length === 0) return;
  const priorityOf = ({ config, context }: Buff): number => config.priority(context) || 0;
  const top = members.reduce((best, buff) => (priorityOf(buff) >= priorityOf(best) ? buff : best));
  setAttached(top, true);
  for (const buff of members) if (buff !== top) setAttached(buff, false);
}

function announce(buff: Buff, change: BuffChange): void {
  if (buff.config.gear) return;
  const { battle, watchers } = buff.owner;
  battle.budget.chargeEvent();
  for (const observer of battle.observers) observer.buffChanged?.(buff, change);
  battle.watchers.wake(watchers.items);
}

function runOnce(buff: Buff, steps: Steps | null): void {
  if (steps) buff.owner.battle.cascade.run(buff.config.id, steps, buff.context);
}

function tell(type: EventType, buff: Buff): void {
  if (buff.config.gear || !isHeard(type, buff.owner)) return;
  const event = new GameEvent(buff.source, buff.owner);
  event.buff = buff;
  event.origin = buff.origin;
  event.tags = buff.config.tags;
  event.unheardBy = buff;
  raise(type, event);
}
