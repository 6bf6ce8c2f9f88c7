import { describe, expect, test } from "vitest";
import { complete, runLine, Session, trainingLines } from "../../src/console/index.ts";
import { Battle } from "../../src/engine/index.ts";
import { packFromYaml, sessionOf, testScenariosIn } from "../support/packs.ts";

const PACK = `
buffs:
  poison: { duration: 6s, tags: [debuff], maxStacks: 3, perSource: true, effects: [{ type: periodic, every: 2s, do: [{ type: damage, amount: 10 }] }] }
  might: { effects: [{ type: stat, stat: attack, add: 20 }] }
  fury: { effects: [{ type: stat, stat: attack, increase: 15% }] }
  barrier: { effects: [{ type: shield, amount: 30 }] }
  sundered: { effects: [{ type: damageTaken, multiply: 1.2 }] }
  "war cry": { duration: 1s }
  中毒: { duration: 1s }
skills:
  bolt: { do: [{ type: damage, amount: 10 }] }
  quake: { aim: ground, do: [{ type: damage, amount: 10, to: { of: enemies, around: point, within: 1 } }] }
items:
  belt: { slot: waist, stats: { attack: 10 } }
graphs:
  guard:
    start: idle
    clips:
      idle: { loop: true, interrupts: [{ to: block, when: 'held("guard")' }, { to: jab, when: 'pressed("attack")' }] }
      block: { loop: true, interrupts: [{ to: idle, when: '!held("guard")' }] }
      jab: { length: 2t, next: idle, hit: { reach: 2, arc: 90, do: [{ type: damage, amount: 10 }] } }
trees:
  coward:
    type: selector
    children:
      - { name: flee, while: owner.hp < 100, type: wait, for: 60s }
      - { name: rest, type: wait, for: 60s }
units:
  guard: { graph: guard }
  coward: { name: Old Coward, tree: coward }
arenas:
  box: { width: 10, height: 10 }
encounters:
  brawl: { seats: [{ class: guard }], spawns: [{ unit: coward, x: 3 }] }
`;
const loaded = await packFromYaml(PACK);

await testScenariosIn(`${PACK}
scenarios:
  result is the code of the last command other than expect: |
    spawn a
    cast a bolt
    expect result == "badTarget"
    # Neither a comment nor a blank line is a command.

    expect result == "badTarget" # nor is this
    wait 1t
    expect result == "ok"
    unbuff a might
    expect result == "absent" && "#" != ""

  only wait runs ticks, to the nearest and at least one: |
    spawn a
    buff a poison
    wait 0
    expect time == 0
    wait 1ms
    expect time == 1t
    wait 1.95s
    expect time == 60t && a.hp == 990

  spawn and set take stats, hp and mana: |
    spawn a hp=50 maxHp=200 critChance=25% maxMana=10 mana=3 y=-2.5
    expect a.hp == 50 && a.maxHp == 200 && a.critChance == 0.25 && a.mana == 3 && a.y == -2.5
    set a hp 0
    expect !a.alive
    heal a 5
    expect result == "dead"

  a buff is self-applied, and damage has no source: |
    spawn a
    spawn b
    buff a poison
    buff a poison from=b stacks=2 for=1s
    expect stacks(a, "poison", a) == 1 && stacks(a, "poison", b) == 2 && remaining(a, "poison", b) == 1s
    unbuff a poison from=b
    expect stacks(a, "poison") == 1
    damage b 5000
    expect a.kills == 0 && b.kills == 0

  ids and names may be in any script, or in quotes: |
    spawn 勇者
    buff 勇者 中毒
    buff 勇者 "war cry"
    expect stacks(勇者, "中毒") + stacks(@1, "war cry") == 2

  a despawned unit is a missing target that keeps its kills: |
    spawn a
    spawn b team=2
    set a hp 10
    buff a poison from=b
    despawn b
    cast a bolt b
    expect result == "badTarget"
    wait 2s
    expect b.kills == 1 && !b.alive

  a cast may be aimed at the ground: |
    spawn a
    spawn b team=2 x=5
    cast a quake x=8 y=0
    cast a quake x=5.5 y=0
    expect b.hp == 990

  a press leaves the stick and the held buttons alone: |
    spawn a guard
    stick a 1 0
    hold a guard
    press a jump
    wait 1s
    expect a.clip == "block" && a.x > 4
    release a guard
    wait 1t
    expect a.clip == "idle"

  facing decides whom an arc strikes: |
    spawn a guard
    spawn b team=2 x=-1
    press a attack
    wait 1s
    expect b.hp == 1000
    face a b
    press a attack
    wait 1s
    face a 5 0
    press a attack
    wait 1s
    expect b.hp == 990

  an arena has edges: |
    arena box
    spawn a
    stick a 1 0
    wait 5s
    expect a.x > 4.9 && a.x <= 5

  an encounter brings its units, and ends: |
    encounter brawl
    expect count("guard") == 1 && @2.x == 3
    kill "Old Coward"
    wait 1t
    revive @2
    expect result == "ended"
`);

