import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MAX_CATCH_UP, Scheduler } from "../../src/rooms/scheduler.ts";

let stalledMs = 0;

beforeEach(() => {
  vi.useFakeTimers();
  stalledMs = 0;
  const start = Date.now();
  vi.spyOn(performance, "now").mockImplementation(() => Date.now() - start + stalledMs);
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test("tickers of any rate keep it without drift, on one timer, until they stop", () => {
  const scheduler = new Scheduler();
  const tickers = Array.from({ length: 100 }, (_, index) => {
    const ticker = { rate: index % 2 ? 30 : 20, ticks: 0, stop: () => {} };
    ticker.stop = scheduler.add(ticker.rate, () => ticker.ticks++);
    return ticker;
  });
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersByTime(60_000);
  for (const { rate, ticks } of tickers) expect(Math.abs(ticks - rate * 60)).toBeLessThanOrEqual(1);
  for (const { stop } of tickers) stop();
  expect(vi.getTimerCount()).toBe(0);
});

test("the tickers of a lane take each part in turn, and one that stops runs no further part", () => {
  const scheduler = new Scheduler();
  const ran: string[] = [];
  const part = (name: string) => () => void ran.push(name);
  scheduler.add(10, part("a1"), () => stop(), part("a3"));
  const stop = scheduler.add(10, part("b1"), part("b2"));
  scheduler.add(10, part("c1"), part("c2"));
  vi.advanceTimersByTime(100);
  expect(ran).toEqual(["a1", "b1", "c1", "c2", "a3"]);
});

test("after a stall it catches up a few ticks, reports the lateness and lets the rest go", () => {
  const late: number[] = [];
  new Scheduler().add(10, (lateMs) => late.push(lateMs));
  stalledMs = 5000;
  vi.advanceTimersByTime(150);
  expect(late).toHaveLength(MAX_CATCH_UP);
  expect(late[0]).toBe(5000);
  vi.advanceTimersByTime(1000);
  expect(late.slice(MAX_CATCH_UP)).toEqual(Array(10).fill(0));
});
