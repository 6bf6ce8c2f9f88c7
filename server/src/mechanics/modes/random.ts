import { type Battle, defineFunction, type Linker, Random } from "../../engine/index.ts";

const onlookers = new WeakMap<Battle, Random>();

/** The stream of a formula that rolls. A question from the console must not change the battle, so it has its own. */
export function diceFor({ pack, definition, path }: Linker): (battle: Battle) => Random {
  if (!Object.isFrozen(pack)) return (battle) => battle.stream(`${definition} ${path.at(-1)}`);
  return (battle) => {
    if (!onlookers.has(battle)) onlookers.set(battle, new Random(battle.seed, `console ${battle.tick}`));
    return onlookers.get(battle)!;
  };
}

export const random = defineFunction({
  name: "random",
  description: "A number from 0 up to 1, drawn from the seed; or one between two numbers.",
  parameters: ["number?", "number?"],
  returns: "number",
  rolls: true,
  compile([first, second], link) {
    const dice = diceFor(link);
    return (ctx) => {
      const [low, high] = second ? [first!(ctx), second(ctx)] : [0, first?.(ctx) ?? 1];
      return low + dice(ctx.battle).next() * (high - low);
    };
  },
});
