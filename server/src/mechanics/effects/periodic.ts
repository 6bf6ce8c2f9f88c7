import { defineEffect, field, Timer, watch, z } from "../../engine/index.ts";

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
  create({ every, do: pulse, restart, partial }, buff) {
    const { owner } = buff;
    const { battle } = owner;
    let last = battle.tick;
    let interval = Infinity;
    const fractions = new Map<number, number>();

    const timer = new Timer(battle.nextAge(), () => {
      const share = partial ? Math.min(1, (battle.tick - last) / interval) : 1;
      last = battle.tick;
      schedule();
      if (!owner.alive) return;
      const ctx = buff.context.copy();
      ctx.fractions = fractions;
      ctx.scale = share;
      if (!buff.config.gear) for (const observer of battle.observers) observer.pulsed?.(buff);
      pulse(ctx);
    });

    const schedule = (): void => {
      const wanted = every(buff.context);
      if (!Number.isNaN(wanted)) interval = Math.max(1, wanted);
      const due = partial && buff.endsAt > last ? Math.min(last + interval, buff.endsAt) : last + interval;
      const stillAhead = due > battle.tick || (due === battle.tick && battle.pulses.through < battle.tick);
      const queued = timer.slot >= 0 && timer.at === battle.tick;
      battle.pulses.set(timer, stillAhead ? due : queued ? timer.at : battle.tick + 1);
    };
    const watcher = watch(buff, [every], schedule);

    return {
      attach() {
        // The rhythm ran on while the effect was switched off, and those pulses are lost.
        if (interval === Infinity) interval = Math.max(1, every(buff.context)) || Infinity;
        const passed = battle.pulses.through - last;
        if (interval !== Infinity && passed > 0) last += passed - (passed % interval);
        watcher.attach();
      },
      detach() {
        watcher.detach();
        battle.pulses.cancel(timer);
      },
      refresh() {
        if (restart) last = battle.tick;
      },
      update: watcher.update,
    };
  },
});
