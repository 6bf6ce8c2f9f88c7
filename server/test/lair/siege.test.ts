import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { Battle } from "../../src/engine/index.ts";

const { pack } = await loadPack();
const SECONDS = Number(process.env.SIEGE_SECONDS ?? 14);

test(
  "the siege keeps its horde, and 60 to 100 units near most seats, and restores",
  { timeout: SECONDS * 15_000 },
  () => {
    const problems = [];
    let slain = 0;
    const observer = { problem: (problem) => problems.push(problem), died: () => slain++ };
    const battle = new Battle(pack, { seed: 1, encounter: "siege", observers: [observer] });
    while (battle.tick < SECONDS * pack.settings.tickRate) battle.step();

    const horde = battle.units.filter(({ team }) => team === 2);
    expect([battle.seats.length, horde.length, problems, battle.outcome]).toEqual([200, 2000, [], null]);
    expect(slain).toBeGreaterThan(20);
    const idle = horde.filter(({ alive, mind, action }) => alive && !mind.target && action.stick === 0);
    expect(idle.length).toBeLessThan(60);
    const inView = battle.seats.map(({ unit: { body } }) => battle.space.near(body.x, body.y, 30).length);
    expect(inView.filter((count) => count >= 60 && count <= 100).length).toBeGreaterThanOrEqual(190);

    const restored = Battle.restore(pack, JSON.parse(JSON.stringify(battle.snapshot())));
    for (let tick = 0; tick < 20; tick++) for (const each of [battle, restored]) each.step();
    expect(restored.hash()).toBe(battle.hash());
  },
);
