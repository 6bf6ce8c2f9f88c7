import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  type Battle,
  despawn,
  isFree,
  MOST_AREAS,
  type MotionCatalog,
  motionCatalog,
  type MotionInput,
  Predictor,
  push,
  snapshotOf,
  spawn,
  STAT,
} from "../../src/engine/index.ts";
import { packagePath } from "../../src/paths.ts";
import { packFromYaml, sessionOf } from "../support/packs.ts";

const loaded = await packFromYaml(`${readFileSync(packagePath("server/packs/lair/graphs.yaml"), "utf8")}
  reckless:
    extends: hero
    clips:
      slash: { hit: { reach: 3, do: [{ type: damage, amount: 100 }, { type: applyBuff, buff: weak }, { type: knockback, distance: 1 }] } }
buffs:
  weak: { duration: 1s, effects: [{ type: damageDealt, multiply: 0.5 }] }
skills:
  litter: { do: [{ type: zone, radius: 1, duration: 1s }] }
units:
  acrobat: { graph: acrobat, radius: 0.45, stats: { attack: 50, speed: 5.37 } }
  reckless: { graph: reckless, stats: { attack: 80, critChance: 0.5 } }
arenas:
  maze:
    width: 12
    height: 10
    walls: [{ x: 2, y: 0, width: 0.5, height: 6 }, { x: 4, y: 3, width: 4, height: 0.5 }]
    pillars: [{ x: -2, y: 0, radius: 1 }, { x: -2, y: 2.2, radius: 0.7 }, { x: -5, y: -4, radius: 0.5 }]
`);

const axis = fc.oneof(fc.constantFrom(-1, 0, 1), fc.double({ min: -1, max: 1, noNaN: true }));
const input = fc.record({
  x: axis,
  y: axis,
  presses: fc.constantFrom(0, 0, 0, 1, 1, 2, 4, 3),
  held: fc.constantFrom(0, 0, 0, 8),
});
/** One input for each tick, in runs as a player gives them. */
const script = fc
  .array(fc.tuple(input, fc.integer({ min: 1, max: 12 })), { minLength: 20, maxLength: 40 })
  .map((runs) =>
    runs.flatMap(([one, ticks]) =>
      Array.from({ length: ticks }, (_, i) => (i ? { ...one, presses: 0 } : one)),
    ),
  );
const options = { seed: 1, numRuns: 40 };

function play(battle: Battle, name: string, { x, y, presses, held }: MotionInput) {
  battle.named(name)!.action.input(x, y, presses, held, 0);
}

test("a predictor that replays from an old snapshot arrives exactly where the server does", () => {
  const catalog = JSON.parse(JSON.stringify(motionCatalog(loaded.pack))) as MotionCatalog;
  fc.assert(
    fc.property(script, fc.integer({ min: 1, max: 12 }), (inputs, delay) => {
      const { battle } = sessionOf(loaded, "arena maze\nspawn a acrobat x=0.123456");
      const unit = battle.named("a")!;
      push(unit, -3.333, 1.111, 7);
      const snapshots = [snapshotOf(unit.action)];
      const predictor = new Predictor(catalog, 0, unit.template.index);
      const abilities = { speed: unit.stat(STAT.speed), alive: true, move: true, attack: true, cast: true };
      for (const one of inputs) {
        play(battle, "a", one);
        battle.step();
        snapshots.push(snapshotOf(unit.action));
        const known = Math.max(0, battle.tick - delay);
        predictor.restore(snapshots[known]!);
        for (let tick = known + 1; tick <= battle.tick; tick++)
          predictor.step(tick, inputs[tick - 1]!, abilities);
        expect(JSON.stringify(predictor.save())).toBe(JSON.stringify(snapshots.at(-1)));
      }
    }),
    options,
  );
});

test("no walk, roll or push ends inside a wall or outside the arena", () => {
  fc.assert(
    fc.property(script, fc.integer({ min: 1, max: 300 }), (inputs, speed) => {
      const { battle } = sessionOf(loaded, `arena maze\nspawn a acrobat speed=${speed}`);
      const unit = battle.named("a")!;
      for (const one of inputs) {
        play(battle, "a", one);
        if (one.presses === 3) push(unit, one.y * 9, one.x * 9, battle.tick % 4);
        battle.step();
        expect(isFree(battle.space.arena, unit.body.x, unit.body.y, 0.45)).toBe(true);
      }
    }),
    options,
  );
});

test("the order in which two fighters were spawned changes nothing in their fight", () => {
  const spawns = ["spawn a reckless maxHp=400", "spawn b reckless team=2 x=2 maxHp=400"];
  let trades = 0;
  fc.assert(
    fc.property(script, (inputs) => {
      const [first, second] = [spawns, spawns.toReversed()].map((lines) => {
        const { battle } = sessionOf(loaded, lines.join("\n"));
        const [a, b] = [battle.named("a")!, battle.named("b")!];
        return inputs.map((one) => {
          const before = [a.hp, b.hp] as const;
          // Mirrored inputs, mostly standing still, make most blows land together.
          const x = one.presses === 0 ? Math.sign(b.body.x - a.body.x) / 4 : 0;
          play(battle, "a", { ...one, x, y: 0 });
          play(battle, "b", { ...one, x: -x, y: 0 });
          battle.step();
          if (a.hp < before[0] && b.hp < before[1]) trades++;
          return [a, b].map(({ hp, kills, action }) => ({ hp, kills, ...snapshotOf(action) }));
        });
      });
      expect(JSON.stringify(second)).toBe(JSON.stringify(first));
    }),
    options,
  );
  expect(trades).toBeGreaterThan(options.numRuns);
});

test("a search finds exactly the units within its radius, oldest first, as they move and leave", () => {
  const metres = fc.integer({ min: -60, max: 60 });
  const points = fc.array(fc.tuple(metres, metres), { minLength: 20, maxLength: 200, size: "max" });
  fc.assert(
    fc.property(points, fc.integer({ min: 0, max: 20 }), (places, radius) => {
      const { battle } = sessionOf(loaded);
      const units = places.map(([x, y]) => spawn(battle, { x, y })!);
      units.forEach((unit, i) => (i % 7 ? unit.action.input((i % 3) - 1, 1, 0, 0, 0) : despawn(unit)));
      for (let tick = 0; tick < 30; tick++) battle.step();
      for (const [x, y] of places.slice(0, 20)) {
        const within = battle.units.filter(({ body }) => Math.hypot(body.x - x, body.y - y) <= radius + 1e-9);
        expect(battle.space.near(x, y, radius).map(({ id }) => id)).toEqual(within.map(({ id }) => id));
      }
    }),
    { ...options, numRuns: 15 },
  );
});

test("areas stop at their limit with a report, and each one added is removed once", () => {
  const session = sessionOf(loaded, "spawn a");
  const heard: Record<string, number> = {};
  const count = (what: string) => void (heard[what] = (heard[what] ?? 0) + 1);
  session.battle.watch({ areaChanged: (_area, change) => count(change), problem: ({ kind }) => count(kind) });
  for (let i = 0; i < MOST_AREAS + 5; i++) session.run("cast a litter");
  session.run("wait 1s");
  expect(heard).toEqual({ added: MOST_AREAS, limit: 1, removed: MOST_AREAS });
});
