import { z } from "zod";
import { type Formula, number, steady } from "../formulas/fields.ts";
import { type Display, displayFields, displayOf, word } from "../pack/custom-field.ts";
import { type Config, defineSection } from "../pack/section.ts";
import { steps } from "../steps/link.ts";
import type { Steps } from "../steps/step.ts";
import { type Audience, AUDIENCES } from "../units/relations.ts";

export interface ResourceConfig extends Config, Display {
  readonly color: string;
  readonly max: Formula;
  readonly start: Formula;
  /** A second. */
  readonly regen: Formula;
  readonly visibleTo: Audience;
  readonly onFull?: Steps;
  readonly onEmpty?: Steps;
}

const schema = z.strictObject({
  ...displayFields,
  color: word().default("").describe("Shown to players: a CSS colour."),
  max: steady(number()).prefault(100).describe("The most that `owner` can have."),
  start: number().optional().describe("What a unit appears or resets with; `max` by default."),
  regen: number().prefault(0).describe("What a living unit gains each second. Negative drains it."),
  visibleTo: z.enum(AUDIENCES).default("everyone").describe("Whose clients are sent it."),
  onFull: steps()
    .optional()
    .describe(
      "Steps for when it rises to `max`. What did not fit is added after them, so a level's surplus is kept.",
    ),
  onEmpty: steps().optional().describe("Steps for when it falls to 0."),
});

export const resourceSection = defineSection<ResourceConfig>({
  name: "resources",
  noun: "resource",
  description:
    "Bars beside mana, such as rage or ammunition. A template lists its own, and `unit.NAME` reads one.",
  schema,
  compile(raw, link) {
    const id = String(link.path[1]);
    if (link.pack.stats.get(id) ?? link.pack.registry.properties.has(id))
      link.error(`every unit already has "${id}"; give the resource another name`);
    const resource = link.within({ add: ["owner"], to: "owner" }).parse(schema, raw);
    return resource && { ...resource, ...displayOf(resource, link), start: resource.start ?? resource.max };
  },
});
