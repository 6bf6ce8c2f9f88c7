import { z } from "zod";
import { LIMITS } from "../../server/src/engine/index.ts";
import { seconds } from "../../server/src/seconds.ts";
import { BEHAVIOURS, type Behaviour, type BehaviourName } from "./behaviours.ts";
import { MISBEHAVIOURS, type Misbehaviour } from "./misbehaviour.ts";
import { METRICS, type Metric, type Thresholds } from "./thresholds.ts";

const DURATION_HELP = "expected a duration with its unit, such as 200ms, 30s or 10m";

/** In milliseconds. A bare number is refused: `think: 200` and `duration: 200` would not mean the same unit. */
const duration = z
  .string(DURATION_HELP)
  .regex(/[a-z]$/, DURATION_HELP)
  .pipe(seconds("10d") as z.ZodType<number, string>)
  .transform((value) => Math.round(value * 1000));
const interval = duration.pipe(z.number().min(10, "expected at least 10ms"));

const behaviourNames = [...Object.keys(BEHAVIOURS), ...Object.keys(MISBEHAVIOURS)];

const groupFields = z
  .strictObject({
    encounter: z.string(),
    rooms: z.int().min(1).max(10_000),
    bots: z.int().min(1).max(LIMITS.seats),
    spectators: z.int().min(0).max(100),
    light: z.int().min(0).max(LIMITS.seats),
    join: z.enum(["private", "matchmaking", "queue"]),
    class: z.union([z.string().transform((one) => [one]), z.array(z.string())]),
    behaviour: z.custom<BehaviourName | Misbehaviour | Behaviour>(
      (value) => typeof value === "function" || behaviourNames.includes(value as string),
      `expected a function or one of ${behaviourNames.join(", ")}`,
    ),
    think: interval,
    stay: interval,
    dropEvery: interval,
    dropFor: duration,
    latency: duration,
    jitter: duration,
    checkEvery: duration,
    smooth: z.boolean(),
  })
  .partial();

const limits = z
  .strictObject({ min: z.number().optional(), max: z.number().optional() })
  .refine(({ min, max }) => min !== undefined || max !== undefined, "expected a min, a max or both");

const scriptSchema = groupFields.extend({
  name: z.string().default("load"),
  duration: duration.prefault("30s"),
  rampUp: duration.prefault("0s"),
  warmUp: duration.prefault("0s"),
  groups: z.array(groupFields).min(1).default([{}]),
  thresholds: z.partialRecord(z.enum(Object.keys(METRICS) as Metric[]), limits).default({}),
});

const overridesSchema = groupFields
  .pick({ encounter: true, rooms: true, bots: true })
  .extend({ duration: duration.optional(), rampUp: duration.optional() });

const GROUP_DEFAULTS = {
  encounter: "dragon-lair",
  rooms: 1,
  spectators: 0,
  light: 0,
  class: [] as string[],
  behaviour: "fight" as BehaviourName | Misbehaviour | Behaviour,
  latency: 0,
  jitter: 0,
};

/** A script as it is written. A group's fields may stand at the top, where they are every group's defaults. */
export type LoadScript = z.input<typeof scriptSchema>;

/** What flags replace in a script. `encounter`, `rooms` and `bots` go to its first group. */
export type Overrides = z.input<typeof overridesSchema>;

export type Group = z.output<typeof groupFields> &
  typeof GROUP_DEFAULTS & { bots: number; staffOnly?: boolean };

/** A checked script, with times in milliseconds. `bots` and `join` default to what suits the encounter. */
export interface Plan<PlannedGroup = Group> {
  name: string;
  duration: number;
  rampUp: number;
  warmUp: number;
  groups: PlannedGroup[];
  thresholds: Thresholds;
}

export type DraftGroup = Omit<Group, "bots"> & { bots?: number };

export class ScriptError extends Error {
  readonly issues: readonly z.core.$ZodIssue[];

  constructor(issues: readonly z.core.$ZodIssue[], place: (issue: z.core.$ZodIssue) => string = () => "") {
    super(
      issues
        .map((issue) => `${place(issue)}${issue.path.join(".") || "script"}: ${issue.message}`)
        .join("\n"),
    );
    this.issues = issues;
  }
}

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw new ScriptError(result.error.issues);
  return result.data;
}

function withoutUndefined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}

/** Gives a TypeScript script its types. */
export function defineLoad(script: LoadScript): LoadScript {
  return script;
}

export function planScript(script: LoadScript, overrides: Overrides = {}): Plan<DraftGroup> {
  const { name, duration, rampUp, warmUp, groups, thresholds, ...shared } = parse(scriptSchema, script);
  const { duration: newDuration, rampUp: newRampUp, ...first } = parse(overridesSchema, overrides);
  return {
    name,
    duration: newDuration ?? duration,
    rampUp: newRampUp ?? rampUp,
    warmUp,
    thresholds,
    groups: groups.map((group, index) => ({
      ...GROUP_DEFAULTS,
      ...withoutUndefined(shared),
      ...withoutUndefined(group),
      ...withoutUndefined(index === 0 ? first : {}),
    })),
  };
}
