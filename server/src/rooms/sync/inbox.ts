import { Protocol, type Client } from "@colyseus/core";
import { holdWrites } from "./wire.ts";

/** Far above what a tick brings. Past it frames are read at once, so the rate limit still stops a flood. */
const MOST_WAITING = 64;

/**
 * Keeps messages and requests until the next tick, the first moment at which they can show anyway. Decoded
 * together they cost much less than one by one, each waking the process with cold caches.
 */
export class Inbox {
  private readonly senders: Client[] = [];
  private readonly frames: Buffer[] = [];
  private readonly read: (client: Client, frame: Buffer) => void;

  constructor(read: (client: Client, frame: Buffer) => void) {
    this.read = read;
  }

  /** A ping times the network, so it jumps the queue. Joining and leaving come after what waits. */
  readonly receive = (client: Client, frame: Buffer): void => {
    const code = frame[0];
    if (code === Protocol.PING) return this.read(client, frame);
    this.senders.push(client);
    this.frames.push(frame);
    const waits = code === Protocol.ROOM_DATA || code === Protocol.ROOM_REQUEST;
    if (!waits || this.frames.length > MOST_WAITING) this.flush();
  };

  flush(): void {
    while (this.frames.length > 0) {
      const client = this.senders.shift()!;
      const frame = this.frames.shift()!;
      if (frame[0] === Protocol.ROOM_REQUEST) holdWrites(client.ref);
      this.read(client, frame);
    }
  }
}
