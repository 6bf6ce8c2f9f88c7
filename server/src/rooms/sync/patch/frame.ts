import type { Bytes } from "./bytes.ts";

const FINAL_BINARY = 0x82;

/** A message, framed for WebSocket (RFC 6455, 5.2) once for however many clients. */
export class Frame {
  /** Of the payload. */
  readonly length: number;
  /** With the header. */
  readonly bytes: Buffer;

  /** Copies the payload, since a slow client's frame waits in its socket for longer than a tick. */
  constructor(payload: Bytes) {
    const length = (this.length = payload.offset);
    const header = length < 126 ? 2 : length < 0x10000 ? 4 : 10;
    const bytes = (this.bytes = Buffer.allocUnsafe(header + length));
    bytes[0] = FINAL_BINARY;
    bytes[1] = header === 2 ? length : header === 4 ? 126 : 127;
    if (header === 4) bytes.writeUInt16BE(length, 2);
    if (header === 10) bytes.writeBigUInt64BE(BigInt(length), 2);
    payload.copyTo(bytes, header);
  }

  get payload(): Buffer {
    return this.bytes.subarray(this.bytes.length - this.length);
  }
}
