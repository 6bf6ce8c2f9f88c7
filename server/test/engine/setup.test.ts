import { describe, expect, test } from "vitest";
import { Battle, kill, revive, varsOf, type Setup } from "../../src/engine/index.ts";
import { setupSchema } from "../../src/engine/encounters/setup-config.ts";
import { linkBeside } from "../../src/engine/pack/extension.ts";
import { Turnout } from "../../src/replay/turnout.ts";
import { packFromYaml } from "../support/packs.ts";

const { pack } = await packFromYaml(`
resources:
  potions: { max: 5, onEmpty: [{ type: kill }] }
buffs:
  veteran: { maxStacks: 5, effects: [{ type: stat, stat: attack, add: 10 * level * stacks }] }
  blessed: {}
skills:
  slash: { do: [{ type: damage, amount: 1 }] }
  charge: { do: [{ type: kill }] }
units:
  knight: { skills: [slash], buffs: [veteran], stats: { maxHp: 100, attack: 0 } }
  cleric: { skills: [slash] }
  ogre: {}
items:
  fang: { slot: weapon, stats: { attack: 100 } }
  crown: { slot: head }
sets:
  regalia: { items: [fang, crown], effects: [{ type: stat, stat: maxHp, add: 1000 }] }
encounters:
  raid:
    vars: { difficulty: 1, seen: 0 }
    seats: [{ class: knight }, { class: cleric }, { class: knight, team: 2 }]
    spawns: [{ unit: ogre, name: boss, team: 3 }]
    onStart:
      - { type: setVar, var: seen, set: battle.difficulty }
      - { type: applyBuff, buff: blessed, to: { of: enemies } }
    effects:
      - type: trigger
        event: signal
        if: event.name == "raise"
        do: [{ type: setVar, var: difficulty, add: event.number2 }]
      - { type: trigger, event: signal, if: event.name == "revive", do: [{ type: revive, to: event.target }] }
`);

const start = (setup: Setup) => new Battle(pack, { seed: 1, encounter: "raid", setup });
const unitOf = (battle: Battle, player: string) => battle.seatOf(player)!.unit;
const attackOf = (battle: Battle, player: string) => unitOf(battle, player).stat(pack.stats.get("attack")!);
const run = (battle: { step(): void }, ticks: number) => Array.from({ length: ticks }, () => battle.step());

const BLEEDER = {
  slot: "ring",
  stats: { attack: 7 },
  effects: [
    {
      type: "periodic",
      every: "2t",
      do: [{ type: "delay", for: "5t", do: [{ type: "damage", amount: 1, school: "pure" }] }],
    },
  ],
};

describe("a character", () => {
  test("has its stats, skills, buffs, items and resources before the script starts", () => {
    const ada = {
      id: "ada",
      name: "Ada",
      stats: { maxHp: 4321 },
      skills: ["charge"],
      buffs: [{ buff: "veteran", level: 3 }],
      items: [{ item: "fang", quality: 1.2 }],
      resources: { potions: 0 },
    };
    const battle = start({ vars: { difficulty: 3 }, players: [ada] });
    const unit = unitOf(battle, "ada");
    expect(unit).toMatchObject({ name: "Ada", alive: true, hp: 4321, skills: [{ id: "charge" }] });
    expect(unit.buffs.map(({ config }) => config.id)).toEqual(["veteran", "blessed"]);
    expect([attackOf(battle, "ada"), [...unit.resources!.values()]]).toEqual([150, [0]]);
    expect(varsOf(battle).vars.seen).toBe(3);

    battle.apply({ type: "takeSeat", player: "ada", name: "Eve", class: "cleric", loadout: [] });
    expect(battle.apply({ type: "cast", player: "ada", skill: "slash" }).code).toBe("unknown");
    kill(unit);
    battle.settle();
    revive(unit);
    expect([unitOf(battle, "ada"), unit.name, attackOf(battle, "ada")]).toEqual([unit, "Ada", 150]);
  });

  test("may bring whole items, which count towards sets and leave the pack as it was", () => {
    const features = [...pack.features];
    const battle = start({
      players: [{ id: "ada", items: [BLEEDER, { item: "fang", stats: { attack: 1 } }, { item: "crown" }] }],
    });
    run(battle, 9);
    expect([attackOf(battle, "ada"), unitOf(battle, "ada").hp]).toEqual([18, 1098]);
    expect([...pack.features]).toEqual(features);
  });

  test("goes on from a snapshot as it would have, whenever it came", () => {
    const battle = start({ players: [{ id: "ada", skills: ["charge"], items: [BLEEDER] }] });
    run(battle, 3);
    expect(battle.apply({ type: "enrol", entrant: { id: "bob", items: [BLEEDER] } }).code).toBe("ok");
    run(battle, 3);
    const snapshot = JSON.parse(JSON.stringify(battle.snapshot()));
    const restored = Battle.restore(pack, snapshot);
    for (const one of [battle, restored]) {
      one.apply({ type: "enrol", entrant: { id: "cat", items: [BLEEDER] } });
      run(one, 20);
    }
    expect([snapshot.undeclared, restored.hash()]).toEqual([[], battle.hash()]);
    expect(unitOf(restored, "bob").hp).toBeLessThan(unitOf(restored, "bob").maxHp);
  });
});

