import fc from "fast-check";
import { expect, test } from "vitest";
import { Session } from "../../src/console/index.ts";
import { defineStep, despawn } from "../../src/engine/index.ts";
import { line, NAMES, one, packs, scripts } from "./arbitrary.ts";
import { compiled, play, RUNS } from "./play.ts";

/** A plug-in whose one step shows the test whom it reached. */
const probing = (run) => ({
  name: "probe",
  steps: [
    defineStep({ type: "probe", description: "", fields: {}, run: (_config, ctx, to) => run(ctx, to) }),
  ],
});
const PROBE = [{ type: "probe" }];

function run(pack, lines) {
  const session = new Session(pack);
  for (const text of lines) session.run(text);
  return session;
}

test("no aimed effect reaches a unit that could not be aimed at", () => {
  const time = one("2t", "9t", "1s");
  const delivery = fc.oneof(
    fc.constant(PROBE),
    fc.constant([{ type: "chain", jumps: 3, within: 9, do: PROBE }]),
    one("nearest", "farthest", "weakest", "random").map((pick) => [
      { type: "probe", to: { of: "enemies", pick, count: 2 } },
    ]),
    one(3, 40).map((speed) => [{ type: "projectile", homing: true, speed, do: PROBE }]),
  );
  const clip = fc.oneof(
    fc.record({ length: time, next: one("idle"), finish: delivery }),
    fc.record({
      length: time,
      next: one("idle"),
      pulse: fc.record({ every: one("1t", "4t"), do: delivery }),
    }),
    fc.record({ length: time, next: one("release") }),
  );
  const name = one(...NAMES);
  const lines = fc.array(
    fc.oneof(
      { weight: 5, arbitrary: line("cast", name, one("instant", "slow", "slow"), name) },
      { weight: 4, arbitrary: line("wait", time) },
      {
        weight: 2,
        arbitrary: line(
          "buff",
          name,
          one("veil", "dusk", "charm"),
          name.map((n) => `from=${n}`),
        ),
      },
      line(one("kill", "revive", "revive", "despawn"), name),
      line("place", name, one(0, 2, 7), one(0, 5)),
    ),
    { minLength: 20, maxLength: 60 },
  );
  let reached = 0;
  const law = (instant, slow, release, script) => {
    const wrong = [];
    const plugin = probing(({ actor }, to) => {
      const away = Math.hypot(to.body.x - actor.body.x, to.body.y - actor.body.y);
      const veils = to.buffs.map(({ config }) => config.id);
      const hidden = veils.includes("veil") || (veils.includes("dusk") && away > 3);
      reached++;
      const ally = to.team === actor.team;
      if (!to.alive || to.gone || ally || hidden) wrong.push(to.name);
    });
    const aimed = { aim: "unit", targets: "enemies", range: 20 };
    const data = {
      units: { mage: { graph: "mage" } },
      trees: { idle: { type: "wait", for: "1s" } },
      graphs: {
        mage: {
          start: "idle",
          clips: { idle: { loop: true }, slow, release: { length: "2t", next: "idle", do: release } },
        },
      },
      skills: { instant: { ...aimed, do: instant }, slow: { ...aimed, clip: "slow" } },
      buffs: {
        veil: { duration: "20t", effects: [{ type: "hidden" }] },
        dusk: { duration: "2s", effects: [{ type: "hidden", revealWithin: 3 }] },
        charm: { duration: "1s", effects: [{ type: "compel", tree: "idle", team: true }] },
      },
    };
    const spawns = NAMES.map((unit, i) => `spawn ${unit} mage team=${1 + (i % 2)} x=${2 * i}`);
    run(compiled(data, [plugin]), [...spawns, ...script, "wait 3s"]);
    expect(wrong).toEqual([]);
  };
  fc.assert(fc.property(delivery, clip, delivery, lines, law), RUNS);
  expect(reached).toBeGreaterThan(RUNS.numRuns);
});

