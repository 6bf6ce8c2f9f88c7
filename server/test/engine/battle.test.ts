import { describe, expect, test } from "vitest";
import {
  Battle,
  Dice,
  explainHit,
  explainStat,
  LIMITS,
  Random,
  smoothStep,
  spawn,
} from "../../src/engine/index.ts";
import { packFromYaml, sessionOf } from "../support/packs.ts";

const loaded = await packFromYaml(`
buffs:
  rage: { effects: [{ type: damageDealt, increase: 50% }, { type: stat, stat: attack, increase: 10% }] }
  ward: { effects: [{ type: shield, amount: 30 }] }
  mark: { perSource: true, maxStacks: 3, duration: 2s }
  faulty: { effects: [{ type: periodic, every: 1t, do: [{ type: damage, amount: 1 / owner.attack }] }] }
  fork:
    effects:
      - { type: trigger, event: healed, reentrant: true, do: [{ type: heal, amount: 0 }, { type: heal, amount: 0 }] }
skills:
  zap: { do: [{ type: damage, amount: 400 }] }
  swarm: { do: [{ type: summon, unit: imp, count: 1000000000 }] }
items:
  sword: { slot: hand, stats: { attack: 10 } }
units:
  knight: { skills: [zap] }
  mage: { stats: { maxHp: 500 } }
  imp: {}
encounters:
  brawl:
    timeLimit: 2s
    classes: [knight, mage]
    seats: [{ class: knight }, { class: knight }]
    spawns: [{ unit: imp }]
    loot: { rolls: 3, table: [{ item: sword }] }
`);
const { pack } = loaded;

describe("explanations", () => {
  test("a hit is told handler by handler, with each instance and its source", () => {
    const { battle } = sessionOf(
      loaded,
      "spawn a\nspawn b team=2 defense=100\nbuff a rage from=b\nbuff b ward\ndamage b 100 from=a",
    );
    const { lines, ...hit } = explainHit(battle.lastHit);
    expect(hit).toMatchObject({ raw: 100, absorbed: 30, amount: 60, source: "a", target: "b" });
    expect(
      lines.map(({ by, cause, after }) => [by, cause.buff, cause.instance, cause.source, after]),
    ).toEqual([
      ["damageDealt", "rage", 1, "b", 150],
      ["shield", "ward", 2, "b", 120],
      ["mitigation", null, null, null, 60],
    ]);
  });

  test("a stat is told modifier by modifier", () => {
    const { battle } = sessionOf(loaded, "spawn a attack=90\nequip a sword\nbuff a rage");
    const told = explainStat(battle.named("a"), pack.stats.get("attack"));
    expect(
      told.modifiers.map(({ kind, value, cause }) => [kind, value, cause.buff ?? cause.origin.id]),
    ).toEqual([
      ["add", 10, "sword"],
      ["increase", 0.1, "rage"],
    ]);
    expect(told.value).toBeCloseTo(110);
  });

  test("nothing is traced unless someone asks", () => {
    const hits = [];
    const battle = new Battle(pack, {
      seed: 1,
      encounter: "brawl",
      observers: [{ hit: (hit) => hits.push(hit) }],
    });
    battle.apply({ type: "takeSeat", player: "p", name: "P" });
    battle.apply({ type: "cast", player: "p", skill: "zap", target: 3 });
    expect(hits.map(({ amount, trace }) => [amount, trace])).toEqual([[400, null]]);
  });
});

describe("limits", () => {
  const problemsIn = (setUp, lines) => {
    const session = sessionOf(loaded, setUp);
    const problems = [];
    session.battle.watch({ problem: (problem) => problems.push(problem) });
    for (const line of lines) session.run(line);
    return { problems, battle: session.battle };
  };

  test("a formula that is not finite is logged once, with its place", () => {
    const { problems, battle } = problemsIn("spawn a\nbuff a faulty", ["wait 1s"]);
    expect(problems).toMatchObject([{ kind: "formula", place: "buffs.faulty.effects.0.do.0.amount" }]);
    expect(battle.named("a").hp).toBe(1000);
  });

  test("a cascade that doubles is cut at the tick's budget of events", () => {
    let heals = 0;
    const session = sessionOf(loaded, "spawn a\nbuff a fork");
    session.battle.watch({ hit: () => heals++ });
    session.run("heal a 1");
    expect(heals).toBe(1 + 1 + LIMITS.tickEvents);
  });

  test("summons stop at the unit limit", () => {
    const { problems, battle } = problemsIn("spawn a", ["cast a swarm"]);
    expect(battle.units).toHaveLength(LIMITS.units);
    expect(problems).toMatchObject([{ kind: "limit" }]);
  });

  test("a unit refuses buffs past its limit", () => {
    const session = sessionOf(loaded, "spawn a");
    const codes = Array.from({ length: LIMITS.buffsPerUnit + 1 }, (_, i) => {
      spawn(session.battle, { name: `s${i}` });
      return session.run(`buff a mark from=s${i}`).code;
    });
    expect(codes.slice(-2)).toEqual(["ok", "limit"]);
  });
});

