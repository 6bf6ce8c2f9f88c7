import { defineEffect, distanceBetween, field, type Linked } from "../../engine/index.ts";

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
}

export const perDistance = defineEffect({
  type: "perDistance",
  description:
    "Runs steps each time the owner has moved a distance, whether it walked, was pushed or jumped.",
  fields,
  check({ every: { constant = 1 } }, link) {
    if (!(constant > 0)) link.at("every").error("the distance must be more than 0");
  },
  state: (_config, { owner: { body } }): Odometer => ({ x: body.x, y: body.y, metres: 0 }),
  hooks: () => ({
    attach: ({ state, owner: { body } }) => void Object.assign(state, { x: body.x, y: body.y }),
  }),
  afterTick(battle, effects) {
    for (const { effect } of effects) {
      const { owner, buff } = effect;
      const state = effect.state as Odometer;
      const moved = distanceBetween(state, owner.body);
      if (moved === 0) continue;
      Object.assign(state, { x: owner.body.x, y: owner.body.y });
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
