// The fields that make an encounter a mode.
import { z } from "zod";
import { carriedEffects } from "../buffs/config.ts";
import { condition, constant, duration, number, place, steady } from "../formulas/fields.ts";
import { custom, list, ref, scoped, word } from "../pack/custom-field.ts";
import { steps } from "../steps/link.ts";

export interface VarConfig {
  /** Shown to players. */
  readonly name: string;
  readonly start: number;
  /** Clients are not sent it. */
  readonly secret: boolean;
}

const shown = z.strictObject({
  start: constant().prefault(0).describe("Its first value."),
  name: word().optional().describe("Shown to players; its key by default."),
  secret: z.boolean().default(false).describe("Clients are not sent it."),
});

function vars(): z.ZodType<ReadonlyMap<string, VarConfig>, Record<string, unknown>> {
  return custom(z.record(z.string(), z.union([shown, constant()])), (written) => {
    const entries = Object.entries(written).map(([key, value]): [string, VarConfig] =>
      typeof value === "number"
        ? [key, { name: key, start: value, secret: false }]
        : [key, { ...value, name: value.name ?? key }],
    );
    return new Map(entries);
  }) as never;
}

/** The variables of an encounter's own steps, effects and tree. `owner` is the script, which has no body. */
export const SCRIPT_SCOPE = { add: ["owner", "source"], to: "owner", script: true } as const;

const objective = z.strictObject({
  name: word().optional().describe("Shown to players; its key by default."),
  at: place().optional().describe("Where it is."),
  radius: constant().optional().describe("Metres that it covers there."),
  progress: number().optional().describe("How far along it is, from 0 to 1."),
  team: number().optional().describe("Whose it is; 0 for nobody's."),
  while: condition().optional().describe("It is shown only while this holds."),
});

export const scriptFields = {
  victory: z
    .enum(["lastStanding", "script"])
    .default("lastStanding")
    .describe("With `script`, only an `endBattle` step or the time limit ends it."),
  vars: vars().prefault({}).describe("Its numbers, read as `battle.NAME`: each a first value, or a map."),
  teamVars: vars().prefault({}).describe("The same for each team, read with `teamVar`."),
  onStart: scoped(SCRIPT_SCOPE, steps())
    .optional()
    .describe("Steps run once, when its seats and spawns are there."),
  onTimeLimit: scoped(SCRIPT_SCOPE, steps())
    .optional()
    .describe("Steps run at the time limit, which may still name a winner with `endBattle`."),
  effects: carriedEffects.describe("As a buff's. Its triggers hear everyone."),
  tree: ref("trees").optional().describe("Runs its phases and waves, before any unit's tree."),
  everySeat: z
    .strictObject({
      buffs: list(ref("buffs")).prefault([]).describe("As if its template had these too."),
      resources: list(ref("resources")).prefault([]).describe("As if its template had these too."),
      tree: ref("trees").optional().describe("Plays it when no player does, in place of its template's."),
    })
    .prefault({})
    .describe("What a unit in a seat has in this encounter, whatever its class."),
  respawn: scoped(
    { add: ["owner"] },
    z.strictObject({
      after: duration().describe("How long after its death. `owner` is the dead unit."),
      at: place().optional().describe("Where; worked out when it comes back. At its seat by default."),
      if: condition().optional().describe("It comes back only if this holds at its death."),
    }),
  )
    .optional()
    .describe("Brings the units of seats back. A team that is waiting to is still in the battle."),
  objectives: steady(z.record(z.string(), objective))
    .prefault({})
    .describe("What clients show as the things to do. No rule reads them."),
};
