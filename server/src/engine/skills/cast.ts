import type { ResultCode } from "../../../../shared/codes.ts";
import type { Context } from "../context.ts";
import { noteCast } from "../encounters/part.ts";
import { EVENTS } from "../events/built-in.ts";
import { GameEvent, type EventType } from "../events/event.ts";
import { isHeard, raise } from "../events/raise.ts";
import { playClip, skipClip } from "../graphs/index.ts";
import { setResource } from "../resources/pools.ts";
import type { Unit } from "../units/unit.ts";
import type { SkillConfig } from "./config.ts";
import { castContext, gate, type CastOptions } from "./gate.ts";

/** Casts a skill if the gate allows it. A refusal spends nothing. */
export function cast(caster: Unit, skill: SkillConfig, options: CastOptions = {}): ResultCode {
  caster.battle.watchers.recheck(caster);
  const code = gate(caster, skill, options);
  if (code !== "ok") return code;

  const ctx = castContext(caster, skill, options);

  caster.battle.budget.chargeEvent();
  if (!options.free) noteCast(caster, skill);
  if (!options.free) pay(caster, skill, ctx);
  for (const observer of caster.battle.observers)
    observer.cast?.(caster, skill, skill.aim === "unit" ? ctx.target : null);
  tell(EVENTS.cast, caster, ctx);

  const aimedAt = ctx.target;
  if (skill.aim === "unit") ctx.target = deflected(aimedAt!, ctx);
  if (skill.aim === "unit" && ctx.target === null) return "ok";
  if (skill.clip === null) skill.do?.(ctx);
  else if (options.free) skipClip(caster, skill.clip, ctx);
  else if (caster.alive) playClip(caster, skill.clip, ctx, ctx.target === aimedAt ? skill : null);
  tell(EVENTS.afterCast, caster, ctx);
  return "ok";
}

function pay(caster: Unit, skill: SkillConfig, ctx: Context): void {
  const mana = skill.mana(ctx);
  const costs = skill.cost.map(([, cost]) => cost(ctx));
  caster.cooldowns.spend(skill, ctx);
  caster.setMana(caster.mana - mana);
  skill.cost.forEach(([resource], i) =>
    setResource(caster, resource, (caster.resources?.get(resource) ?? 0) - costs[i]!),
  );
}

/** Where a skill aimed at `target` really goes. The first deflector to send it elsewhere has the last word. */
function deflected(target: Unit, ctx: Context): Unit | null {
  if (!target.alive) return target;
  for (const { effect } of target.answering.of("deflect")) {
    const aimedAt = effect.holds ? effect.hooks.deflect!(eventOf(ctx), effect) : target;
    if (aimedAt !== target) return aimedAt;
  }
  return target;
}

function eventOf({ source, target, origin, tags }: Context): GameEvent {
  const event = new GameEvent(source, target);
  event.origin = origin;
  event.tags = tags;
  return event;
}

function tell(type: EventType, caster: Unit, ctx: Context): void {
  if (isHeard(type, caster)) raise(type, eventOf(ctx));
}
