import type { ResultCode } from "../../../../shared/codes.ts";
import type { Battle } from "../battle.ts";
import type { Context } from "../context.ts";
import type { SkillConfig } from "../skills/config.ts";
import { lockOn } from "../units/lock.ts";
import type { Unit } from "../units/unit.ts";
import { runFrom } from "./frames.ts";
import { landAll, type Strike } from "./strikes.ts";

/** Phase 3. Every graph decides before any body moves, so that none sees the others half done. */
export function moveAndAct(battle: Battle): void {
  const { tick, units, space, budget } = battle;
  const { tickRate } = battle.pack.settings;
  space.crowd.gather();
  for (const { action, acts } of units) {
    if (!acts) continue;
    budget.place = action.graph === null ? null : action.graph.place;
    action.act(tick);
  }
  budget.place = null;
  for (const unit of units) {
    if (unit.still) continue;
    const { action, acts } = unit;
    const { x, y } = unit.body;
    if (!acts) action.act(tick);
    if (action.stepBody(tick, tickRate, space.footingOf(unit))) space.moved(unit, x, y);
    else if (!acts) unit.still = action.isAtRest;
  }
  space.crowd.part();
}

/** Phase 4: collects every hit, resolves them all, and then lets the units that were struck react. */
export function resolveHits(battle: Battle): void {
  const { tick } = battle;
  const strikes: Strike[] = [];
  for (const { action, acts } of battle.units)
    if (acts && action.offends) action.offence.collect(tick, strikes);
  battle.areas.advance(strikes);
  if (strikes.length > 0) landAll(strikes);
  for (const { action, acts } of battle.units) {
    if (!acts) continue;
    if (action.struck) {
      action.defence.react(tick);
      action.offence.release(strikes);
    }
    action.watchPose(tick);
  }
  if (strikes.length > 0) landAll(strikes);
}

/** Whether a skill or a tree may put a unit into a clip now. */
export function clipGate(unit: Unit, clipId: string): ResultCode {
  if (!unit.alive) return "dead";
  const clip = unit.action.graph?.clipsById.get(clipId);
  if (!clip || unit.action.busy || (clip.needs !== null && !unit.can(clip.needs))) return "cannotAct";
  return "ok";
}

/** Enters a clip that `clipGate` has allowed, and runs its `do` at once. The move must keep the aim of `skill`. */
export function playClip(unit: Unit, clipId: string, cast: Context, skill: SkillConfig | null = null): void {
  const { action } = unit;
  const clip = action.graph?.clipsById.get(clipId);
  if (!clip) return;
  action.play(clip, { ctx: cast.copy(), skill, lock: lockOn(unit.team, cast.target) });
  const strikes: Strike[] = [];
  action.offence.release(strikes);
  for (const { steps, ctx } of strikes) steps(ctx);
}

/** Runs at once the steps of a clip and of those that follow by `next`, without playing them. A `hit` is left out. */
export function skipClip({ action: { graph } }: Unit, clipId: string, cast: Context): void {
  const first = graph?.clipsById.get(clipId);
  if (!graph || !first) return;
  const pulsing = Object.assign(cast.copy(), { fractions: new Map() });
  for (const { onEnter, pulse, length, finish } of runFrom(first, graph)) {
    onEnter?.(cast);
    for (let at = pulse?.every ?? Infinity; at <= length && !cast.battle.budget.spent; at += pulse!.every)
      pulse!.do(pulsing);
    finish?.(cast);
  }
}
