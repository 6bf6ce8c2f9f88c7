import { z } from "zod";
import { constant } from "../formulas/fields.ts";
import type { Linker } from "../pack/linker.ts";
import { defineSection, type Config } from "../pack/section.ts";
import { BUILT_IN_STATS, SHARES } from "./built-in.ts";

export interface StatConfig extends Config {
  readonly default: number;
  readonly min: number;
  readonly max: number;
}

/** A stat may take the name of any other property, so that a new property breaks no pack. */
const RESERVED = ["hp", "mana", "alive", "x", "y", "shield", "clip", "kills", "team"];

const schema = z.strictObject({
  default: constant().prefault(0).describe("The base of a unit whose template does not set it."),
  min: constant().optional().describe("The value is never below this."),
  max: constant().optional().describe("The value is never above this."),
});

export const statSection = defineSection<StatConfig>({
  name: "stats",
  noun: "stat",
  description: "Numbers that every unit has. A pack declares more, or changes the built-in ones.",
  schema,
  builtIn: BUILT_IN_STATS,
  compile(raw, link) {
    const id = String(link.path[1]);
    if (RESERVED.includes(id)) link.error(`every unit already has "${id}"; give the stat another name`);
    else if (link.pack.registry.properties.has(id))
      link.warn(`every unit already has "${id}", which this stat hides from formulas`);
    const stat = link.parse(schema, raw);
    if (!stat) return undefined;
    const { min = -Infinity, max = Infinity } = stat;
    if (min > max) link.error(`min ${min} is above max ${max}`);
    if (id === "maxHp" && min < 1) link.at("min").error("maxHp cannot go below 1");
    if ((id === "maxMana" || id === "speed") && min < 0) link.at("min").error(`${id} cannot go below 0`);
    return { default: stat.default, min, max };
  },
});

/** Warns of an amount of a stat that counts from 0 to 1, written as if it counted to 100. */
export function checkShare({ id }: StatConfig, value: number, link: Linker): boolean {
  const meant = !SHARES.includes(id) || Math.abs(value) <= 2;
  if (!meant) link.warn(`a ${id} of ${value} is ${value * 100}%; did you mean ${value}%?`);
  return meant;
}

/** Warns of a template's base stat that will not count as it is written. */
export function checkBase(stat: StatConfig, value: number, link: Linker): void {
  if (!checkShare(stat, value, link)) return;
  if (value < stat.min) link.warn(`${stat.id} is never below ${stat.min}`);
  if (value > stat.max) link.warn(`${stat.id} is never above ${stat.max}`);
}
