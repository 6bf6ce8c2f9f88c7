import { z } from "zod";
import { ACTS, type Act } from "../../../../shared/codes.ts";
import type { Origin } from "../context.ts";
import { condition, duration, type Formula, number, steady } from "../formulas/fields.ts";
import { type Display, displayFields, displayOf, keyedBy, list, scoped, word } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import type { AimUse } from "../pack/scope.ts";
import { defineSection, type Config } from "../pack/section.ts";
import type { ResourceConfig } from "../resources/config.ts";
import { steps } from "../steps/link.ts";
import type { Steps } from "../steps/step.ts";
import { unknownName } from "../support/names.ts";
import { AIMABLE, type Aimable } from "../units/relations.ts";

const AIMS = ["unit", "ground", "none"] as const;

export interface SkillConfig extends Config, Display {
  readonly needs: Act | "none";
  readonly level: Formula;
  readonly mana: Formula;
  readonly cost: readonly (readonly [ResourceConfig, Formula])[];
  /** In ticks. */
  readonly cooldown: Formula;
  readonly charges: Formula;
  readonly group: string | null;
  readonly groupCooldown: Formula;
  readonly range: Formula | null;
  readonly aim: (typeof AIMS)[number];
  readonly targets: Aimable;
  readonly sight: boolean;
  readonly if: Formula<boolean> | null;
  readonly tags: readonly string[];
  readonly do: Steps | null;
  readonly clip: string | null;
  readonly origin: Origin;
  /** What its steps use, from which `aim` is worked out unless it is written. */
  readonly uses: AimUse;
}

const schema = z.strictObject({
  ...displayFields,
  needs: z
    .enum([...ACTS, "none"])
    .default("cast")
    .describe("The act that control effects must not be blocking."),
  level: scoped({ drop: ["target", "level"], steady: true }, number())
    .prefault(1)
    .describe("Its `level`, unless a `grantSkill` or a `cast` step gives another."),
  mana: steady(number()).prefault(0).describe("Its cost in mana."),
  cost: keyedBy("resources", steady(number())).prefault({}).describe("Its cost in other resources."),
  cooldown: duration()
    .prefault(0)
    .describe("How long a charge takes to come back, before `cooldownReduction`."),
  charges: scoped({ drop: ["target"], steady: true }, number())
    .prefault(1)
    .describe("Casts that it can store. They come back one after another."),
  group: word().optional().describe("Casting it also holds back every skill with the same group."),
  groupCooldown: duration().optional().describe("For how long; its own `cooldown` by default."),
  range: steady(number()).optional().describe("Metres to what it is aimed at. Unlimited by default."),
  aim: z
    .enum(AIMS)
    .optional()
    .describe(
      "What it is aimed at. By default, what its formulas and steps use; with a `clip`, a unit if it has a `range` or `targets`.",
    ),
  targets: z.enum(AIMABLE).default("anyone").describe("Whom it may be aimed at."),
  sight: z.boolean().default(false).describe("It needs a clear line to what it is aimed at."),
  if: steady(condition()).optional().describe("It is refused as `unmet` unless this holds."),
  tags: list(word()).prefault([]).describe("Free words that its hits carry, such as `attack` or `spell`."),
  do: steps({ add: ["target"], to: "target" })
    .optional()
    .describe("Its steps."),
  clip: word().optional().describe("The clip of the caster's graph that it enters, in place of steps."),
});

// `do` is linked apart from the rest, so that a mistake in one does not hide those in the other.
const withoutSteps = schema.extend({ do: z.unknown().optional() });
const stepsAlone = steps().optional();

export const skillSection = defineSection<SkillConfig>({
  name: "skills",
  noun: "skill",
  description: "What a unit casts, through the gate.",
  schema,
  compile(raw, place) {
    const scope = { add: ["owner", "source", "target", "level"], to: "target" } as const;
    const link = place.within(scope);
    const skill = link.parse(withoutSteps, raw);
    const stepsLink = place.within(scope).at("do");
    const written = (raw as { do?: unknown }).do ?? undefined;
    const linkedSteps = stepsLink.parse(stepsAlone, written);
    if (!skill) return undefined;
    if (written !== undefined && skill.clip !== undefined)
      link.error("a skill has either `do` or `clip`, not both");
    if ((skill.charges.constant ?? 1) < 1) link.at("charges").error("must be at least 1");
    if (skill.groupCooldown && skill.group === undefined)
      link.at("groupCooldown").error("this needs a `group`");

    const self = link.pack.skills.get(String(link.path[1]))!;
    const uses = stepsLink.scope.aim;
    if (skill.aim !== undefined)
      Object.assign(uses, { target: skill.aim === "unit", point: skill.aim === "ground", passedTo: [] });
    else
      uses.target ||=
        link.scope.aim.target ||
        (skill.clip !== undefined && (skill.range !== undefined || skill.targets !== "anyone"));
    link.afterAll(() => {
      Object.assign(self, { aim: aimOf(uses, new Set()) });
      if (skill.clip !== undefined) checkClip(skill.clip, link.at("clip"));
    });

    return {
      needs: skill.needs,
      level: skill.level,
      mana: skill.mana,
      cost: skill.cost,
      cooldown: skill.cooldown,
      charges: skill.charges,
      group: skill.group ?? null,
      groupCooldown: skill.groupCooldown ?? skill.cooldown,
      range: skill.range ?? null,
      aim: "none",
      targets: skill.targets,
      sight: skill.sight,
      if: skill.if ?? null,
      tags: skill.tags,
      do: linkedSteps ?? null,
      clip: skill.clip ?? null,
      origin: { kind: "skill", id: self.id, skill: self },
      uses,
      ...displayOf(skill, link),
    };
  },
});

function aimOf(uses: AimUse, seen: Set<AimUse>): SkillConfig["aim"] {
  if (uses.target) return "unit";
  seen.add(uses);
  const passed = uses.passedTo
    .filter((skill) => !seen.has(skill.uses))
    .map((skill) => aimOf(skill.uses, seen));
  if (passed.includes("unit")) return "unit";
  return uses.point || passed.includes("ground") ? "ground" : "none";
}

function checkClip(id: string, link: Linker): void {
  const clips = link.pack.graphs.list.flatMap((graph) => graph.clips.map((clip) => clip.id));
  if (!clips.includes(id)) link.error(unknownName("clip", id, new Set(clips)), "undefinedName");
}