describe("a line with a mistake", () => {
  test.each([
    ["spwan c", 'unknown command "spwan"; did you mean "spawn"?'],
    ["buff bbo might", 'unknown unit "bbo"; did you mean "bob"?'],
    ["buff bob posion", 'unknown buff "posion"; did you mean "poison"?'],
    ["buff bob might frm=bob", 'did you mean "from"?'],
    ["buff bob might stacks=0", "expected at least 1"],
    ["buff bob might level=1 level=2", "level= is given twice"],
    ["buff bob", "BUFF is missing (usage: buff NAME BUFF [from=NAME]"],
    ["spawn c atack=5", 'did you mean "attack"?'],
    ["spawn bob", "already a unit named bob"],
    ["kill bob now", "one word too many"],
    ["damage bob lots", 'expected a number, got "lots"'],
    ["damage bob 1e999", "expected at most"],
    ["wait 2", "a duration needs a unit"],
    ["wait 99999999s", "at most 1000000 ticks"],
    ["press bob atack", 'did you mean "attack"?'],
    ["cast bob quake x=1", "both x= and y="],
    ["expect bob.hpp == 1", 'did you mean "hp"?'],
    ["expect carol.alive", 'unknown name "carol"'],
    ["show constructor", 'unknown name "constructor"'],
    [`show ${"1+".repeat(3000)}1`, "at most 4000 characters"],
  ])("changes nothing (%#)", (line, cause) => {
    const session = sessionOf(loaded, "spawn bob");
    const before = session.battle.hash();
    expect(session.run(line)).toEqual({
      code: "unknown",
      failed: true,
      output: expect.stringContaining(cause),
    });
    expect(session.battle.hash()).toBe(before);
  });
});

describe("looking inside", () => {
  test("why follows a hit handler by handler", () => {
    const session = sessionOf(
      loaded,
      "spawn a\nspawn b defense=100\nbuff b barrier\nbuff b sundered from=a\ndamage b 130 from=a",
    );
    expect(
      session
        .run("why")
        .output?.split("\n")
        .map((line) => line.trim().replace(/ +/g, " ")),
    ).toEqual([
      "physical damage to b from a",
      "raw = 130",
      "500 shield takes 30 = 100 barrier #1 from b",
      "600 mitigation x0.5",
      "600 damageTaken x1.2 = 60 sundered #2 from a",
      "b loses 60 hp, 30 absorbed",
    ]);
  });

  test("why follows a stat modifier by modifier", () => {
    const session = sessionOf(loaded, "spawn a attack=70\nbuff a fury\nbuff a might\nequip a belt");
    expect(
      session
        .run("why a attack")
        .output?.split("\n")
        .map((line) => line.trim().replace(/ +/g, " ")),
    ).toEqual([
      "a.attack is 115",
      "base 70",
      "add +20 might #2 from a",
      "add +10 item belt",
      "increase +15% fury #1 from a",
    ]);
  });

  test("tree shows the running path and why the branch above declined", () => {
    const { output } = sessionOf(loaded, "spawn c coward\nwait 1t").run("tree c");
    expect(output).toMatch(/^c runs coward: .*rest\n {2}flee declined: .*owner\.hp < 100/);
  });

  test("units and buffs list what is there", () => {
    const session = sessionOf(loaded, "spawn a\nbuff a poison stacks=2\nwait 1s");
    expect(session.run("units").output).toMatch(/^@1 +a +team 1 +hp 1000\/1000 +at 0 0 +poison x2$/);
    expect(session.run("buffs a").output).toMatch(/^poison #1 +stacks 2 +level 1 +5s left +from a$/);
  });
});

describe("a battle that runs by itself", () => {
  test("takes lines as commands, but not wait", () => {
    const battle = new Battle(loaded.pack, { seed: 1, encounter: "brawl", console: runLine });
    const run = (line: string) => battle.apply({ type: "console", line });
    expect(run("damage @2 100")).toEqual({ code: "ok" });
    expect(run("show @2.hp")).toEqual({ code: "ok", output: "900" });
    expect(run("wait 1s")).toEqual({ code: "unknown", output: expect.stringContaining("runs by itself") });
    expect(run("despawn @1").output).toContain("has a seat");
    expect(run("why").output).toContain("traced from now on");
    run("damage @2 1");
    expect(run("why").output).toContain("Old Coward loses 1 hp");
    expect(battle.tick).toBe(0);
  });
});

describe("completion", () => {
  const session = new Session(loaded.pack);
  for (const line of trainingLines(loaded.pack)) session.run(line);

  test.each([
    ["sp", 0, ["spawn"]],
    ["buff ", 5, ["caster", "dummy"]],
    ["buff dummy PO", 11, ["poison"]],
    ["buff dummy wa", 11, ['"war cry"']],
    ["buff dummy poison stacks=2 ", 27, ["from=", "level=", "for="]],
    ["buff dummy poison from=c", 23, ["caster"]],
    ["expect 1 + du", 11, ["dummy"]],
    ["show dummy.maxH", 11, ["maxHp"]],
    ['show stacks(dummy, "poi', 20, ['poison"']],
    ["nonsense ", 9, []],
    ["buff # du", 9, []],
  ])("%j", (line, from, options) => {
    expect(complete(session.battle, line)).toEqual({ from, options });
  });
});

test("dispel with a tag that no buff has takes nothing, and names the nearest", () => {
  const session = sessionOf(loaded, "spawn a");
  expect(session.run("dispel a debuff")).toMatchObject({ code: "absent", output: undefined });
  expect(session.run("dispel a debuf")).toMatchObject({
    code: "absent",
    failed: false,
    output: 'unknown buff tag "debuf"; did you mean "debuff"?',
  });
});

test("a failure quotes a unit's id as it was written", async () => {
  const session = sessionOf(await packFromYaml("units: { imp: {} }"), "spawn a");
  expect(session.run("expect @1.hp == 4").output).toBe("@1.hp == 4 is false: left is 1000, right is 4");
});
