import type { Client } from "@colyseus/core";
import { stateChecksum, type ChecksumMessage } from "../../../../shared/wire/index.ts";
import type { Projection } from "./projection/projection.ts";
import type { StateSerializer } from "./serializer.ts";

/** A checksum walks all that a client holds, so one that asks again sooner is not answered. */
const GAP_MS = 500;
/** However many ask at once, the rest wait for later patches. */
const MOST_PER_PATCH = 4;

/** Tells clients what their state should add up to, so that they can find a desync. */
export class Checksums {
  private readonly askedAt = new WeakMap<Client, number>();
  private readonly askers = new Set<Client>();

  ask(client: Client): void {
    const now = performance.now();
    if (now - (this.askedAt.get(client) ?? -Infinity) < GAP_MS) return;
    this.askedAt.set(client, now);
    this.askers.add(client);
  }

  /** Call it straight after a patch: only then is the state just what clients have been sent. */
  answer(projection: Projection, serializer: StateSerializer): void {
    if (this.askers.size === 0) return;
    let answered = 0;
    for (const client of this.askers) {
      const viewer = serializer.viewerOf(client);
      if (viewer && viewer.backlog.offset > 0) continue;
      this.askers.delete(client);
      if (!viewer) continue;
      const checksum = stateChecksum(projection.stateOf(viewer));
      client.send("checksum", { tick: projection.state.tick, checksum } satisfies ChecksumMessage);
      if (++answered === MOST_PER_PATCH) return;
    }
  }
}