test("no shot, chain or summon crosses a wall", () => {
  const tenths = (min, max) => fc.integer({ min: min * 10, max: max * 10 }).map((n) => n / 10);
  const row = fc.oneof(one(-10, -4, 0, 2, 10), tenths(-10, 10));
  const stand = fc.record({ x: tenths(0, 3), y: row, unit: one("point", "body") });
  const shot = fc.record({
    speed: one(3, 20, 290),
    radius: one(0, 0.5, 4),
    angle: one(0, 0, 1, 45, 90, -90),
    pierce: one(0, 9),
  });
  let reached = 0;
  const law = (thickness, cuts, shooter, others, aim, flight, spread) => {
    const edges = [-10, ...cuts.toSorted((a, b) => a - b), 10];
    const walls = edges
      .slice(1)
      .map((to, i) => ({ x: 0, y: (edges[i] + to) / 2, width: thickness, height: to - edges[i] }));
    const crossed = [];
    const plugin = probing((_ctx, to) => (to.body.x > 0 ? crossed.push(to.name) : reached++));
    const onwards = [{ type: "chain", jumps: 9, within: 30, do: PROBE }];
    const data = {
      arenas: { halves: { width: 20, height: 20, walls } },
      units: { point: {}, body: { radius: 0.6 } },
      skills: {
        shoot: { aim: "ground", do: [{ type: "projectile", ...flight, do: onwards }] },
        call: { do: [{ type: "summon", unit: shooter.unit, count: 5, spread }] },
      },
    };
    const spawn = (unit, side, { x, y, unit: template }) =>
      `spawn ${unit} ${template} x=${side * (thickness / 2 + x)} y=${y}`;
    const { battle } = run(compiled(data, [plugin]), [
      "arena halves",
      spawn("a", -1, shooter),
      ...others.map((other, i) => `${spawn(`e${i}`, i % 3 ? 1 : -1, other)} team=2`),
      `cast a shoot x=${aim.x} y=${aim.y}`,
      `cast a shoot x=9 y=${shooter.y}`,
      "cast a call",
      "wait 5s",
    ]);
    expect(crossed).toEqual([]);
    expect(battle.units.filter(({ team, body }) => team === 1 && body.x < 0)).toHaveLength(6);
  };
  const aim = fc.record({ x: tenths(-3, 3), y: row });
  const others = fc.array(stand, { minLength: 6, maxLength: 12 });
  fc.assert(
    fc.property(one(0.5, 2), fc.subarray([-4, 0, 2]), stand, others, aim, shot, tenths(0, 8), law),
    RUNS,
  );
  expect(reached).toBeGreaterThan(RUNS.numRuns / 2);
});

test("a unit that has reset equals a fresh one", () => {
  const portrait = (unit) => ({
    body: { ...unit.body, vx: 0, vy: 0 },
    pools: [unit.alive, unit.hp, unit.maxHp, unit.mana, unit.shield, unit.kills, unit.team, unit.template.id],
    stats: unit.stats.values(),
    buffs: unit.buffs.map((buff) => [
      buff.config.id,
      buff.stacks,
      buff.level,
      buff.endsAt - unit.battle.tick,
      buff.vars,
    ]),
    cooldowns: unit.battle.pack.skills.list.map((skill) => unit.cooldowns.of(skill).charges),
    pets: unit.battle.units.filter(({ summoner }) => summoner === unit).map(({ hp }) => hp),
  });
  let compared = 0;
  const law = (data, innate, script) => {
    // What it does to strangers as it is born is not part of it, and it is born again among others.
    const text = JSON.stringify(data).replace(/"to":\{[^}]*\}/g, '"to":"source"');
    const own = JSON.parse(text.replace(/"of":"(anyone|allies)"/g, '"of":"self"').replaceAll('"50%"', "1"));
    const portraits = [];
    own.units.warden = { tree: "idle", leash: 50, buffs: innate, stats: { maxMana: 20 }, onReset: PROBE };
    const pack = compiled(own, [probing((_ctx, to) => portraits.push(portrait(to)))]);
    const spawns = NAMES.map(
      (name, i) => `spawn ${name} ${i === 0 ? "warden" : ""} team=${1 + (i % 2)} x=${i}`,
    );
    const fight = script.filter((text) => !/^(set u0 (?!hp)|despawn u0|kill u0)/.test(text));
    const session = run(pack, [...spawns, ...fight, "revive u0"]);
    // An enemy's aura would reach it again at once.
    for (const name of NAMES.slice(1)) if (session.battle.named(name)) despawn(session.battle.named(name));
    portraits.length = 0;
    for (const text of ["place u0 51 0", "wait 12s"]) session.run(text);
    const fresh = run(pack, [spawns[0]]).battle;
    // A birth that kills someone is still being settled when the reset is looked at.
    if (portraits.length === 0 || fresh.units.some((unit) => unit.life > 0)) return;
    compared++;
    expect(portraits[0]).toEqual(portrait(fresh.named("u0")));
  };
  fc.assert(fc.property(packs, fc.subarray(["b0", "b1", "b2"]), scripts, law), RUNS);
  expect(compared).toBeGreaterThan(RUNS.numRuns / 3);
});

test("a marker buff on a bystander changes no result", () => {
  const law = (data, script, marks) => {
    // A trigger that listens for any buff may of course hear this one.
    const deaf = JSON.stringify(data).replace(
      /"event":"buff(Added|Removed)"/g,
      '$&,"if":"event.buff != \'marker\'"',
    );
    const marked = JSON.parse(deaf);
    marked.buffs.marker = { duration: "5t", perSource: true };
    const story = (lines) => {
      const told = [];
      const observer = {
        hit: ({ source, target, amount, crit }) =>
          told.push([source?.id, target.id, amount, crit, target.battle.tick]),
        buffChanged: ({ config, owner, stacks }, change) =>
          config.id === "marker" || told.push([config.id, owner.id, stacks, change]),
        despawned: ({ id, battle }) => told.push([id, battle.tick]),
      };
      const { units } = play(marked, ["spawn bystander team=3 x=90", ...lines], { observer });
      return [told, units.map(({ id, hp, mana, body }) => [id, hp, mana, body.x])];
    };
    const withMarks = script.flatMap((text, i) =>
      marks[i % marks.length] ? ["buff bystander marker", text] : [text],
    );
    expect(story(withMarks)).toEqual(story(script));
  };
  fc.assert(fc.property(packs, scripts, fc.array(fc.boolean(), { minLength: 3 }), law), RUNS);
});