test("a refresh or a change of stacks is one change event", () => {
  const session = sessionOf(loaded, "spawn a");
  const changes = [];
  session.battle.watch({
    buffChanged: (buff, change) => changes.push(`${change} ${buff.stacks} ${buff.reason}`),
  });
  for (const line of ["buff a mark", "buff a mark stacks=5", "buff a mark", "wait 2s"]) session.run(line);
  expect(changes).toEqual(["added 1 null", "restacked 3 null", "refreshed 3 null", "removed 3 expired"]);
});

describe("smoothed chance", () => {
  test.each([
    [0.05, 0.003801658],
    [0.15, 0.032220914],
    [0.25, 0.084744092],
    [0.5, 0.302103025],
    [0.8, 0.75],
  ])("%d grows by %d a miss, as in Dota 2", (chance, step) => {
    expect(smoothStep(chance)).toBeCloseTo(step, 8);
  });

  test("it keeps the rate and bounds the droughts", () => {
    const dice = new Dice(new Random(7, "test"), true);
    const rolls = Array.from({ length: 40_000 }, () => (dice.roll(0.25) ? "x" : ".")).join("");
    expect(rolls.replaceAll(".", "").length / rolls.length).toBeCloseTo(0.25, 2);
    expect(rolls).not.toContain(".".repeat(12));
  });
});

describe("seats", () => {
  const start = (seed = 1) => new Battle(pack, { seed, encounter: "brawl" });
  const join = (battle, player, more = {}) =>
    battle.apply({ type: "takeSeat", player, name: player, ...more }).code;
  const zap = (battle, player, skill = "zap") =>
    battle.apply({ type: "cast", player, skill, target: 3 }).code;

  test("a seat belongs to its player until they vacate it", () => {
    const battle = start();
    expect([join(battle, "a"), join(battle, "b"), join(battle, "c")]).toEqual(["ok", "ok", "full"]);
    const { unit } = battle.seatOf("a");
    battle.apply({ type: "leaveSeat", player: "a" });
    expect([zap(battle, "a"), join(battle, "c"), join(battle, "a")]).toEqual(["noSeat", "full", "ok"]);
    expect(battle.seatOf("a").unit).toBe(unit);
    battle.apply({ type: "leaveSeat", player: "a", vacate: true });
    expect(join(battle, "c")).toBe("ok");
  });

  test("bringing another class and gear is no heal", () => {
    const battle = start();
    for (const { unit } of battle.seats) unit.setHp(400);
    join(battle, "a", {
      class: "mage",
      loadout: [
        { item: "sword", quality: 1.5 },
        { item: "retired", quality: 1 },
      ],
    });
    const { unit } = battle.seatOf("a");
    expect([unit.template.id, unit.hp, unit.stat(pack.stats.get("attack"))]).toEqual(["mage", 200, 15]);
  });

  test("leaving mid-fight and coming back as another class gives no fresh unit", () => {
    const battle = start();
    join(battle, "a");
    join(battle, "b");
    battle.step();
    const { unit } = battle.seatOf("a");
    battle.apply({ type: "leaveSeat", player: "a", vacate: true });
    join(battle, "a", { class: "mage" });
    expect(battle.seatOf("a").unit).toBe(unit);
  });

  test("a player casts only their class's skills, once a tick", () => {
    const battle = start();
    join(battle, "a");
    expect([zap(battle, "a", "swarm"), zap(battle, "a"), zap(battle, "a")]).toEqual([
      "unknown",
      "ok",
      "tooFast",
    ]);
  });

  test("a battle that is ended between its killing blow and the next tick is still won", () => {
    const battle = start();
    join(battle, "a");
    for (zap(battle, "a"); battle.tick < 2; zap(battle, "a")) battle.step();
    expect(battle.outcome).toBeNull();
    battle.apply({ type: "end" });
    expect(battle.outcome).toEqual({ winner: 1, reason: "victory", tick: 2 });
    expect(battle.rewards()[0].loot).toHaveLength(3);
  });

  test("the last team standing wins loot that the seed decides, also for a player who is away", () => {
    const play = (seed) => {
      const battle = start(seed);
      join(battle, "a");
      join(battle, "b");
      zap(battle, "b");
      battle.apply({ type: "leaveSeat", player: "b" });
      for (; !battle.outcome; battle.step()) zap(battle, "a");
      expect(battle.outcome).toEqual({ winner: 1, reason: "victory", tick: 2 });
      return battle.rewards();
    };
    expect(play(1).map(({ player, won, loot }) => [player, won, loot.length])).toEqual([
      ["a", true, 3],
      ["b", true, 3],
    ]);
    expect(play(1)).toEqual(play(1));
    expect(play(2)).not.toEqual(play(1));
  });

  test("at the time limit nobody wins", () => {
    const battle = start();
    join(battle, "a");
    while (!battle.outcome) battle.step();
    expect(battle.outcome).toEqual({ winner: null, reason: "timeout", tick: 60 });
    expect(battle.rewards()).toEqual([{ player: "a", won: false, loot: [] }]);
  });
});
