import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { Battle } from "../../src/engine/index.ts";
import { pace } from "../../src/rooms/battle/pace.ts";
import type { RoomNode } from "../../src/rooms/node.ts";

const { pack } = await loadPack();
let stalledMs = 0;
let usedMs = 0;

beforeEach(() => {
  vi.useFakeTimers();
  stalledMs = usedMs = 0;
  const start = Date.now();
  vi.spyOn(performance, "now").mockImplementation(() => Date.now() - start + stalledMs);
  vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: usedMs * 1000, system: 0 }));
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** Rooms of one lane, each of whose steps takes so long by the clock and so much of the CPU. */
function lane(...costs: { ms: number; cpuMs: number }[]) {
  const dear = new Set();
  return costs.map(({ ms, cpuMs }) => {
    const room = { stopped: false, lateMs: [] as number[] };
    const metrics = { ticked: (_took: number, late: number) => room.lateMs.push(late) };
    const node = { dear, host: { keeper: { lease: { sure: true } }, metrics } } as unknown as RoomNode;
    const stop = pace(new Battle(pack, { seed: 1, encounter: "dragon-lair" }), node, {
      read() {},
      advance() {
        stalledMs += ms;
        usedMs += cpuMs;
      },
      prepare() {},
      publish() {},
      stop: () => (room.stopped = true),
    });
    onTestFinished(stop);
    return room;
  });
}

test("a starved battle is not ended for the CPU that the others of its lane use", () => {
  const [starved, runaway] = lane(
    { ms: 100, cpuMs: 0.5 },
    { ms: 100, cpuMs: 100 },
    ...Array(10).fill({ ms: 0.5, cpuMs: 0.5 }),
  );
  vi.advanceTimersByTime(20_000);
  expect([starved!.stopped, runaway!.stopped]).toEqual([false, true]);
});

test("a tick that waits behind the others of its lane is late by that much", () => {
  const rooms = lane(...Array(4).fill({ ms: 12, cpuMs: 12 }));
  vi.advanceTimersToNextTimer();
  expect(rooms.map(({ lateMs }) => Math.round(lateMs[0]! / 12))).toEqual([0, 1, 2, 3]);
});
