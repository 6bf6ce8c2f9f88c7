import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 50;

/** Resolves when `done` holds, or after `limitMs` whether it does or not. */
export async function waitUntil(done: () => boolean, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  while (!done() && performance.now() < deadline) await sleep(POLL_MS);
}
