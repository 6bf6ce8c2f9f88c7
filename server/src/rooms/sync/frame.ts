import type { Client } from "@colyseus/core";
import { wireOf } from "../internals.ts";

const FINAL_BINARY = 0x82;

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
