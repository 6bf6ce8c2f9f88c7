import { z } from "zod";
import { constant, ticks } from "../formulas/fields.ts";
import { unknownName } from "../support/names.ts";
import { custom } from "./custom-field.ts";

/** The pipeline's own handlers, which `order` may move as it moves an effect's. */
const HANDLER_ORDER = { crit: 50, mitigation: 600 };

const order = custom(z.record(z.string(), z.number()), (moved, link) => {
  const orders = new Map<string, number>(Object.entries(HANDLER_ORDER));
  for (const effect of link.pack.registry.effects.values()) orders.set(effect.type, effect.order ?? 0);
  for (const [name, value] of Object.entries(moved)) {
    if (orders.has(name)) orders.set(name, value);
    else link.at(name).error(unknownName("effect", name, orders.keys()));
  }
  return orders as ReadonlyMap<string, number>;
});

export const tickRateSchema = z.int().min(1).max(120).default(30).describe("Ticks a second.");

export const settingsSchema = z.strictObject({
  tickRate: tickRateSchema,
  buttons: z
    .array(z.string())
    .max(16)
    .prefault(["attack", "jump", "dodge", "guard"])
    .describe("The first buttons, in the order of their bits. Graphs add any others that they read."),
  maxRewind: ticks()
    .prefault("400ms")
    .describe("How far back a player's hit may be judged, to make up for lag."),
  castLeeway: constant()
    .prefault("50%")
    .describe("How far past its `range` a skill still reaches when its cast finishes or its channel pulses."),
  corpseTime: ticks().prefault("5s").describe("How long a dead summon stays."),
  smoothCrit: z.boolean().default(false).describe("Makes streaks of critical hits, and of none, rare."),
  offline: z
    .boolean()
    .default(false)
    .describe("Lets any player download the whole pack from the server, to play it offline."),
  order: order.prefault({}).describe("Default pipeline orders, by effect type, `crit` or `mitigation`."),
  diminishing: z
    .strictObject({
      steps: z
        .array(constant())
        .prefault([1, 0.5, 0.25])
        .describe("How long each application in a row lasts."),
      reset: ticks()
        .prefault("15s")
        .describe("The calm after the last one ends that starts the count again."),
    })
    .prefault({})
    .describe("Diminishing returns."),
  threat: z
    .strictObject({
      healing: constant()
        .prefault(0.5)
        .describe("Threat per hp healed, split among the enemies of the healed."),
      melee: constant()
        .prefault(1.1)
        .describe("A challenger in melee takes over above this share of the holder's."),
      ranged: constant().prefault(1.3).describe("The same, from further away."),
      meleeRange: constant().prefault(5).describe("Metres that count as melee."),
    })
    .prefault({})
    .describe("The threat table."),
  gear: z
    .strictObject({
      quality: z
        .strictObject({
          min: constant().prefault(0.4).describe("The lowest roll."),
          max: constant().prefault(1.5).describe("The highest roll."),
        })
        .prefault({})
        .describe("The range of a dropped item's quality."),
      tiers: z
        .record(z.string(), constant())
        .prefault({ low: 0, medium: 1, high: 1.2 })
        .describe("Each tier's name and the quality at which it starts."),
    })
    .prefault({})
    .describe("Item quality."),
});

export type Settings = z.output<typeof settingsSchema>;
