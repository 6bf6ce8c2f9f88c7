import { schema, t } from "@colyseus/schema";
import { expect, test } from "vitest";
import { BattleState, positionOf, stateChecksum } from "../../../shared/wire/index.ts";
import { loadPack } from "../../src/content/index.ts";
import { Cinema } from "./screens.ts";
import { PACK } from "./support.ts";

const { pack } = await loadPack(PACK);

function duel(state?: BattleState) {
  const cinema = new Cinema(pack, "duel", state);
  const [ann, bob] = [cinema.seat("ann"), cinema.seat("bob")];
  /** Gives the patches that bob is sent. */
  function run(ticks: number, ...lines: string[]) {
    bob.patches.length = 0;
    cinema.run(ticks, ...lines);
    return [...bob.patches];
  }
  return { run, cinema, ann, bob };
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

test("a unit that comes out of hiding does not tell where it has walked from", () => {
  const { run, bob, cinema } = duel();
  run(40, "buff ann stealth", "place ann -15 15", "stick ann 0 -1");
  run(1, "unbuff ann stealth");
  const { body } = cinema.battle.seats[0]!.unit;
  expect(bob.unit("ann")).toMatchObject({ y: Math.round(body.y * 100), movedAt: bob.state.tick });
});

test("clients who are sent the same share one frame, and an ack goes to its own seat alone", () => {
  const { run, cinema, ann, bob } = duel();
  run(1, "buff bob poison");
  expect(ann.viewer.frame).toBe(bob.viewer.frame);
  cinema.projection.acknowledge(0, 77, 2);
  run(1);
  expect([ann, bob].map(({ state }) => state.seats[0]!.ack)).toEqual([77, 0]);
});

test("a unit that shows, moves and hides again within one tick is where it went", () => {
  const { run, bob } = duel();
  run(2, "buff bob stealth");
  run(1, "unbuff bob stealth", "place bob 12 12", "buff bob stealth");
  expect(positionOf(bob.unit("bob")!, bob.state)).toEqual({ x: 12, y: 12 });
});

test("keys and references are recycled, however many buffs come and go", () => {
  const { run, bob } = duel();
  const keys = new Set<string>();
  const refs = new Set<number>();
  for (let round = 0; round < 3000; round++) {
    run(1, `buff ${round % 2 ? "ann" : "bob"} haste for=2t`);
    for (const key of bob.state.buffs.keys()) keys.add(key);
    for (const ref of bob.decoder.root.refs.keys()) refs.add(ref);
  }
  expect(keys.size).toBeLessThanOrEqual(4);
  expect(refs.size).toBeGreaterThan(400);
  expect(refs.size).toBeLessThan(1000);
});

test("numbers past a small integer's range do not wrap", () => {
  const { run, bob } = duel();
  run(1, "set ann maxHp 5000000000");
  expect([...bob.state.units.values()].map((unit) => unit.hp)).toEqual([5_000_000_000, 100_000]);
});

test("fields that are added to the root, with schemas of their own, are sent beside the battle", () => {
  const Guild = schema({ gold: t.number().default(0) }, "Guild");
  const state = new (BattleState.extend({ guilds: t.map(Guild) }, "WithGuilds"))();
  const { run, bob, cinema } = duel(state);
  for (const name of ["red", "blue"]) {
    state.guilds.set(name, new Guild());
    run(1, "buff ann poison", `spawn ${name} hero`);
    state.guilds.get("red")!.gold += 5;
    run(1);
  }
  expect(bob.state.toJSON()).toMatchObject({ guilds: { red: { gold: 10 }, blue: { gold: 0 } } });
  expect(stateChecksum(bob.state)).toBe(stateChecksum(cinema.projection.stateOf(bob.viewer)));
});
