import type { MapSchema } from "@colyseus/schema";

/** Keeps a schema map's keys small and few, since a client remembers every key that it has seen. */
export class Slots<Key, State extends object> {
  private readonly map: MapSchema<State>;
  private readonly taken = new Map<Key, { slot: string; state: State }>();
  private readonly free: string[] = [];
  private readonly released: string[] = [];
  private made = 0;

  constructor(map: MapSchema<State>) {
    this.map = map;
  }

  get(key: Key): State | undefined {
    return this.taken.get(key)?.state;
  }

  add(key: Key, state: State): void {
    const slot = this.free.pop() ?? (this.made++).toString(36);
    this.taken.set(key, { slot, state });
    this.map.set(slot, state);
  }

  /** False if there was nothing to remove. */
  remove(key: Key): boolean {
    const entry = this.taken.get(key);
    if (entry === undefined) return false;
    this.taken.delete(key);
    this.map.delete(entry.slot);
    this.released.push(entry.slot);
    return true;
  }

  /** Call once per patch. A slot rests until then, so that clients see a removal and never a swap. */
  recycle(): void {
    while (this.released.length > 0) this.free.push(this.released.pop()!);
  }
}
