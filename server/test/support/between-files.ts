// Runs before each quick test file. A worker runs many, and keeps only the product and its libraries loaded between them.
import { afterAll, assert, vi } from "vitest";
import { scheduler } from "../../src/rooms/scheduler.ts";

vi.resetModules();

afterAll(async () => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs();
  await vi.waitFor(() => assert.isEmpty(scheduler["lanes"], "this file has left a room ticking"), 10_000);
});
