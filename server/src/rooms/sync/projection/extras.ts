// A unit's resources, and the values that plug-ins give it, as the wire has them.
import { toJson, type Extra } from "../../../../../shared/wire/index.ts";
import { isInAudience, resourceMax, type Audience, type Pack, type Unit } from "../../../engine/index.ts";

/** A bar of more than this is sent in whole numbers, so that one that fills slowly is not sent on every tick. */
const FINE_UP_TO = 10;

function extraOf(unit: Unit, sent: (audience: Audience) => boolean): Extra | undefined {
  let extra: Extra | undefined;
  for (const [resource, value] of unit.resources ?? []) {
    if (!sent(resource.visibleTo)) continue;
    const max = resourceMax(unit, resource);
    const steps = max > FINE_UP_TO ? 1 : 100;
    const round = (amount: number): number => Math.floor(Math.min(amount, 1e15) * steps + 1e-6) / steps;
    ((extra ??= {}).resources ??= []).push([resource.index, round(value), round(max)]);
  }
  for (const { name, visibleTo = "everyone", read } of unit.battle.pack.registry.values.values()) {
    const value = sent(visibleTo) ? read(unit) : undefined;
    if (value !== undefined) ((extra ??= {}).values ??= {})[name] = value;
  }
  return extra;
}

const isPublic = (audience: Audience): boolean => audience === "everyone";

export function publicExtra(unit: Unit): string {
  const extra = extraOf(unit, isPublic);
  return extra ? toJson(extra) : "";
}

/** What one viewer is sent beyond the public part, of all the units that it sees. */
export function secretExtras(viewer: Unit, seen: readonly { unit: Unit }[]): string {
  let extras: Record<number, Extra> | undefined;
  for (const { unit } of seen) {
    if (unit.team !== viewer.team) continue;
    const extra = extraOf(unit, (audience) => !isPublic(audience) && isInAudience(viewer, audience, unit));
    if (extra) (extras ??= {})[unit.id] = extra;
  }
  return extras ? toJson(extras) : "";
}

export function hasSecretExtras({ resources, registry }: Pack): boolean {
  return [...resources.list, ...registry.values.values()].some(
    ({ visibleTo }) => visibleTo === "team" || visibleTo === "owner",
  );
}

/** Nobody reports a change to a plug-in's value, or to what a maximum's formula gives. */
export function hasUnreportedExtras({ resources, registry }: Pack): boolean {
  return registry.values.size > 0 || resources.list.some(({ max }) => max.constant === undefined);
}
