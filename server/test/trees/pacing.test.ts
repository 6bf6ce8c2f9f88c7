import { expect, test } from "vitest";
import { Battle, dealDamage, distanceBetween, spawn } from "../../src/engine/index.ts";
import { packFromYaml } from "../support/packs.ts";

const { pack } = await packFromYaml(`
trees:
  tally: { type: steps, do: [{ type: remember, key: thoughts, set: 'recall(owner, "thoughts") + 1' }] }
  lurk: { type: selector, children: [{ type: target, child: { type: chase, within: 1.5 } }, { type: subtree, tree: tally }] }
  hunt: { type: target, sight: false, child: { type: chase, within: 1.5 } }
  laps: { type: patrol, path: [[9, 0], [9, 9], [0, 0]] }
units:
  hero: {}
  lurker: { tree: lurk }
  sentry: { tree: laps }
  hound: { tree: hunt }
  dullard: { tree: hunt, thinkEvery: 500ms }
  dreamer: { tree: tally, thinkEvery: 200ms }
encounters:
  wilds: &wilds { endless: true, seats: [{ class: hero }] }
  wakeful: { <<: *wilds, sleepBeyond: false }
`);

function begin(encounter, ...units) {
  const battle = new Battle(pack, { seed: 1, encounter });
  for (const [unit, x, y = 0] of units) spawn(battle, { template: pack.units.get(unit), team: 2, x, y });
  return [battle, ...battle.units];
}

function wait(battle, ticks) {
  for (let tick = 0; tick < ticks; tick++) battle.step();
}

const thoughts = ({ mind }) => mind.blackboard.get("thoughts");

test("far from every seat a unit decides once a second, unless the encounter says not", () => {
  const counted = (encounter) => {
    const [battle, , near, far] = begin(encounter, ["lurker", 50], ["lurker", 70]);
    wait(battle, 300);
    return [thoughts(near), thoughts(far)];
  };
  expect(counted("wilds")).toEqual([300, expect.toBeOneOf([10, 11])]);
  expect(counted("wakeful")).toEqual([300, 300]);
});

test("a sleeper wakes in the tick after a blow, and before a player who walks up is in its sight", () => {
  const [battle, hero, struck, approached] = begin("wilds", ["lurker", -100], ["lurker", 70]);
  wait(battle, 40);
  dealDamage(struck, 1, { source: hero });
  battle.step();
  expect(struck.mind.target).toBe(hero);

  hero.action.input(1, 0, 0, 0, 0);
  while (distanceBetween(hero.body, approached.body) > 20) battle.step();
  battle.step();
  expect(approached.mind.target).toBe(hero);
});

test("a sleeper keeps walking, and is where it would have been", () => {
  const [asleep, awake] = ["wilds", "wakeful"].map((encounter) => {
    const [battle, , sentry] = begin(encounter, ["sentry", 100]);
    wait(battle, 500);
    return sentry.body;
  });
  expect(distanceBetween(asleep, awake)).toBeLessThan(0.5);
});

test("one that thinks seldom walks as fast, and stops as near", () => {
  const [battle, hero, hound, dullard, dreamer] = begin(
    "wakeful",
    ["hound", 20],
    ["dullard", -20],
    ["dreamer", 9],
  );
  wait(battle, 60);
  expect([dullard.body.x, thoughts(dreamer)]).toEqual([-hound.body.x, expect.toBeOneOf([10, 11])]);
  wait(battle, 90);
  expect(distanceBetween(dullard.body, hero.body)).toBeCloseTo(distanceBetween(hound.body, hero.body), 1);
});

test("in a great battle each hunter finds the very nearest enemy, however far", () => {
  const scattered = Array.from({ length: 300 }, (_, i) => [
    "hound",
    200 + ((i * 37) % 101),
    ((i * 53) % 211) - 100,
  ]);
  const [battle, hero, ...hounds] = begin("wakeful", ...scattered);
  const prey = [hero, ...scattered.map(([, x, y]) => spawn(battle, { x: y, y: x - 250 }))];
  const nearest = hounds.map(({ body }) =>
    prey.reduce((a, b) => (distanceBetween(b.body, body) < distanceBetween(a.body, body) ? b : a)),
  );
  battle.step();
  expect(hounds.map(({ mind }) => mind.target.id)).toEqual(nearest.map(({ id }) => id));
});
