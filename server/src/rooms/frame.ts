import type { Socket } from "node:net";
import type { Client } from "@colyseus/core";
import type { WebSocket } from "ws";

const FINAL_BINARY = 0x82;
const OPEN = 1;

/** A message for many clients, framed for WebSocket (RFC 6455, 5.2) once instead of once for each. */
export class Frame {
  readonly payload: Buffer;
  private readonly bytes: Buffer;

  /** Copies its parts. */
  constructor(first: Uint8Array, second?: Uint8Array) {
    const length = first.length + (second?.length ?? 0);
    const header = length < 126 ? 2 : length < 0x10000 ? 4 : 10;
    const bytes = (this.bytes = Buffer.allocUnsafe(header + length));
    bytes[0] = FINAL_BINARY;
    bytes[1] = header === 2 ? length : header === 4 ? 126 : 127;
    if (header === 4) bytes.writeUInt16BE(length, 2);
    if (header === 10) bytes.writeBigUInt64BE(BigInt(length), 2);
    bytes.set(first, header);
    if (second) bytes.set(second, header + first.length);
    this.payload = bytes.subarray(header);
  }

  sendTo(client: Client, ref: Client["ref"] = client.ref): void {
    const wire = wireOf(ref);
    if (wire) wire.write(this.bytes);
    else client.raw(this.payload);
  }
}

/**
 * The stream under a client's WebSocket, if a frame can go straight into it. A studio's own server may use
 * another transport, or compress, which queues frames inside `ws`.
 */
export function wireOf(ref: Client["ref"]): Socket | undefined {
  const { _socket: socket, _sender: sender, readyState } = ref as WebSocket & Internals;
  return readyState === OPEN && sender?._state === 0 ? socket : undefined;
}

interface Internals {
  _socket?: Socket;
  /** `_state` is 0 while it has nothing of its own under way. */
  _sender?: { _state?: number };
}
