import { z } from "zod";
import { ACTS } from "../../../../shared/codes.ts";
import { MOTION_LIMIT } from "../../../../shared/motion/index.ts";
import { condition, constant, duration, number, ticks } from "../formulas/fields.ts";
import { custom, ref, scoped, word } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { shapeFields } from "../space/index.ts";
import { steps } from "../steps/link.ts";

/** A clip's id, with its place: whether it exists is known only once the graph has inherited its clips. */
export interface ClipName {
  readonly id: string;
  readonly link: Linker;
}

const clipName = custom(word(), (id, link): ClipName => ({ id, link }));

function between(least: number, most: number): z.ZodType<number, string | number | boolean> {
  return custom(constant(), (value, link) => {
    if (value < least || value > most) link.error(`expected a number from ${least} to ${most}, got ${value}`);
    return value;
  }).meta({ kind: "constant" });
}

const CONDITION_VARIABLES = [
  "stick",
  "grounded",
  "falling",
  "connected",
  "wasHit",
  "wasBlocked",
  "hitDamage",
];

const windowFields = {
  after: ticks().prefault(0).describe("Only once this much of the clip has been played."),
  before: ticks().prefault(0).describe("Only until this much of the clip has been played."),
};

const interruptFields = {
  to: clipName.describe("The clip to enter, if the gate allows."),
  when: scoped({ add: CONDITION_VARIABLES }, condition()).prefault(true).describe("What must hold."),
  ...windowFields,
};

export const interruptSchema = z.strictObject(interruptFields);

export const hitSchema = z.strictObject({
  reach: number().describe("Metres from the unit's centre to the edge of an enemy's body."),
  ...shapeFields,
  height: z.number().min(0).optional().describe("Misses an enemy more than this many metres above or below."),
  tags: z.array(word()).default([]).describe("Carried by its damage, with those of the skill."),
  hitstun: ticks().optional().describe("How long a `stun` clip holds the enemy, after the tick of contact."),
  blockstun: ticks().optional().describe("The same, for an enemy who guards."),
  hitstop: z
    .union([
      z.strictObject({
        self: ticks().prefault(0).describe("For the attacker."),
        target: ticks().prefault(0).describe("For the enemy."),
      }),
      ticks(),
    ])
    .prefault(0)
    .describe("How long both fighters freeze on contact, or `self` and `target` apart."),
  do: steps().prefault([]).describe("Runs for each enemy struck, who is `target`."),
  onBlock: steps().optional().describe("Runs in place of `do` for an enemy who guards."),
});

// No field has a default here, so that one left out can be inherited.
export const clipSchema = z
  .strictObject({
    like: clipName.describe("Another clip, whose fields it starts from."),
    replace: z.boolean().describe("Discards the inherited clip of this id, instead of changing it."),
    tags: z.array(word()).describe("Free words, for `playing`, `except` and clients."),
    length: duration().describe("How long it plays. A formula is worked out on entry."),
    next: clipName.describe("Entered on the tick after its length has been played."),
    loop: z.boolean().describe("It plays until it is interrupted; with a `length`, again and again."),
    needs: z
      .enum([...ACTS, "none"])
      .describe("Checked by the gate on entry and while it plays. With a `hit`, `attack` by default."),
    interrupts: z.array(interruptSchema).describe("The first that holds is taken. Inherited ones come last."),
    busy: z.boolean().describe("The unit can start no skill while it plays."),
    move: between(0, 10).describe("The share of the unit's speed that the stick commands; 100% by default."),
    turn: z.boolean().describe("The stick turns the unit; by default, unless `move` is 0."),
    face: z
      .enum(["stick", "enemy", "target", "none"])
      .describe("On entry, turns to the `stick` or the nearest `enemy`; `target` tracks the skill's target."),
    dash: between(-MOTION_LIMIT, MOTION_LIMIT).describe("Metres a second along the unit's facing."),
    jump: between(-100, 100).describe("Upward metres a second, set on entry."),
    gravity: between(0, 10).describe("The share of the graph's gravity; 100% by default."),
    hit: hitSchema.describe("Strikes each enemy in its shape once each time the clip plays."),
    invulnerable: z
      .union([z.boolean(), z.strictObject(windowFields)])
      .describe("Hits and projectiles pass through, and direct damage meets immunity. May be a window."),
    guard: z
      .strictObject({
        arc: z.number().positive().max(360).default(180).describe("Degrees covered, around the facing."),
        damage: between(0, 1).prefault(0).describe("The share of direct damage that gets through."),
      })
      .describe("Hits from the front give `wasBlocked` in place of `wasHit`."),
    stun: z.boolean().describe("Entered on a hit, it lasts that hit's `hitstun` or `blockstun`."),
    superArmor: z.boolean().describe("Hits still hurt, but `wasHit` does not hold."),
    poise: between(0, Infinity).describe("In place of the graph's `poise`, while it plays."),
    do: steps().describe("Runs on entry."),
    pulse: z
      .strictObject({
        every: ticks().describe("The first pulse is one interval in; one that falls on the end still lands."),
        do: steps().describe("Runs on each pulse."),
      })
      .describe("Makes it a channel."),
    finish: steps().describe("Runs once its whole length has been played: the end of a cast time."),
  })
  .partial();

export const graphSchema = z
  .strictObject({
    extends: ref("graphs").describe("A graph whose fields and clips it starts from."),
    start: clipName.describe(
      "The clip that a unit begins in, and returns to when it loses what a clip needs.",
    ),
    opening: clipName.describe("Played in place of `start` when the unit first appears."),
    death: clipName.describe("Entered when the unit dies."),
    buffer: ticks().describe("How long a press is remembered; 4 ticks by default."),
    gravity: between(1, 200).describe("Metres a second, each second; 24 by default."),
    poise: between(0, Infinity).describe("Damage that must add up before `wasHit` holds; 0 by default."),
    poiseRecovery: ticks().describe("The calm after which that damage is forgotten; 3s by default."),
    any: z
      .array(
        z.strictObject({
          ...interruptFields,
          except: z.array(clipName).default([]).describe("Clips that do not try it, by id or tag."),
        }),
      )
      .describe("Interrupts that every clip tries before its own. Inherited ones come last."),
    clips: z.record(z.string(), clipSchema).describe("The clips, by id."),
  })
  .partial();

export type WrittenGraph = z.output<typeof graphSchema>;
export type WrittenClip = z.output<typeof clipSchema>;
export type WrittenInterrupt = z.output<typeof interruptSchema>;
export type WrittenHit = z.output<typeof hitSchema>;

/** The fields of a unit template that say how it moves and acts. */
export const actingFields = {
  graph: ref("graphs").optional().describe("Its action graph. Without one it only walks and casts."),
  poses: ref("poses").optional().describe("Its set of poses."),
  radius: z
    .number()
    .min(0)
    .max(20)
    .default(0)
    .describe("Metres. Walls stop its body, and hits reach its edge."),
};
