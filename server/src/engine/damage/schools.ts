import { z } from "zod";
import { number, type Formula } from "../formulas/fields.ts";
import { ref } from "../pack/custom-field.ts";
import { defineSection, type Config } from "../pack/section.ts";

export interface SchoolConfig extends Config {
  readonly parent: SchoolConfig | null;
  /** Null leaves it to the parent. */
  readonly mitigation: Formula | null;
}

const schema = z.strictObject({
  parent: ref("schools").optional().describe("What applies to the parent applies to this school too."),
  mitigation: number()
    .optional()
    .describe("Multiplies the damage; reads `source`, `target` and `event`. The parent's by default."),
});

const against = (stat: string): object => ({
  mitigation: `target.${stat} >= 0 ? 100 / (100 + target.${stat}) : 2 - 100 / (100 - target.${stat})`,
});

export const schoolSection = defineSection<SchoolConfig>({
  name: "schools",
  noun: "school",
  description: "Kinds of damage.",
  schema,
  builtIn: { physical: against("defense"), magic: against("resistance"), pure: {} },
  compile(raw, link) {
    const school = link.within({ add: ["source", "target", "event"] }).parse(schema, raw);
    if (!school) return undefined;
    link.afterAll(() => {
      const self = link.pack.schools.get(String(link.path[1]));
      let ancestor = school.parent ?? null;
      for (let left = link.pack.schools.list.length; ancestor && ancestor !== self && left > 0; left--) {
        ancestor = ancestor.parent;
      }
      if (ancestor === self) link.at("parent").error("this school is its own ancestor");
    });
    return { parent: school.parent ?? null, mitigation: school.mitigation ?? null };
  },
});
