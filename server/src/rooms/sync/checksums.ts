import type { Client } from "@colyseus/core";
import { stateChecksum, type ChecksumMessage } from "../../../../shared/wire/index.ts";
import { playerOf } from "../host.ts";
import type { LiveBattle } from "../battle/live-battle.ts";

/** A checksum walks the whole state, so a client that asks again sooner is not answered. */
const GAP_MS = 500;

/** Tells clients what their state should add up to, so that they can find a desync. */
export class Checksums {
  private readonly askedAt = new WeakMap<Client, number>();
  private readonly askers: Client[] = [];

  ask(client: Client): void {
    const now = performance.now();
    if (now - (this.askedAt.get(client) ?? -Infinity) < GAP_MS) return;
    this.askedAt.set(client, now);
    this.askers.push(client);
  }

  /** Call it straight after a patch: only then is the state just what clients have been sent. */
  answer({ battle, projection }: LiveBattle): void {
    const { state } = projection;
    let open: number | undefined;
    for (let client = this.askers.pop(); client; client = this.askers.pop()) {
      const seat = battle.seatOf(playerOf(client));
      const secrets = seat && projection.secretsOf(seat.index);
      const checksum = secrets ? stateChecksum(state, secrets) : (open ??= stateChecksum(state, null));
      client.send("checksum", { tick: state.tick, checksum } satisfies ChecksumMessage);
    }
  }
}
