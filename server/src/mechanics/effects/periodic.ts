import { defineEffect, field, type Fractions, type LiveEffect, z } from "../../engine/index.ts";

interface Rhythm {
  /** The tick of the last pulse, or of the start. */
  last: number;
  interval: number;
  readonly fractions: Fractions;
}

export const periodic = defineEffect({
  type: "periodic",
  description:
    "Runs steps at an interval, first one interval after the buff is applied. The actor is the buff's source.",
  fields: {
    every: field
      .duration()
      .describe("The interval. When it changes, the next pulse is the last plus the new one."),
    do: field.steps().describe("One pulse."),
    restart: z.boolean().default(false).describe("A refresh starts the rhythm again."),
    partial: z.boolean().default(false).describe("Time left over at the end gives a last, smaller pulse."),
  },
  check({ every }, link) {
    if (every.constant === 0) link.at("every").error("the interval must be at least one tick");
  },
  state: (_config, { owner }): Rhythm => ({
    last: owner.battle.tick,
    interval: Infinity,
    fractions: new Map(),
  }),
  hooks({ every, do: pulse, restart, partial }) {
    const schedule = (self: LiveEffect<Rhythm>): void => {
      const { state, buff, timer } = self;
      const { tick, pulses } = self.owner.battle;
      const wanted = every(buff.context);
      if (!Number.isNaN(wanted)) state.interval = Math.max(1, wanted);
      const next = state.last + state.interval;
      const due = partial && buff.endsAt > state.last ? Math.min(next, buff.endsAt) : next;
      const stillAhead = due > tick || (due === tick && pulses.through < tick);
      const queued = timer !== null && timer.slot >= 0 && timer.at === tick;
      self.wakeAt(stillAhead ? due : queued ? tick : tick + 1);
    };
    return {
      watches: { formulas: [every], check: schedule },
      attach({ state, buff, owner }) {
        // The rhythm ran on while the effect was switched off, and those pulses are lost.
        if (state.interval === Infinity) state.interval = Math.max(1, every(buff.context)) || Infinity;
        const passed = owner.battle.pulses.through - state.last;
        if (state.interval !== Infinity && passed > 0) state.last += passed - (passed % state.interval);
      },
      refresh({ state, owner }) {
        if (restart) state.last = owner.battle.tick;
      },
      wake(self) {
        const { state, buff, owner } = self;
        const { battle } = owner;
        const share = partial ? Math.min(1, (battle.tick - state.last) / state.interval) : 1;
        state.last = battle.tick;
        schedule(self);
        if (!owner.alive) return;
        const ctx = buff.context.copy();
        ctx.fractions = state.fractions;
        ctx.scale = share;
        if (!buff.config.gear) for (const observer of battle.observers) observer.pulsed?.(buff);
        pulse(ctx);
      },
    };
  },
});
