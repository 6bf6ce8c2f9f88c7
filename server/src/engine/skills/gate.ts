import type { ResultCode } from "../../../../shared/codes.ts";
import { Context, type Point } from "../context.ts";
import { clipGate } from "../graphs/index.ts";
import { hasResource } from "../resources/pools.ts";
import { canSee, distanceBetween, canAim } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { skillLevel } from "./bar.ts";
import type { SkillConfig } from "./config.ts";

export interface CastOptions {
  target?: Unit | null;
  /** For a skill aimed at the ground. Where `target` stands by default. */
  point?: Point | null;
  /** The unit's own player asks, who has no say while it is compelled. */
  own?: boolean;
  /** It costs nothing, and neither waits for its cooldown or its clip nor starts them. */
  free?: boolean;
  /** In place of the caster's level in it. */
  level?: number;
}

const TOLERANCE = 1e-9;

/** What the skill's formulas and steps see. */
export function castContext(
  caster: Unit,
  skill: SkillConfig,
  { target = null, point = null, level }: CastOptions,
): Context {
  const ctx = new Context(caster.battle);
  ctx.owner = ctx.source = ctx.actor = caster;
  ctx.origin = skill.origin;
  ctx.tags = skill.tags;
  ctx.level = level ?? skillLevel(caster, skill);
  // An unseen unit must not be found out by aiming at it.
  ctx.target = target && !target.gone && canSee(caster, target) ? target : null;
  const aimedAt = point ?? ctx.target?.body;
  if (skill.aim === "ground" && aimedAt) ctx.point = { x: aimedAt.x, y: aimedAt.y };
  return ctx;
}

/** Whether a cast would be allowed, or the first reason why not. It changes nothing. */
export function gate(caster: Unit, skill: SkillConfig, options: CastOptions = {}): ResultCode {
  if (!caster.alive) return "dead";
  if (!caster.can(skill.needs) || (options.own && caster.compulsion)) return "cannotAct";
  const { free } = options;
  if (!free && skill.needs !== "none" && caster.action.busy) return "cannotAct";
  if (caster.answering.of("refusesCast").some(({ effect }) => effect.hooks.refusesCast!(skill, effect)))
    return "cannotAct";
  if (free && skill.clip !== null && !caster.action.graph?.clipsById.has(skill.clip)) return "cannotAct";
  if (!free && skill.clip !== null) {
    const entry = clipGate(caster, skill.clip);
    if (entry !== "ok") return entry;
  }
  const taunter = skill.needs === "attack" && skill.aim === "unit" ? caster.taunter : null;
  if (taunter && options.target !== taunter) return "taunted";
  if (!free && !caster.cooldowns.ready(skill)) return "cooldown";

  const ctx = castContext(caster, skill, options);
  if (!free && skill.mana(ctx) > caster.mana + TOLERANCE) return "noMana";
  if (!free)
    for (const [resource, cost] of skill.cost)
      if (!hasResource(caster, resource, cost(ctx))) return "noResource";
  // A condition about a target that is missing or hidden has no answer, and the fault is the target.
  if (skill.aim === "unit" && !ctx.target && readsTarget(skill)) return "badTarget";
  if (skill.if && !skill.if(ctx)) return "unmet";
  if (skill.uses.someone?.(ctx).length === 0) return "badTarget";
  return skill.aim === "none" ? "ok" : checkAim(caster, skill, ctx);
}

/** Whether the skill's `if` would refuse a cast now. One that reads `target` cannot be judged ahead, and holds. */
export function isUnmet(caster: Unit, skill: SkillConfig): boolean {
  return skill.if !== null && !readsTarget(skill) && !skill.if(castContext(caster, skill, {}));
}

function readsTarget(skill: SkillConfig): boolean {
  return skill.if?.variables.includes("target") ?? false;
}

/** Whether a cast that is under way may go on. Its range has some give, so that one step back does not foil it. */
export function keepsAim(caster: Unit, skill: SkillConfig, ctx: Context): boolean {
  return (
    skill.aim === "none" || checkAim(caster, skill, ctx, caster.battle.pack.settings.castLeeway) === "ok"
  );
}

function checkAim(caster: Unit, skill: SkillConfig, ctx: Context, leeway = 0): ResultCode {
  const { space } = caster.battle;
  const { target, point } = ctx;
  if (skill.aim === "ground" ? !point : !target || !canAim(caster, target, skill.targets)) return "badTarget";
  const distance = point ? distanceBetween(caster.body, point) : space.distanceSeen(caster, target!);
  if (skill.range && distance > skill.range(ctx) * (1 + leeway) + TOLERANCE) return "outOfRange";
  const { x, y } = point ?? target!.body;
  return skill.sight && !space.clearLine(caster.body.x, caster.body.y, x, y) ? "outOfRange" : "ok";
}
