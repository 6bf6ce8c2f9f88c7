import { defineEffect, distanceBetween, field, type Linked, type Unit } from "../../engine/index.ts";

/** A unit that has gone this far in a tick earns no more runs in it. */
const MOST_RUNS = 100;

const fields = {
  every: field.number().describe("Metres."),
  longest: field.number().optional().describe("A jump of more metres than this in one tick does not count."),
  do: field.steps().describe("Runs once for each stretch."),
};

interface Odometer {
  x: number;
  y: number;
  metres: number;
  /** The life in which it stood there; -1 if it was dead. */
  life: number;
}

function markOf({ body, alive, life }: Unit): Omit<Odometer, "metres"> {
  return { x: body.x, y: body.y, life: alive ? life : -1 };
}

export const perDistance = defineEffect({
  type: "perDistance",
  description:
    "Runs steps each time the owner has moved a distance, whether it walked, was pushed or jumped.",
  fields,
  check({ every: { constant = 1 } }, link) {
    if (!(constant > 0)) link.at("every").error("the distance must be more than 0");
  },
  state: (_config, { owner }): Odometer => ({ ...markOf(owner), metres: 0 }),
  hooks: () => ({
    attach: ({ state, owner }) => void Object.assign(state, markOf(owner)),
  }),
  afterTick(battle, effects) {
    for (const { effect } of effects) {
      const { owner, buff } = effect;
      const state = effect.state as Odometer;
      // The way from a corpse to where it comes back was not travelled.
      const moved = state.life === owner.life ? distanceBetween(state, owner.body) : 0;
      Object.assign(state, markOf(owner));
      if (moved === 0) continue;
      const { every, longest, do: steps } = effect.config.fields as Linked<typeof fields>;
      const stretch = every(buff.context);
      if (!(stretch > 0) || moved > (longest?.(buff.context) ?? Infinity)) continue;
      const runs = Math.floor((state.metres + moved) / stretch + 1e-9);
      state.metres += moved - runs * stretch;
      for (let run = 0; run < Math.min(runs, MOST_RUNS) && effect.holds && owner.alive; run++) {
        steps(buff.context.copy());
        battle.settle();
      }
    }
  },
});
