import { expect, test } from "vitest";
import { decide, type Combatant, type Hazard, type UsableSkill } from "../../src/fighter.ts";

const unit = (id: number, team: number, x: number, more?: Partial<Combatant>): Combatant => ({
  id,
  team,
  x,
  y: 0,
  hp: 100,
  maxHp: 100,
  alive: true,
  ...more,
});
const me = unit(1, 1, 0);

test("it walks at the nearest living enemy, and swings only in reach", () => {
  const far = decide(
    { me, units: [unit(2, 2, 20), unit(3, 2, -9), unit(4, 2, 1, { alive: false })], skills: [] },
    () => 0.5,
  );
  expect([far.x, far.press]).toEqual([-1, undefined]);
  expect(decide({ me, units: [unit(2, 2, 2)], skills: [] }, () => 0.5).press).toBe("attack");
});

test.each<[Partial<UsableSkill>, object | undefined]>([
  [{}, { skill: "s", target: 2 }],
  [{ range: 5 }, undefined],
  [{ aim: "ground" }, { skill: "s", x: 8, y: 0 }],
  [{ targets: "allies" }, { skill: "s", target: 3 }],
  [{ targets: "dead" }, { skill: "s", target: 4 }],
])("a skill with %o is cast as %o", (fields, cast) => {
  const units = [me, unit(2, 2, 8), unit(3, 1, 3, { hp: 10 }), unit(4, 1, 4, { hp: 0, alive: false })];
  const skills: UsableSkill[] = [{ id: "s", aim: "unit", targets: "enemies", range: null, ...fields }];
  expect(decide({ me, units, skills }, () => 0).cast).toEqual(cast);
});

test("it leaves an enemy's circle outwards and a cone sideways, and stays in a friend's", () => {
  const circle = { kind: "telegraph", team: 2, x: 2, y: 0, facing: Math.PI, reach: 5 };
  const move = (area: Hazard) => decide({ me, units: [unit(2, 2, 9)], skills: [], areas: [area] }, () => 0.5);
  expect(move(circle).x).toBeCloseTo(-1);
  expect(move({ ...circle, y: 0.5, arc: 60 }).y).toBeCloseTo(-1);
  expect(move({ ...circle, team: 1 }).x).toBeCloseTo(1);
});
