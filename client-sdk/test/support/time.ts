import { vi } from "vitest";

const realSetTimeout = setTimeout;
const turn = () => new Promise((resolve) => setImmediate(resolve));

interface Time {
  /** Lets this many milliseconds go by. */
  pass(milliseconds: number): Promise<void>;
  /** Lets time go by until the promise settles. */
  until<Value>(promise: Promise<Value>): Promise<Value>;
}

/**
 * Puts the server, the proxy and the clients of this process on one clock that moves only when told to, while their
 * sockets stay real. Loopback delivers within a turn of the event loop, so a slow machine gives the same result.
 */
export function useVirtualTime(): Time {
  const { eventLoopUtilization } = performance;
  vi.useFakeTimers({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance", "Date"],
  });
  // The server samples this, and the fake one gives nothing.
  performance.eventLoopUtilization = eventLoopUtilization;
  const pass = async (milliseconds: number) => {
    for (let passed = 0; passed < milliseconds; passed += 2) {
      vi.advanceTimersByTime(2);
      await turn();
      await turn();
    }
  };
  return {
    pass,
    async until(promise) {
      const state = { settled: false };
      const settle = () => (state.settled = true);
      promise.then(settle, settle);
      // Joining waits for threads, which run on real time, so the clock must not race ahead of them.
      while (!state.settled) await pass(4).then(() => new Promise((resolve) => realSetTimeout(resolve, 1)));
      return promise;
    },
  };
}
