import { runLine } from "../../src/console/index.ts";
import type { LoadedPack } from "../../src/content/index.ts";
import { Battle, type Command } from "../../src/engine/index.ts";
import type { ReplayParts } from "../../src/replay/format.ts";
import { decodeReplay, encodeReplay, Recorder } from "../../src/replay/index.ts";
import { skirmish } from "../store/support.ts";

type Script = Record<number, Command[]>;

const stick = (x: number, y = 0): Command => ({
  type: "input",
  player: "ann",
  x,
  y,
  presses: 0,
  held: 0,
  lag: 0,
});

export const SCRIPT: Script = {
  0: [
    {
      type: "takeSeat",
      player: "ann",
      name: "Ann",
      class: "mage",
      loadout: [{ item: "belt", quality: 1.2 }],
    },
  ],
  5: [stick(0.64, -0)],
  20: [{ type: "console", line: "spawn extra rat team=2 x=3", by: "gm" }],
  40: [stick(Math.SQRT1_2, -1), { type: "cast", player: "ann", skill: "strike", target: 3 }],
  200: [{ type: "leaveSeat", player: "ann" }],
};

/** A live battle would not have its first hash until later than these end. */
export const HASHED_AT = 150;

export function record(script = SCRIPT, loaded: LoadedPack = skirmish, ticks = 320) {
  const battle = new Battle(loaded.pack, { seed: 7, encounter: "yard", console: runLine });
  const recorder = new Recorder({ id: "test", loaded, seed: 7, battle });
  const hashes: string[] = [];
  let thrown: unknown;
  try {
    for (let tick = 0; tick <= ticks; tick++) {
      if (tick > 0) recorder.step();
      if (tick === HASHED_AT) recorder.checkpoint();
      for (const command of script[tick] ?? []) recorder.apply(command);
      hashes.push(battle.hash());
    }
  } catch (error) {
    thrown = error;
  }
  const result = recorder.finish(thrown);
  return {
    header: recorder.header,
    result,
    pack: loaded.data,
    journal: recorder.takeJournal().bytes,
    hashes,
  };
}

export const reopen = (parts: ReplayParts) => decodeReplay(encodeReplay(parts));
