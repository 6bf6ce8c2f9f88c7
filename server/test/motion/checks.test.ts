import { describe, expect, test } from "vitest";
import { problemsOf } from "../support/packs.ts";

async function problemsOfClips(clips: string, rest = ""): Promise<string[]> {
  const problems = await problemsOf(`graphs: { g: { start: idle, clips: { ${clips} } } }\n${rest}`);
  return problems.map(({ severity, message }) => `${severity}: ${message}`);
}

const IDLE = `idle: { loop: true, interrupts: [{ to: a, when: 'pressed("attack")' }] }`;

describe("a graph's mistakes", () => {
  test.each([
    [
      "an unreachable clip",
      "idle: { loop: true }, a: { length: 1t, next: idle }",
      /warning: .*"a" cannot be reached/,
    ],
    [
      "a window that opens after its clip has ended",
      `${IDLE}, a: { length: 2t, next: idle, interrupts: [{ to: b, after: 2t }] }, b: { length: 1t, next: idle }`,
      /warning: .*"b" cannot be reached/,
    ],
    ["a loop with no way out", `${IDLE}, a: { loop: true }`, /warning: .*"a" cannot be left/],
    [
      "clips that only lead to each other",
      `${IDLE}, a: { length: 1t, next: b }, b: { length: 1t, next: a }`,
      /warning: .*cannot be left.*a -> b -> a/,
    ],
    ["a length with no next", `${IDLE}, a: { length: 1t }`, /error: .*cannot be left.*`next`/],
    [
      "a loop of empty clips",
      `${IDLE}, a: { length: 0, next: b }, b: { length: 0, next: a }`,
      /error: .*within one tick.*a -> b -> a/,
    ],
    [
      "interrupts that hand a unit back and forth",
      "idle: { loop: true, interrupts: [{ to: a, when: grounded }] }, a: { loop: true, interrupts: [{ to: idle }] }",
      /warning: .*loop of transitions.*idle -> a -> idle/,
    ],
    ["an unknown clip", `${IDLE}, a: { length: 1t, next: idel }`, /error: .*"idel"; did you mean "idle"/],
    ["a clip that is like itself", `${IDLE}, a: { like: b }, b: { like: a }`, /error: .*like itself/],
    ["a bare number as a length", `${IDLE}, a: { length: 4, next: idle }`, /error: .*needs a unit/],
  ])("finds %s", async (_name, clips, expected) => {
    expect(await problemsOfClips(clips)).toContainEqual(expect.stringMatching(expected));
  });

  test("a clip that a skill or a graph further down enters is reachable", async () => {
    const problems = await problemsOf(`
      skills: { s: { clip: a } }
      graphs:
        child: { extends: base, any: [{ to: b, when: wasHit }] }
        base: { start: idle, clips: { idle: { loop: true }, a: { length: 1t, next: idle }, b: { like: a } } }`);
    expect(problems).toEqual([]);
  });

  test("a mistake is reported once, at its own line, however many graphs inherit it", async () => {
    const problems = await problemsOf(`graphs:
      one: { extends: base }
      base:
        start: idle
        clips:
          idle: { length: 1t, next: gone }
      two: { extends: base }`);
    expect(problems).toMatchObject([{ severity: "error", line: 6 }]);
  });

  test("graphs cannot extend each other in a circle", async () => {
    const problems = await problemsOf("graphs: { a: { extends: b }, b: { extends: a }, c: { extends: a } }");
    expect(problems.map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringMatching(/extends itself/)),
    );
  });

  test("an unlisted button is a warning, and an error once the pack lists its buttons", async () => {
    const clips = `idle: { loop: true, interrupts: [{ to: idle, when: 'pressed("atack")' }] }`;
    expect(await problemsOfClips(clips)).toEqual([expect.stringMatching(/warning: .*did you mean "attack"/)]);
    expect(await problemsOfClips(clips, "settings: { buttons: [attack] }")).toEqual([
      expect.stringMatching(/error: .*did you mean "attack"/),
    ]);
  });

  test("a button that one pack gains is not given to the next", async () => {
    const clips = `idle: { loop: true, interrupts: [{ to: idle, when: 'pressed("wave")' }] }`;
    await problemsOfClips(clips);
    expect(await problemsOfClips(clips)).toEqual([expect.stringMatching(/warning: .*"wave"/)]);
  });

  test("too many interrupts are refused", async () => {
    const interrupts = Array(33).fill("{ to: idle, when: wasHit }").join(", ");
    const clips = `idle: { loop: true, interrupts: [${interrupts}] }, a: { like: idle, interrupts: [${interrupts}] }`;
    expect(await problemsOfClips(clips)).toEqual([expect.stringMatching(/at most 64 interrupts.* 66/)]);
  });

  test("too many clips are refused", async () => {
    const clips = Array.from({ length: 255 }, (_, i) => `c${i}: { loop: true }`).join(", ");
    expect(await problemsOfClips(`idle: { loop: true }, ${clips}`)).toEqual([
      expect.stringMatching(/at most 255/),
    ]);
  });
});
