import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import type { BattleClient, BattleEvents, KeyValueStore } from "../../src/index.ts";

export const SDK_PACK = fileURLToPath(new URL("sdk-pack.yaml", import.meta.url));

/** Waits until `check` stops throwing. */
export function eventually<Value>(check: () => Value | Promise<Value>, timeout = 30_000): Promise<Value> {
  return vi.waitFor(check, { timeout, interval: 10 });
}

/** Every event of one name from now on. */
export function collect<Name extends keyof BattleEvents>(battle: BattleClient, name: Name) {
  const events: BattleEvents[Name][] = [];
  battle.on(name, (event) => events.push(event));
  return events;
}

export function memoryStore(): KeyValueStore {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}
