import { expect, test } from "vitest";
import { runBattle } from "../../src/balance/run.ts";
import { Battle, LIMITS } from "../../src/engine/index.ts";
import { packFromYaml, sessionOf } from "../support/packs.ts";

const crowd = (unit, count) => `
    timeLimit: 20s
    seats: [{ class: hero, x: 100 }]
    spawns: ${JSON.stringify(Array.from({ length: count }, (_, i) => ({ unit, team: 2 + (i % 2), x: i / count })))}`;

const loaded = await packFromYaml(`
buffs:
  thorns: { effects: [{ type: trigger, event: damaged, do: [{ type: damage, amount: 1, to: { of: enemies, within: 3 } }] }] }
  itch: { effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 1 }] }] }
  census:
    effects:
      - type: periodic
        every: 1t
        do: [{ type: heal, amount: 1, to: { of: anyone, where: 'nearby(target, "anyone", 50) < 0' } }]
  fog: { effects: [{ type: periodic, every: 1t, do: [{ type: zone, radius: 9, duration: 9s, every: 1t, do: [] }] }] }
  rally: { effects: [{ type: aura, buff: rallied, radius: 8 }] }
  rallied: { effects: [{ type: stat, stat: attack, add: 5 }] }
skills:
  again: { do: [{ type: cast, skill: again, to: source }, { type: cast, skill: again, to: source }] }
  nova: { cooldown: 1s, do: [{ type: damage, amount: 1, to: { of: enemies, count: 10 } }] }
  volley: { cooldown: 1t, do: [{ type: damage, amount: 1, to: { of: enemies, within: 4, count: 5 } }] }
trees:
  volley: { type: cast, skill: volley }
  spin: { type: cast, skill: again, to: owner }
  nova: { type: cast, skill: nova }
units:
  hero: {}
  bramble: { stats: { maxHp: 1000000 }, buffs: [thorns, itch] }
  top: { tree: spin }
  clerk: { buffs: [census] }
  smoker: { buffs: [fog] }
  gunner: { stats: { maxHp: 1000000 }, tree: volley }
  soldier: { stats: { maxHp: 1000000 }, tree: nova, buffs: [rally, itch] }
encounters:
  thorns: ${crowd("bramble", 20)}
  spin: ${crowd("top", 2)}
  census: ${crowd("clerk", 200)}
  fog: ${crowd("smoker", 400)}
  war: ${crowd("soldier", 400)}
  great-war:
    seats: [{ class: hero, count: 256, spread: 200 }]
    spawns: [{ unit: gunner, count: 1200, spread: 100 }, { unit: gunner, team: 3, count: 1200, spread: 101 }]
  levy: { endless: true, onStart: [{ type: summon, unit: gunner, count: 1200, spread: 100, team: 2 }, { type: summon, unit: gunner, count: 1200, spread: 101, team: 3 }] }
`);

function play(encounter, seconds = 20) {
  const battle = new Battle(loaded.pack, { seed: 1, encounter });
  const problems = [];
  let events = 0;
  let most = 0;
  const count = () => void (most = Math.max(most, ++events));
  battle.watch({ hit: count, cast: count, problem: (problem) => problems.push(problem) });
  while (!battle.outcome && battle.tick < seconds * 30) {
    events = 0;
    battle.step();
  }
  return { battle, most, overruns: problems.filter(({ kind }) => kind === "budget") };
}

test.for([
  ["thorns", "buffs.thorns"],
  ["spin", "skills.again"],
  ["census", "buffs.census"],
  ["fog", "buffs.fog"],
])("%s runs out of its budget, and is ended with the name %s", ([encounter, place]) => {
  const { battle, most, overruns } = play(encounter);
  expect(overruns.map((overrun) => overrun.place)).toEqual(Array(LIMITS.overruns).fill(place));
  expect(battle.outcome).toMatchObject({
    reason: "runaway",
    winner: null,
    cause: expect.stringContaining(place),
  });
  expect(most).toBeLessThanOrEqual(LIMITS.tickEvents + 1);
});

test("a runaway is cut at the same point every time", () => {
  expect(play("thorns").battle.hash()).toBe(play("thorns").battle.hash());
});

test("400 units in one heap, each with an aura, a poison and a blast, are within the budget", () => {
  const { battle, overruns, most } = play("war", 2);
  expect([battle.outcome, overruns]).toEqual([null, []]);
  expect(most).toBeGreaterThan(4000);
  expect(
    battle.units.filter(({ buffs }) => buffs.some(({ config }) => config.id === "rallied")),
  ).toHaveLength(400);
});

test("the budget grows with the units that an encounter lists, and not with those that it summons", () => {
  const { battle, overruns, most } = play("great-war", 0.2);
  expect([battle.outcome, overruns, battle.seats.length]).toEqual([null, [], 256]);
  expect(most).toBeGreaterThan(LIMITS.tickEvents);
  expect(play("levy", 0.2).battle.outcome).toMatchObject({ reason: "runaway" });
});

test("overruns that are far apart are cut, and the battle goes on", () => {
  const bursts = Array(LIMITS.overruns + 1).fill("cast a again\nwait 11s");
  const { battle } = sessionOf(loaded, ["spawn a", ...bursts].join("\n"));
  expect(battle.outcome).toBeNull();
});

test("a balance run fails at the first tick that is cut, and names the battle and the buff", () => {
  const plan = { encounter: "thorns", runs: 1, seed: 1, maxSeconds: 20, gear: [] };
  expect(() => runBattle(loaded.pack, plan, 0)).toThrow(
    /seed \d+ ran away in tick 30: buffs\.thorns: one tick/,
  );
});
