import { Context } from "../context.ts";
import type { FormulaProperty } from "../formulas/vocabulary.ts";
import { Change } from "../observer.ts";
import type { System } from "../pack/registry.ts";
import type { Unit } from "../units/unit.ts";
import type { ResourceConfig } from "./config.ts";

const TOLERANCE = 1e-9;

function contextOf(unit: Unit): Context {
  const ctx = new Context(unit.battle);
  ctx.owner = ctx.source = ctx.actor = unit;
  return ctx;
}

export function resourceMax(unit: Unit, { max }: ResourceConfig): number {
  return Math.max(0, max.constant ?? max(contextOf(unit))) || 0;
}

/** Gives a unit those of some resources that it lacks. It keeps any others. */
export function grantResources(unit: Unit, resources = unit.template.resources): void {
  for (const resource of resources) {
    if (unit.resources?.has(resource)) continue;
    const start = Math.max(0, Math.min(resourceMax(unit, resource), resource.start(contextOf(unit)) || 0));
    (unit.resources ??= new Map()).set(resource, start);
    unit.changed(Change.resources);
  }
}

export function hasResource(unit: Unit, resource: ResourceConfig, amount: number): boolean {
  return !(amount > (unit.resources?.get(resource) ?? 0) + TOLERANCE);
}

/** Sets a resource that the unit has, between 0 and its maximum. */
export function setResource(unit: Unit, resource: ResourceConfig, wanted: number): void {
  const { resources, battle } = unit;
  const before = resources?.get(resource);
  if (!resources || before === undefined || Number.isNaN(wanted)) return;
  const max = resourceMax(unit, resource);
  const value = wanted >= max - TOLERANCE ? max : wanted <= TOLERANCE ? 0 : wanted;
  if (value === before) return;
  resources.set(resource, value);
  unit.changed(Change.resources);
  const { id, onFull, onEmpty } = resource;
  if (value === 0 && onEmpty) battle.cascade.run(id, onEmpty, contextOf(unit));
  if (value < max || value < before || !onFull) return;
  const fill = (ctx: Context): void => {
    onFull(ctx);
    const left = unit.resources?.get(resource) ?? max;
    if (wanted > max && left < resourceMax(unit, resource)) setResource(unit, resource, left + wanted - max);
  };
  battle.cascade.run(id, fill, contextOf(unit));
}

/** Also keeps each within a maximum that has fallen. */
export const regeneration: System = {
  name: "resources",
  needed: ({ resources }) =>
    resources.list.some(({ regen, max }) => regen.constant !== 0 || max.constant === undefined),
  afterTick(battle) {
    for (const unit of battle.units) {
      if (!unit.resources || !unit.alive) continue;
      for (const [resource, value] of unit.resources) {
        const perSecond = resource.regen.constant ?? resource.regen(contextOf(unit));
        setResource(unit, resource, value + (perSecond || 0) / battle.pack.settings.tickRate);
      }
    }
    battle.settle();
  },
};

export function resourceProperty(resource: ResourceConfig): FormulaProperty {
  return {
    name: resource.id,
    description: "",
    type: "number",
    tracked: true,
    read: (unit) => unit.resources?.get(resource) ?? 0,
  };
}
