import { COST } from "../budget.ts";
import type { Context } from "../context.ts";
import { noteHit } from "../encounters/part.ts";
import { EVENTS } from "../events/built-in.ts";
import { raise } from "../events/raise.ts";
import { onHitLanded } from "../graphs/index.ts";
import { mergeOrdered } from "../support/ordered-list.ts";
import { markDead } from "../units/death.ts";
import { bodyOf } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { Hit, type Handler, type Skip } from "./hit.ts";
import type { Formula } from "../formulas/fields.ts";
import type { SchoolConfig } from "./schools.ts";

export interface HitOptions {
  source?: Unit | null;
  /** The steps that give it. Their actor is its source, and it records their buff, origin and tags. */
  from?: Context;
  /** What gave the amount, for `why`. */
  formula?: Formula;
}

export interface DamageOptions extends HitOptions {
  /** `physical` by default. */
  school?: SchoolConfig;
  /** Added to those of `from`. */
  tags?: readonly string[];
  skip?: readonly Skip[];
}

const SKIPPED_BY_PULSES: readonly Skip[] = ["crit", "dodge", "block"];

/** Where a shared hit joins the pipeline: the attacker's bonuses are already in it. */
const SHARED_FROM_ORDER = 100;

/** Sends damage through the pipeline. Gives null, and does nothing, for a dead target or a NaN amount. */
export function dealDamage(target: Unit, amount: number, options: DamageOptions = {}): Hit | null {
  const hit = begin("damage", target, amount, options);
  if (!hit) return null;
  hit.school = options.school ?? target.battle.pack.schools.list[0]!;
  if (options.tags?.length) hit.tags = [...hit.tags, ...options.tags];
  if (options.skip ?? hit.periodic) hit.skip = options.skip ?? SKIPPED_BY_PULSES;
  resolveDamage(hit, -Infinity);
  return hit;
}

/** Lands part of `original` on another unit, as a hit of its own. */
export function dealShared(original: Hit, target: Unit, amount: number): void {
  if (!target.alive) return;
  const hit = new Hit("damage", original.source, target, amount).inherit(original);
  hit.skip = [...original.skip, "crit"];
  hit.shared = true;
  hit.fractions = original.fractions;
  resolveDamage(
    hit,
    Math.min(SHARED_FROM_ORDER, target.battle.pack.settings.order.get("immunity") ?? Infinity),
  );
}

/** Sends healing through its pipeline. Gives null, and does nothing, for a dead target or a NaN amount. */
export function heal(target: Unit, amount: number, options: HitOptions = {}): Hit | null {
  const hit = begin("heal", target, amount, options);
  if (!hit) return null;
  passThrough(
    hit,
    mergeOrdered(hit.source?.outgoingHeals.items ?? [], target.incomingHeals.items),
    -Infinity,
  );
  if (hit.outcome !== "landed") {
    record(hit);
    return hit;
  }
  settleAmount(hit, target.maxHp - target.hp);
  target.addHp(hit.amount);
  land(hit);
  raise(EVENTS.dealtHealing, hit);
  raise(EVENTS.healed, hit);
  return hit;
}

function begin(kind: Hit["kind"], target: Unit, amount: number, options: HitOptions): Hit | null {
  const { source, from, formula } = options;
  if (!bodyOf(target)?.alive || !Number.isFinite(amount)) return null;
  const hit = new Hit(kind, bodyOf(source ?? from?.actor), target, amount * (from?.scale ?? 1));
  if (hit.trace && formula && formula.constant === undefined)
    hit.formula = from && from.scale !== 1 ? `(${formula.text}) * ${from.scale}` : formula.text;
  target.battle.watchers.recheck(hit.source);
  target.battle.watchers.recheck(target);
  if (from) {
    hit.origin = from.origin;
    hit.buff = from.buff;
    hit.tags = from.tags;
    hit.periodic = from.periodic;
    hit.fractions = from.fractions;
  }
  return hit;
}

function resolveDamage(hit: Hit, firstOrder: number): void {
  const { source, target } = hit;
  if (target.mind.returning) hit.stop("immune", "going home");
  else passThrough(hit, mergeOrdered(source?.outgoing.items ?? [], target.incoming.items), firstOrder);
  const heard = !hit.skip.includes("triggers");
  if (hit.outcome !== "landed") {
    record(hit);
    target.threat.attackedBy(source, 0);
    onHitLanded(hit);
    if (heard && hit.outcome === "dodged") raise(EVENTS.dodged, hit);
    return;
  }

  hit.amount = Math.min(hit.amount, hit.floor > 0 ? Math.max(0, target.hp - hit.floor) : Infinity);
  settleAmount(hit, target.hp);
  hit.killed = hit.amount >= target.hp;
  if (hit.killed) markDead(target, source, hit);
  else target.addHp(-hit.amount);
  land(hit);
  if (!heard) return;
  raise(EVENTS.dealtDamage, hit);
  raise(EVENTS.damaged, hit);
  if (hit.blocked) raise(EVENTS.blocked, hit);
}

function passThrough(hit: Hit, handlers: readonly Handler[], firstOrder: number): void {
  hit.target.battle.budget.charge(handlers.length * COST.watcher);
  for (const handler of handlers) {
    if (handler.order < firstOrder || !handler.listed) continue;
    if (handler.order !== hit.order || !handler.scales) hit.fold();
    hit.order = handler.order;
    handler.handle(hit);
    if (hit.outcome !== "landed") return;
  }
  hit.fold();
}

/** Rounds the amount, and splits off what does not fit into `room`. */
function settleAmount(hit: Hit, room: number): void {
  const whole = hit.round(hit.amount);
  hit.amount = Math.min(whole, room);
  hit.overkill = whole - hit.amount;
}

function record(hit: Hit): void {
  const { battle } = hit.target;
  battle.budget.chargeEvent();
  noteHit(hit);
  if (hit.trace) battle.lastHit = hit;
  for (const observer of battle.observers) observer.hit?.(hit);
}

function land(hit: Hit): void {
  const { source, target } = hit;
  hit.runStage("spend");
  record(hit);
  if (hit.kind === "heal") target.threat.healedBy(source, hit.amount);
  else {
    target.threat.attackedBy(source, hit.amount + hit.absorbed);
    onHitLanded(hit);
  }
  hit.runStage("end");
  hit.runStage("steps");
  hit.runStage("share");
}
