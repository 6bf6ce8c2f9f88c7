import { expect, onTestFinished, test, vi } from "vitest";
import { Admission } from "../../src/ops/admission.ts";

function nodeWith(battles: number, settings = {}) {
  const state = { battles, storeFull: false };
  const admission = new Admission(
    { maxRooms: 100, shedLoad: true, ...settings },
    { battles: () => state.battles, storeFull: () => state.storeFull },
  );
  const run = (seconds: number, busyMs: number, late: boolean) => {
    for (let second = 0; second < seconds; second++) {
      for (let tick = 0; tick < 20 * state.battles; tick++) admission.recordTick(busyMs, late, 50);
      admission.closeSample();
    }
  };
  return { state, admission, run };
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