test("players who name a team get it, and the rest even the teams out", () => {
  const teams = (players: Setup["players"]) => start({ players }).seats.map(({ player }) => player);
  expect(teams([{ id: "a" }, { id: "b" }])).toEqual(["a", null, "b"]);
  expect(teams([{ id: "a" }, { id: "b", class: "cleric", team: 1 }, { id: "c", team: 1 }])).toEqual([
    "c",
    "b",
    "a",
  ]);
});

test("a latecomer gets a free seat with a living unit, and one who has lost a seat gets none", () => {
  const battle = start({
    players: [
      { id: "a", team: 1 },
      { id: "b", team: 2 },
    ],
  });
  const enrol = (id: string, team?: number) => battle.apply({ type: "enrol", entrant: { id, team } }).code;
  expect(enrol("c", 2)).toBe("full");
  battle.apply({ type: "leaveSeat", player: "b", vacate: true });
  kill(battle.seats[1]!.unit);
  expect([enrol("b"), enrol("c", 1), enrol("c")]).toEqual(["unmet", "full", "ok"]);
});

test("every mistake of a setup is named at once", () => {
  const players = [
    { id: "a", class: "knigt", stats: { maxHp: 0, atack: 1 }, skills: ["slash", "slash", "charg"], level: 4 },
    { id: "a", team: 2, buffs: [{ buff: "vetran" }], resources: { potions: 6 }, name: 7 },
    { id: "c", team: 2, items: [{ item: "fang" }, { slot: "weapon", effects: [{ type: "sheild" }] }, {}] },
    { id: "d", team: 9 },
  ];
  const { problems } = linkBeside(pack, setupSchema, { vars: { dificulty: 1 }, players }, "raid");
  expect(problems.map(({ path, message }) => `${path.join(".")}: ${message}`).sort()).toEqual([
    'players.0.class: unknown class "knigt"; did you mean "knight"?',
    expect.stringContaining('players.0.level: unknown field "level"'),
    'players.0.skills.1: "slash" is in the list twice',
    'players.0.skills.2: unknown skill "charg"; did you mean "charge"?',
    'players.0.stats.atack: unknown stat "atack"; did you mean "attack"?',
    "players.0.stats.maxHp: must be at least 1, got 0",
    'players.1.buffs.0.buff: unknown buff "vetran"; did you mean "veteran"?',
    'players.1.id: "a" is in the list twice',
    "players.1.name: expected text, got 7",
    "players.1.resources.potions: must be at most 5, got 6",
    'players.2.items.1.effects.0.type: unknown effect "sheild"; did you mean "shield"?',
    'players.2.items.1: an earlier item is worn in the slot "weapon" too',
    expect.stringContaining('players.2.items.2: give "item"'),
    "players.2.team: there is no seat left on team 2, which has 1",
    'players.3.id: there is no seat left for "d": raid has 3',
    "players.3.team: team 9 has no seats; expected one of 1, 2",
    'vars.dificulty: unknown var "dificulty"; did you mean "difficulty"?',
  ]);
  expect(() => start({ players: [{ id: "a", skills: ["gone"] }] })).toThrow("players.0.skills.0");
});

test("a signal reaches the script once for each id, and may be about a player", () => {
  const battle = start({ players: [{ id: "ada" }] });
  for (const id of ["x", "x", "y"]) battle.apply({ type: "signal", name: "raise", numbers: [0, 10], id });
  expect(varsOf(battle).vars.difficulty).toBe(21);
  kill(unitOf(battle, "ada"));
  battle.settle();
  expect(battle.apply({ type: "signal", name: "revive", player: "eve" }).code).toBe("noSeat");
  battle.apply({ type: "signal", name: "revive", player: "ada" });
  expect(unitOf(battle, "ada").alive).toBe(true);
});

test("an encounter's triggers still hear after a restore", () => {
  const restored = Battle.restore(pack, JSON.parse(JSON.stringify(start({}).snapshot())));
  restored.apply({ type: "signal", name: "raise", numbers: [0, 10] });
  expect(varsOf(restored).vars.difficulty).toBe(11);
});

test("the turnout tells who played, idled, stayed away and left", () => {
  const battle = start({
    players: [{ id: "ada", skills: ["charge"], resources: { potions: 2 } }, { id: "bob" }, { id: "cat" }],
  });
  const turnout = new Turnout(battle);
  const { tickRate } = pack.settings;
  for (const player of ["ada", "bob"]) turnout.apply({ type: "takeSeat", player, name: "" });
  turnout.apply({ type: "input", player: "ada", x: 1, y: 0, presses: 0, held: 0, lag: 0 });
  turnout.apply({ type: "cast", player: "ada", skill: "charge", target: battle.named("boss")!.id });
  run(turnout, 15 * tickRate);
  turnout.apply({ type: "leaveSeat", player: "bob", quit: true });
  run(turnout, 2 * tickRate);
  kill(unitOf(battle, "cat"));
  battle.settle();
  const byId = Object.fromEntries(turnout.read().map((one) => [one.id, one]));
  expect(byId).toMatchObject({
    ada: { kills: 1, secondsIdle: 0, secondsAbsent: 0, left: false, resources: { potions: 2 } },
    bob: { arrived: true, secondsIdle: 5, secondsAbsent: 2, left: true },
    cat: { arrived: false, secondsAbsent: 17, deaths: 1, left: false },
  });
});
