import type { Pack } from "../pack/pack.ts";
import type { UnitConfig } from "./config.ts";

/** A template with the base stats that one unit has in it. */
export class Form {
  readonly template: UnitConfig;
  bases: number[];

  constructor(pack: Pack, template: UnitConfig) {
    this.template = template;
    this.bases = baseStatsOf(pack, template);
  }
}

export function baseStatsOf(pack: Pack, template: UnitConfig): number[] {
  const bases = pack.stats.list.map((stat) => stat.default);
  for (const [stat, value] of template.stats) bases[stat.index] = value;
  return bases;
}
