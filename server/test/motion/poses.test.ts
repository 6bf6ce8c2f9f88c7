import { expect, test } from "vitest";
import { defineFunction } from "../../src/engine/index.ts";
import { packFromYaml, problemsOf, sessionOf } from "../support/packs.ts";

/** A pack whose conditions say when they are evaluated. */
async function watched() {
  const evaluated: string[] = [];
  const asked = defineFunction({
    name: "asked",
    description: "Holds, and notes that it was evaluated.",
    parameters: ["string"],
    returns: "boolean",
    compile:
      ([name]) =>
      (ctx) =>
        evaluated.push(name(ctx)) > 0,
  });
  const loaded = await packFromYaml(
    `
    arenas: { pool: { width: 20, height: 20, regions: [{ name: water, x: 5, y: 0, radius: 1 }] } }
    units: { hero: { poses: hero } }
    poses:
      hero:
        every: 1t
        conditions:
          whistling: { part: face, tags: [playful], when: 'asked("whistling")' }
          wincing: { part: face, priority: 5, when: owner.hp < 500 }
          wet: { when: 'asked("wet") && inRegion(owner, "water")' }
          wading: { part: legs, parent: wet, when: 'asked("wading")' }
          splashing: { part: arms, parent: wet, tags: [playful], when: 'asked("splashing")' }
          dying: { when: owner.hp < 100, excludes: playful }`,
    [{ name: "watch", functions: [asked] }],
  );
  const session = sessionOf(loaded, "arena pool\nspawn a hero");
  const look = (...lines: string[]) => {
    for (const line of lines) session.run(line);
    evaluated.length = 0;
    session.battle.step();
    const { action, template } = session.battle.named("a")!;
    const showing = template.poses!.conditions.filter(({ bit }) => action.pose & bit).map(({ id }) => id);
    return { showing, evaluated };
  };
  return look;
}

test("children are not evaluated until their parent holds, and a parent is evaluated once", async () => {
  const look = await watched();
  expect(look()).toEqual({ showing: ["whistling"], evaluated: ["whistling", "wet"] });
  expect(look("place a 5 0")).toEqual({
    showing: ["whistling", "wading", "splashing"],
    evaluated: ["whistling", "wet", "wading", "splashing"],
  });
});

test("a part shows its highest condition, and the lower ones are not evaluated", async () => {
  const look = await watched();
  expect(look("set a hp 400")).toEqual({ showing: ["wincing"], evaluated: ["wet"] });
});

test("exclusion switches conditions off across parts", async () => {
  const look = await watched();
  expect(look("place a 5 0", "set a hp 50").showing).toEqual(["wincing", "wading"]);
  expect(look("kill a").showing).toEqual([]);
});

test.each([
  ["a: { when: true, parent: b }, b: { when: true, parent: a }", /circle: a -> b -> a/],
  ["a: { when: true, excludes: b }, b: { when: true, excludes: a }", /circle/],
  ["wet: { when: true }, b: { when: true, parent: wte }", /did you mean "wet"/],
  ["a: { when: true, excludes: playfull }, b: { when: true, tags: [playful] }", /did you mean "playful"/],
])("%s is refused", async (conditions, message) => {
  expect(await problemsOf(`poses: { p: { conditions: { ${conditions} } } }`)).toMatchObject([
    { severity: "error", message: expect.stringMatching(message) },
  ]);
});
