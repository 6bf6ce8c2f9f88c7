import { Protocol, type Client } from "@colyseus/core";

/** Far above what a tick brings. Past it frames are read at once, so the rate limit still stops a flood. */
const MOST_WAITING = 64;

/**
 * Keeps one-way messages until the next tick, the first moment at which an input can count anyway. Decoded
 * together they cost much less than one by one, each waking the process with cold caches.
 */
export class Inbox {
  private readonly senders: Client[] = [];
  private readonly frames: Buffer[] = [];
  private readonly read: (client: Client, frame: Buffer) => void;

  constructor(read: (client: Client, frame: Buffer) => void) {
    this.read = read;
  }

  /** Any other frame wants an answer now, and comes after those that wait. */
  readonly receive = (client: Client, frame: Buffer): void => {
    this.senders.push(client);
    this.frames.push(frame);
    if (frame[0] !== Protocol.ROOM_DATA || this.frames.length > MOST_WAITING) this.flush();
  };

  flush(): void {
    while (this.frames.length > 0) this.read(this.senders.shift()!, this.frames.shift()!);
  }
}
