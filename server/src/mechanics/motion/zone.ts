import { defineStep, field, roundDown, z } from "../../engine/index.ts";
import { checkGround, groundFields, layOnGround } from "./ground.ts";
import { strikeSteps } from "./places.ts";

export const zone = defineStep({
  type: "zone",
  description: "Lays a shape on the ground that acts on the units in it for a while.",
  fields: {
    duration: field.duration().optional().describe("How long it lasts. Until something ends it by default."),
    every: field
      .duration()
      .prefault("1s")
      .describe("The first pulse is one interval in; one on the end still lands."),
    do: strikeSteps().optional().describe("Runs on each pulse for each unit in it, who is `target`."),
    onEnter: strikeSteps().optional().describe("Runs for a unit each time it comes in."),
    onExit: strikeSteps()
      .optional()
      .describe("Runs for a unit each time it goes out or dies, and for those inside when it ends."),
    charges: field
      .number()
      .optional()
      .describe("It ends after this many entries and projectiles met: 1 makes a pick-up or a mine."),
    stops: z
      .literal("projectiles")
      .optional()
      .describe("Its enemies' projectiles end in it, homing ones too, with no `onEnd`."),
    onStop: strikeSteps().optional().describe("Runs for each of those, whose caster is `target`."),
    onShot: strikeSteps()
      .optional()
      .describe(
        "Runs once for each enemy projectile that comes in, which is `area`; its caster is `target`.",
      ),
    shotSpeed: field
      .steady(field.number())
      .optional()
      .describe(
        "The share of their speed that enemies' projectiles keep in it, from 0 to 1; with `affects: anyone`, all but the actor's.",
      ),
    ...groundFields,
  },
  untargeted: true,
  check: checkGround,
  run(config, ctx, to) {
    const { duration, every } = config;
    const charges = config.charges ? roundDown(config.charges(ctx)) : Infinity;
    layOnGround(
      config,
      { kind: "zone", duration: duration?.(ctx) ?? Infinity, every: every(ctx), charges },
      ctx,
      to,
    );
  },
});
