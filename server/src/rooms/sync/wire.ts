import { writeSync } from "node:fs";
import type { Socket } from "node:net";
import type { Client } from "@colyseus/core";
import type { WebSocket } from "ws";
import { descriptorOf, streamOf } from "../internals.ts";
import type { Frame } from "./patch/frame.ts";

/** A WebSocket's `readyState`. */
export const SOCKET_OPEN = 1;

/** The shortest way to one connection. A write for each client in each tick is most of what an empty room costs. */
export class Wire {
  /** Kept apart, since Colyseus deletes a property of each client, after which V8 reads them all slowly. */
  readonly socket: WebSocket;
  private readonly client: Client;
  private readonly stream: Socket | undefined;
  private readonly descriptor: number;

  constructor(client: Client) {
    this.client = client;
    this.socket = client.ref as WebSocket;
    this.stream = streamOf(client.ref);
    this.descriptor = this.stream ? descriptorOf(this.stream) : -1;
  }

  send(frame: Frame): void {
    const { stream } = this;
    if (stream === undefined) return this.client.raw(frame.payload);
    // The descriptor of a stream that is no longer writable may be another connection's by now.
    if (this.socket.readyState !== SOCKET_OPEN || !stream.writable) return;
    const { bytes } = frame;
    const written = this.descriptor >= 0 && stream.writableLength === 0 ? this.writeNow(bytes) : 0;
    if (written < bytes.length) stream.write(written === 0 ? bytes : bytes.subarray(written));
  }

  /** How much the kernel took. The stream waits with the rest, or meets the same error and reports it. */
  private writeNow(bytes: Buffer): number {
    try {
      return writeSync(this.descriptor, bytes, 0, bytes.length, null);
    } catch {
      return 0;
    }
  }
}

/** Until the tick is over, so that what a client is sent meanwhile leaves in one write with its patch. */
export function holdWrites(ref: Client["ref"]): void {
  const stream = streamOf(ref);
  stream?.cork();
  process.nextTick(() => stream?.uncork());
}
