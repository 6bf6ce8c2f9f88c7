import { ClientState, type Client } from "@colyseus/core";
import { expect, test } from "vitest";
import { BattleState } from "../../../shared/wire/index.ts";
import { runLine } from "../../src/console/index.ts";
import { loadPack } from "../../src/content/index.ts";
import { Battle } from "../../src/engine/index.ts";
import { Projection } from "../../src/rooms/index.ts";
import { StateSerializer } from "../../src/rooms/sync/serializer.ts";
import { PACK } from "./support.ts";

const { pack } = await loadPack(PACK);

/** A duel between ann and bob, and the patches that bob is sent. */
function duel() {
  const battle = new Battle(pack, { seed: 1, encounter: "duel", console: runLine });
  for (const player of ["ann", "bob"]) battle.apply({ type: "takeSeat", player, name: player });
  const state = new BattleState();
  const projection = new Projection(battle, state);
  const serializer = new StateSerializer(state, projection.changedViews, () => {});
  serializer.reset();
  function run(ticks: number, ...lines: string[]) {
    for (const line of lines) expect(battle.apply({ type: "console", line }).code, line).toBe("ok");
    const patches: Uint8Array[] = [];
    for (let tick = 0; tick < ticks; tick++) {
      battle.step();
      projection.flush();
      const bob = {
        state: ClientState.JOINED,
        view: projection.viewOf(1),
        ref: {},
        raw: (bytes: Uint8Array) => patches.push(bytes),
      };
      serializer.encode();
      serializer.applyPatches([bob as unknown as Client]);
      projection.clearEvents();
    }
    return patches;
  }
  return { run, projection, state };
}

const sizes = (patches: Uint8Array[]) => patches.map((patch) => patch.length);

test("counting down and walking straight cost no more bytes than standing idle", () => {
  const idle = duel();
  const busy = duel();
  idle.run(2);
  busy.run(
    2,
    "buff ann haste for=60s",
    "buff bob ward for=60s",
    "buff bob plan for=60s",
    "stick ann 0.31 -0.77",
  );
  const patches = busy.run(60);
  expect(patches).toHaveLength(60);
  expect(sizes(patches)).toEqual(sizes(idle.run(60)));
});

test("what an opponent is sent does not depend on what is hidden from them", () => {
  const play = (place: string, stick: string, buff: string) => {
    const { run } = duel();
    return [
      ...run(2, "buff bob oath"),
      ...run(20, `place ann ${place}`, "buff ann stealth for=60s", `buff ann ${buff}`, `stick ann ${stick}`),
      ...run(20, "cast ann halo", "press ann jump"),
    ];
  };
  expect(play("-15 15", "0 -1", "poison")).toEqual(play("-9 -9", "-1 1", "haste"));
});

test("a seat has no view until there is a secret for it", () => {
  const { run, projection } = duel();
  run(2, "buff bob poison", "buff bob ledger", "buff ann plan");
  expect([projection.viewOf(0) !== undefined, projection.viewOf(1) !== undefined]).toEqual([true, false]);
});

test("a unit that shows, moves and hides again within one tick is where it went", () => {
  const { run, projection } = duel();
  run(2, "buff bob stealth");
  run(1, "unbuff bob stealth", "place bob 12 12", "buff bob stealth");
  expect([...projection.secretsOf(1)!.units.values()].map(({ x, y }) => [x, y])).toEqual([[1200, 1200]]);
});

test("keys are recycled, however many buffs come and go", () => {
  const { run, state } = duel();
  const keys = new Set<string>();
  for (let round = 0; round < 200; round++) {
    run(1, `buff ${round % 2 ? "ann" : "bob"} haste for=2t`);
    for (const key of state.buffs.keys()) keys.add(key);
  }
  expect(keys.size).toBeLessThanOrEqual(3);
});

test("numbers past a small integer's range do not wrap", () => {
  const { run, state } = duel();
  run(1, "set ann maxHp 5000000000");
  expect([...state.units.values()].map((unit) => unit.hp)).toEqual([5_000_000_000, 100_000]);
});
