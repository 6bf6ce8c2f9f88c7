import { z } from "zod";
import { isMap } from "../../../../shared/is-map.ts";
import { duration, type Formula, number, steady } from "../formulas/fields.ts";
import { LIMITS } from "../limits.ts";
import { displayFields, displayOf, list, word, type Display } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { defineSection, type Config } from "../pack/section.ts";
import { steps } from "../steps/link.ts";
import type { Steps } from "../steps/step.ts";
import { type Audience, AUDIENCES } from "../units/relations.ts";
import { isAlwaysBounded } from "./applications.ts";
import { effects, type EffectConfig } from "../effects/type.ts";
import { REFRESH_RULES, type RefreshRule } from "./refresh.ts";

export interface BuffConfig extends Config, Display {
  /** Where the pack defines it, such as `buffs.poison` or `items.ring`. */
  readonly place: string;
  /** In ticks; null lasts until removed. */
  readonly duration: Formula | null;
  readonly tags: readonly string[];
  /** The most that `stackCap` can be. */
  readonly maxStacks: number;
  readonly stackCap: Formula;
  readonly perSource: boolean;
  readonly refresh: RefreshRule;
  readonly maxDuration: Formula | null;
  readonly atMax: "refresh" | "reject";
  readonly keepOnDeath: boolean;
  readonly endsWithSource: boolean;
  readonly snapshot: boolean;
  readonly dispellable: boolean;
  readonly diminishing: string | null;
  readonly exclusive: string | null;
  readonly priority: Formula;
  readonly visibleTo: Audience;
  readonly vars: ReadonlyMap<string, Formula>;
  readonly effects: readonly EffectConfig[];
  readonly onAdd: Steps | null;
  readonly onRemove: Steps | null;
  /** It only carries the effects of an item, a set or an encounter: it is in no list of buffs and nobody is told of it. */
  readonly gear: boolean;
}

const schema = z.strictObject({
  ...displayFields,
  duration: duration().optional().describe("How long it lasts. Until removed by default."),
  tags: list(word()).prefault([]).describe("Free words, such as `debuff` or `poison`."),
  maxStacks: steady(number()).prefault(1).describe("The cap on its stacks."),
  perSource: z.boolean().default(false).describe("One instance for each source, instead of one in all."),
  refresh: z.enum(REFRESH_RULES).default("reset").describe("What another application does to the time left."),
  maxDuration: duration().optional().describe("The most time that `extend` builds up."),
  atMax: z
    .enum(["refresh", "reject"])
    .default("refresh")
    .describe("What an application does at full stacks."),
  keepOnDeath: z.boolean().default(false).describe("It survives its owner's death."),
  endsWithSource: z.boolean().default(false).describe("It ends when its source dies or leaves."),
  snapshot: z.boolean().default(false).describe("`source.STAT` is frozen at each application."),
  dispellable: z.boolean().default(true).describe("`dispel` can remove it."),
  diminishing: word().optional().describe("A group whose repeated applications last less and less."),
  exclusive: word().optional().describe("A group of which only one buff on a unit has its effects."),
  priority: number()
    .prefault(0)
    .describe(
      "The highest in an `exclusive` group counts, then the newest. A formula is judged when one of the group changes.",
    ),
  visibleTo: z.enum(AUDIENCES).default("everyone").describe("Whose clients are sent it."),
  vars: z
    .record(z.string(), number())
    .default({})
    .describe("The instance's own numbers, with their first values."),
  effects: effects().prefault([]).describe("What it does while it is there."),
  onAdd: steps().optional().describe("Steps run once, when an instance begins."),
  onRemove: steps({ add: ["reason"] })
    .optional()
    .describe("Steps run once, when an instance ends."),
});

const BUFF_VARIABLES: readonly string[] = ["owner", "source", "stacks", "level", "vars"];

/** Effects live on buffs, so those of gear and of encounters get one that nobody sees and nothing takes off. */
export function carrierOf(raw: unknown, link: Linker): BuffConfig | null {
  if (!isMap(raw) || !Array.isArray(raw.effects)) return null;
  const buff = compileBuff(
    { effects: raw.effects, keepOnDeath: true, dispellable: false, visibleTo: "nobody" },
    link,
  );
  if (!buff) return null;
  const carrier = Object.freeze({ id: String(link.path[1]), index: -1, ...buff, gear: true });
  return link.pack.parts.add(`${link.place}:carrier`, carrier);
}

/** A field that `carrierOf` links. */
export const carriedEffects = z.array(z.unknown()).optional().meta({ kind: "effects" });

function compileBuff(raw: unknown, place: Linker): Omit<BuffConfig, keyof Config> | undefined {
  const vars = isMap(raw) && isMap(raw.vars) ? Object.keys(raw.vars) : [];
  const link = place.within({ add: BUFF_VARIABLES, to: "owner", vars });
  const buff = link.parse(schema, raw);
  if (!buff) return undefined;

  const tags = [...new Set([...buff.tags, ...buff.effects.flatMap(({ type }) => type.tags ?? [])])];
  const most = buff.refresh === "independent" ? LIMITS.independentStacks : LIMITS.stacks;
  const maxStacks = buff.maxStacks.constant ?? most;
  if (!Number.isInteger(maxStacks) || maxStacks < 1 || maxStacks > most) {
    link.at("maxStacks").error(`must be a whole number from 1 to ${most}, got ${maxStacks}`);
  }
  if (
    !buff.duration &&
    !buff.endsWithSource &&
    buff.effects.some((effect) => effect.type.tags?.includes("control") && !effect.guard)
  ) {
    const [section, id] = link.path;
    link.afterAll(() => {
      if (section === "buffs" && isAlwaysBounded(link.pack.buffs.get(String(id)), link)) return;
      link.warn("this controls its owner and has no duration, so it lasts until something removes it");
    });
  }
  if (buff.maxDuration && buff.refresh !== "extend")
    link.at("maxDuration").warn("this matters only with refresh: extend");

  return {
    place: link.place,
    duration: buff.duration ?? null,
    tags,
    maxStacks,
    stackCap: buff.maxStacks,
    perSource: buff.perSource,
    refresh: buff.refresh,
    maxDuration: buff.maxDuration ?? null,
    atMax: buff.atMax,
    keepOnDeath: buff.keepOnDeath,
    endsWithSource: buff.endsWithSource,
    snapshot: buff.snapshot,
    dispellable: buff.dispellable,
    diminishing: buff.diminishing ?? null,
    exclusive: buff.exclusive ?? null,
    priority: buff.priority,
    visibleTo: buff.visibleTo,
    vars: new Map(Object.entries(buff.vars)),
    effects: buff.effects,
    onAdd: buff.onAdd ?? null,
    onRemove: buff.onRemove ?? null,
    gear: false,
    // Last, since V8 is slow to add fields to an object that began as a copy.
    ...displayOf(buff, link),
  };
}

export const buffSection = defineSection<BuffConfig>({
  name: "buffs",
  noun: "buff",
  description: "Anything that stays on a unit: a poison, a shield, a stun, a passive.",
  schema,
  compile: compileBuff,
});
