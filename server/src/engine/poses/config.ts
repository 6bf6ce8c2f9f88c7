import { z } from "zod";
import type { PoseData } from "../../../../shared/motion/index.ts";
import { condition, type Formula, ticks } from "../formulas/fields.ts";
import { list, scoped, word } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { type Config, defineSection } from "../pack/section.ts";
import { findCycles } from "../support/cycles.ts";
import { unknownName } from "../support/names.ts";

export interface PoseCondition {
  readonly id: string;
  readonly part: string | null;
  readonly bit: number;
  readonly when: Formula<boolean>;
  parent: PoseCondition | null;
  readonly excludedBy: PoseCondition[];
}

export interface PoseConfig extends PoseData, Config {
  readonly place: string;
  /** Ticks between looks. */
  readonly every: number;
  readonly conditions: readonly PoseCondition[];
  /** Each part's conditions, highest priority first. */
  readonly parts: readonly (readonly PoseCondition[])[];
}

/** A pose travels as one bit for each. */
const MOST_CONDITIONS = 31;

const conditionSchema = z.strictObject({
  when: scoped({ add: ["owner"] }, condition()).describe("What must hold of `owner`."),
  part: word().optional().describe("The part of the pose that it sets. Without one it only governs others."),
  priority: z
    .number()
    .default(0)
    .describe("A part shows its highest condition that holds; ties go to the first."),
  parent: word().optional().describe("It is not even evaluated unless this condition holds."),
  tags: z.array(word()).default([]).describe("Free words, for `excludes`."),
  excludes: list(word())
    .prefault([])
    .describe("Conditions, by id or tag, that are off while this one holds."),
});

const schema = z.strictObject({
  every: ticks().prefault("200ms").describe("How often a unit's pose is worked out."),
  conditions: z.record(z.string(), conditionSchema).describe("The conditions, by id."),
});

type Written = z.output<typeof conditionSchema>;

export const poseSection = defineSection<PoseConfig>({
  name: "poses",
  noun: "set of poses",
  description: "Layered conditions, each of which sets one part of how a unit carries itself.",
  schema,
  compile(raw, link) {
    const parsed = link.parse(schema, raw);
    if (!parsed) return undefined;
    const written = new Map(Object.entries(parsed.conditions));
    if (written.size > MOST_CONDITIONS) {
      link
        .at("conditions")
        .error(`a set has at most ${MOST_CONDITIONS} conditions; this has ${written.size}`);
      return undefined;
    }
    const conditions = [...written].map(([id, { part = null, when }], i): PoseCondition => ({
      id,
      part,
      bit: 1 << i,
      when,
      parent: null,
      excludedBy: [],
    }));
    relate(conditions, written, link.at("conditions"));
    const ranked = conditions.toSorted((a, b) => written.get(b.id)!.priority - written.get(a.id)!.priority);
    const names = new Set(conditions.flatMap(({ part }) => part ?? []));
    const parts = [...names].map((name) => ranked.filter(({ part }) => part === name));
    return { place: link.place, every: Math.max(1, parsed.every), conditions, parts };
  },
});

function relate(conditions: PoseCondition[], written: Map<string, Written>, link: Linker): void {
  const namesOf = ({ id }: PoseCondition): string[] => [id, ...written.get(id)!.tags];
  for (const current of conditions) {
    const { parent, excludes } = written.get(current.id)!;
    current.parent = conditions.find(({ id }) => id === parent) ?? null;
    if (parent !== undefined && !current.parent) {
      link.at(current.id, "parent").error(unknownName("condition", parent, written.keys()));
    }
    for (const name of excludes) {
      const named = conditions.filter((other) => namesOf(other).includes(name));
      if (named.length === 0) {
        link
          .at(current.id, "excludes")
          .error(unknownName("condition or tag", name, conditions.flatMap(namesOf)));
      }
      for (const other of named) if (other !== current) other.excludedBy.push(current);
    }
  }
  for (const cycle of findCycles(conditions, ({ parent, excludedBy }) => [
    ...excludedBy,
    ...(parent ? [parent] : []),
  ])) {
    const names = cycle.map(({ id }) => id).join(" -> ");
    link.at(cycle[0]!.id).error(`parents and exclusions wait on each other in a circle: ${names}`);
  }
}
