import { roundDown } from "../../../../shared/formula/index.ts";
import type { ResultCode } from "../../../../shared/codes.ts";
import { COST } from "../budget.ts";
import type { Context, Origin, Point } from "../context.ts";
import { noteTouch } from "../encounters/part.ts";
import { wholeTicks } from "../formulas/fields.ts";
import { LIMITS } from "../limits.ts";
import { STAT } from "../stats/built-in.ts";
import { bodyOf } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";
import { Buff, type Layer } from "./buff.ts";
import type { BuffConfig } from "./config.ts";
import { activate, changed, expire, removeBuff } from "./lifecycle.ts";
import { TIME_AFTER_REFRESH } from "./refresh.ts";

export interface Application {
  source?: Unit | null;
  origin?: Origin | null;
  stacks?: number;
  level?: number;
  /** In ticks, in place of the buff's own duration. */
  duration?: number;
  /** The applier will keep it on and take it off. Another application ends that: see `Buff.kept`. */
  kept?: boolean;
  /** A place for it to keep, which is `point` in its formulas. */
  at?: Point | null;
  /** In place of the first values of a new instance whose stacks share them. */
  firstVars?: ReadonlyMap<string, number>;
  /** Added to the instance's. */
  vars?: ReadonlyMap<string, number>;
}

/** The instance that an application from `source` would refresh. */
export function findInstance(unit: Unit, config: BuffConfig, source: Unit | null): Buff | undefined {
  return unit
    .instancesOf(config)
    .find((buff) => !buff.doomed && (!config.perSource || buff.source === source));
}

/** Adds a buff to a unit, or refreshes the one that is there. A refusal changes nothing. */
export function applyBuff(unit: Unit, config: BuffConfig, application: Application = {}): ResultCode {
  const { origin = null, level = 1, at } = application;
  const source = bodyOf(application.source);
  const added = roundDown(application.stacks ?? 1);
  if (!unit.alive) return "dead";
  if (!bodyOf(unit)) return "badTarget";
  if (!(added >= 1) || Number.isNaN(level)) return "unmet";
  unit.battle.watchers.recheck(unit);
  if (unit.mind.returning && source && source.team !== unit.team) return "immune";
  if (unit.answering.of("refusesBuff").some(({ effect }) => effect.hooks.refusesBuff!(config, effect)))
    return "immune";

  const existing = findInstance(unit, config, source);
  if (existing && level < existing.level) return "weaker";
  if (!existing && unit.buffs.length >= LIMITS.buffsPerUnit) {
    unit.battle.report("limit", `buffs.${config.id}`, `a unit may carry ${LIMITS.buffsPerUnit} buffs`);
    return "limit";
  }

  // The buff's own formulas see the instance as this application would leave it.
  const next = new Buff(config, unit, (existing?.stacks ?? 0) + added, level);
  next.credit(source, origin);
  next.context.point = at ? { x: at.x, y: at.y } : (existing?.context.point ?? null);
  next.layers =
    existing?.layers ?? (config.stackCap.constant === undefined ? [newLayer(next.context, Infinity)] : []);
  const cap = stackCap(next);
  if (
    existing &&
    !existing.kept &&
    config.atMax === "reject" &&
    existing.stacks >= cap &&
    level === existing.level
  )
    return "atMax";
  next.stacks = Math.min(next.stacks, cap);
  const share = config.diminishing === null ? 1 : unit.diminishing.nextShare(config.diminishing);
  if (share === undefined) return "immune";

  if (!existing) next.layers = [newLayer(next.context, Infinity)];
  const ticks = scaledDuration(
    next,
    application.duration ?? config.duration?.(next.context) ?? Infinity,
    share,
  );
  if (Number.isNaN(ticks)) return "unmet";
  if (config.diminishing !== null) unit.diminishing.applied(config.diminishing, !existing);

  noteTouch(source, unit, origin);
  const buff = existing ?? next;
  const stacksBefore = buff.stacks;
  // Over one that is kept on, it brings a time of its own.
  if (existing?.kept)
    for (const layer of existing.layers)
      layer.endsAt =
        unit.battle.tick + (config.refresh === "keep" || config.refresh === "independent" ? ticks : 0);
  buff.kept = application.kept ?? false;
  buff.layers = layersAfter(existing, next, Math.min(added, cap), ticks);
  const newest = buff.layers.at(-1)!.vars;
  if (!existing && config.refresh !== "independent")
    application.firstVars?.forEach((value, name) => newest!.set(name, value));
  application.vars?.forEach((value, name) => {
    const sum = newest!.get(name)! + value;
    if (Number.isFinite(sum)) newest!.set(name, sum);
  });

  if (existing) {
    existing.stacks = next.stacks;
    existing.level = level;
    existing.context.point = next.context.point;
    existing.credit(source, origin);
    for (const effect of existing.effects) effect.hooks.refresh?.(effect);
    changed(existing, stacksBefore);
  } else activate(next);

  if (!application.kept && source !== unit) unit.threat.attackedBy(source, 0);
  if (ticks === 0 && buff.state === "active") expire(buff);
  if (config.endsWithSource && source && !source.alive && !source.dying) removeBuff(buff, "sourceGone");
  return "ok";
}

export function stackCap({ config, context }: Buff): number {
  return Math.min(config.maxStacks, Math.max(1, roundDown(config.stackCap(context)) || 1));
}

export function newLayer(ctx: Context, endsAt: number): Layer {
  const buff = ctx.buff!;
  const firstValues = buff.config.vars;
  if (firstValues.size === 0) return { endsAt, vars: null };
  const vars = new Map([...firstValues.keys()].map((name) => [name, 0]));
  // Each first value sees those before it, and no other stack's.
  const { layers } = buff;
  buff.layers = [{ endsAt, vars }];
  for (const [name, first] of firstValues) vars.set(name, first(ctx) || 0);
  buff.layers = layers;
  return { endsAt, vars };
}

function scaledDuration({ config, owner }: Buff, ticks: number, share: number): number {
  if (ticks === Infinity) return ticks;
  const tenacity = config.tags.includes("control") ? owner.stat(STAT.tenacity) : 0;
  return wholeTicks(ticks * share * Math.max(0, 1 - tenacity));
}

function layersAfter(existing: Buff | undefined, next: Buff, added: number, ticks: number): Layer[] {
  const { config, context, layers } = next;
  const { tick } = context.battle;
  if (config.refresh === "independent") {
    context.battle.budget.charge((added + layers.length) * COST.reach);
    const fresh = Array.from({ length: added }, () => newLayer(context, tick + ticks));
    return [...(existing?.layers ?? []), ...fresh].slice(-next.stacks);
  }
  const layer = layers[0]!;
  const most = config.maxDuration?.(context) || Infinity;
  layer.endsAt =
    tick + (existing ? TIME_AFTER_REFRESH[config.refresh](layer.endsAt - tick, ticks, most) : ticks);
  return layers;
}

/** Starts the effects of a piece of gear or of an encounter. */
export function activateCarrier(unit: Unit, config: BuffConfig, origin: Origin): Buff {
  const buff = new Buff(config, unit, 1, 1);
  buff.credit(unit, origin);
  buff.layers = [newLayer(buff.context, Infinity)];
  activate(buff);
  return buff;
}
