import { z } from "zod";
import type { Point } from "../context.ts";
import { constant, ticks } from "../formulas/fields.ts";
import { custom, type Linked, ref, scoped } from "../pack/custom-field.ts";
import { requireWord } from "../pack/words.ts";
import { pathField } from "../space/figures.ts";
import { steps } from "../steps/link.ts";

/** The variables of a tree's formulas and steps. */
export const TREE_SCOPE = { add: ["owner", "source", "target"], to: "owner" } as const;

function metres(): z.ZodType<number, string | number | boolean> {
  return custom(constant(), (value, link) => {
    if (value < 0) link.error("this cannot be negative");
    return value;
  }).meta({ kind: "constant" });
}

/** The name of one of the arena's `paths`, or a list of `[x, y]`. */
export function routeField(): z.ZodType<string | readonly Point[], string | [number, number][]> {
  return custom(z.union([z.string(), pathField()]), (path, link) => {
    if (typeof path === "string") requireWord("path", path, link);
    return path;
  });
}

/** The fields that unit templates have for their trees. */
export const mindFields = {
  tree: ref("trees").optional().describe("The behavior tree that plays it when no player does."),
  sight: metres().prefault(20).describe("Metres that its tree sees, where no wall or pillar is in the way."),
  memory: ticks().prefault("3s").describe("How long its tree keeps a target that is out of sight."),
  thinkEvery: ticks()
    .prefault("1t")
    .describe(
      "How often its tree decides, which makes a horde cheap. In between it keeps walking as it was.",
    ),
  leash: metres()
    .optional()
    .describe(
      "Pulled further than this many metres from where it spawned, or with its attackers dead, it walks back and resets.",
    ),
  onLeash: scoped(TREE_SCOPE, steps()).optional().describe("Steps for when it turns for home."),
  onReset: scoped(TREE_SCOPE, steps()).optional().describe("Steps for when it is home again, and has reset."),
};

/** The fields that an encounter has for its units' trees. */
export const sleepFields = {
  sleepBeyond: z
    .union([z.literal(false), z.number().min(0)])
    .default(60)
    .describe("Metres from every seat beyond which a unit that has no fight decides only once a second."),
};

/** The fields that an encounter's spawns have for their trees. */
export const mindSpawnFields = {
  path: routeField()
    .optional()
    .describe(
      "One of the arena's `paths`, or the places, each `[x, y]`, that its `patrol` nodes visit in turn.",
    ),
};

export type MindSpawn = Linked<typeof mindSpawnFields>;
