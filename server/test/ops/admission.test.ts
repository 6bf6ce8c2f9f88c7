import { expect, onTestFinished, test, vi } from "vitest";
import { Admission } from "../../src/ops/admission.ts";

function nodeWith(battles: number, settings = {}) {
  const state = { battles, storeFull: false };
  const admission = new Admission(
    { maxRooms: 100, shedLoad: true, ...settings },
    { battles: () => state.battles, storeFull: () => state.storeFull },
  );
  const run = (seconds: number, busyMs: number, late: boolean, threadShare = 0.1) => {
    for (let second = 0; second < seconds; second++) {
      for (let tick = 0; tick < 20 * state.battles; tick++) admission.recordTick(busyMs, late, 50);
      admission.closeSample(threadShare);
    }
  };
  const fill = () => {
    while (!admission.admit()) state.battles++;
    return [state.battles, admission.admit()];
  };
  return { state, admission, run, fill };
}

test("a stall refuses nobody, lateness that lasts does, and the node recovers", () => {
  const { admission, run } = nodeWith(5);
  run(2, 0.1, true);
  expect(admission.admit()).toBeNull();
  run(1, 0.1, true);
  expect(admission.admit()).toBe("overloaded");
  run(3, 0.1, false);
  expect(admission.admit()).toBeNull();
});

test("a burst is refused where the battles would no longer fit, before any tick is late", () => {
  const { state, admission, run } = nodeWith(1);
  run(5, 1, false);
  while (!admission.admit()) state.battles++;
  // Each takes a fiftieth of the thread.
  expect(state.battles).toBe(37);
});

test("a cold or idle node takes a few dozen battles at once, and more only as it measures them", () => {
  expect(nodeWith(0).fill()).toEqual([48, "rampingUp"]);
  const { run, fill } = nodeWith(0);
  run(5, 0, false, 1);
  expect(fill()).toEqual([48, "rampingUp"]);
  run(3, 0.1, false);
  expect(fill()).toEqual([48, "rampingUp"]);
  run(1, 0.1, false);
  expect(fill()).toEqual([64, "rampingUp"]);
  run(4, 0.1, false);
  expect(fill()).toEqual([86, "rampingUp"]);
  run(4, 0.1, false);
  expect(fill()).toEqual([100, "full"]);
});

test("growth stops where the thread would be too busy, though its ticks are cheap and on time", () => {
  const { run, fill } = nodeWith(50);
  run(6, 0.1, false, 0.7);
  expect(fill()).toEqual([57, "overloaded"]);
});

test.each([
  [10, null],
  [60, "overloaded"],
])("with a fifth of the ticks of %i battles late, the answer is %s", (battles, answer) => {
  const { admission } = nodeWith(battles);
  for (let second = 0; second < 6; second++) {
    for (let tick = 0; tick < 100; tick++) admission.recordTick(0.1, tick < 20, 50);
    admission.closeSample(0.3);
  }
  expect(admission.admit()).toBe(answer);
});

test("dear first ticks on a cold node refuse nobody", () => {
  const { admission, run } = nodeWith(3);
  run(5, 15, false);
  expect(admission.admit()).toBeNull();
});

test("with load shedding off, only the room limit and a full spool refuse", () => {
  const { state, admission, run } = nodeWith(5, { shedLoad: false, maxRooms: 6 });
  run(5, 50, true);
  expect(admission.admit()).toBeNull();
  state.battles++;
  expect(admission.admit()).toBe("full");
  state.storeFull = true;
  expect(admission.admit()).toBe("storeFull");
});

test("a place promised to another node is held, is honoured in a drain, and lapses", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const { admission } = nodeWith(0, { maxRooms: 2 });
  expect([admission.promise(), admission.promise(), admission.promise()]).toEqual([null, null, "full"]);
  admission.draining = true;
  expect(admission.admit()).toBeNull();
  vi.advanceTimersByTime(5000);
  expect(admission.admit()).toBe("draining");
  expect(admission.load).toBe(0);
});

test("large battles count by weight, and leave half of the node to others", () => {
  const weights: number[] = [];
  const admission = new Admission(
    { maxRooms: 200, shedLoad: false },
    {
      battles: (above = 0) => weights.filter((weight) => weight > above).reduce((a, b) => a + b, 0),
      storeFull: () => false,
    },
  );
  expect([admission.admit(500), admission.promise(65), admission.promise(65)]).toEqual([null, null, "full"]);
  for (const weight of [65, 30, 1]) while (!admission.admit(weight)) weights.push(weight);
  expect([weights.slice(0, 3), weights.length]).toEqual([[65, 30, 1], 2 + 105]);
});

test("a large battle is refused where the measured cost of the others leaves it no space", () => {
  const { admission, run } = nodeWith(30, { maxRooms: 200 });
  run(5, 0.5, false);
  expect([admission.admit(1), admission.admit(40), admission.admit(65)]).toEqual([null, null, "overloaded"]);
});
