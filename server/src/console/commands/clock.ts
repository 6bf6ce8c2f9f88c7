import { type ConsoleCommand, ConsoleError, defineCommand, type Driver, type Setting } from "../command.ts";
import { arg } from "../parameters.ts";

/** Over nine hours at 30 ticks a second. */
const LONGEST_WAIT = 1_000_000;

function restart(driver: Driver, change: Partial<Setting>): void {
  driver.restart({ ...driver.setting, ...change });
}

export const clockCommands: ConsoleCommand[] = [
  defineCommand({
    name: "wait",
    description: "Runs ticks. No other command lets time pass.",
    args: { ticks: arg.duration() },
    run({ ticks }, _battle, call) {
      if (ticks > LONGEST_WAIT) throw new ConsoleError(`one wait may last at most ${LONGEST_WAIT} ticks`);
      call.driver().wait(ticks);
    },
  }),
  defineCommand({
    name: "end",
    description: "Ends the battle, which removes every buff without running its steps.",
    run: (_values, battle) => battle.end(),
  }),
  defineCommand({
    name: "arena",
    description: "Puts the battle inside an arena, with its walls and pillars.",
    args: { arena: arg.ref("arenas", "ARENA") },
    run: ({ arena }, battle) => battle.space.setArena(arena),
  }),
  defineCommand({
    name: "encounter",
    description: "Starts again with an encounter: its arena, its spawns, and seats played by their trees.",
    afterEnd: true,
    args: { encounter: arg.ref("encounters", "ENCOUNTER") },
    run: ({ encounter }, _battle, call) => restart(call.driver(), { encounter: encounter.id }),
  }),
  defineCommand({
    name: "seed",
    description: "Starts again with another seed, in the same encounter if there is one.",
    afterEnd: true,
    args: { seed: arg.number({ min: 0, max: 0xffffffff, whole: true }) },
    run: ({ seed }, _battle, call) => restart(call.driver(), { seed }),
  }),
];
