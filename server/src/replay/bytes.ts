import { ReplayError } from "./error.ts";

// Sticks come in hundredths, so nearly every number is a small whole number divided by one of these.
const DIVISORS = [1, 100];
const FLOAT = DIVISORS.length;
const KINDS = FLOAT + 1;
const LARGEST_MULTIPLE = 1 << 26;

export class ByteWriter {
  length = 0;
  #buffer = Buffer.allocUnsafeSlow(1024);

  byte(value: number): void {
    this.#reserve(1);
    this.#buffer[this.length++] = value;
  }

  /** A whole number below 2^31, seven bits to a byte. */
  count(value: number): void {
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.byte((rest & 127) | 128);
    this.byte(rest);
  }

  /** Any number, bit for bit. */
  number(value: number): void {
    for (let kind = 0; kind < FLOAT; kind++) {
      const divisor = DIVISORS[kind]!;
      const multiple = Math.round(value * divisor) | 0;
      if (Object.is(multiple / divisor, value) && Math.abs(multiple) < LARGEST_MULTIPLE) {
        return this.count(((multiple << 1) ^ (multiple >> 31)) * KINDS + kind);
      }
    }
    this.count(FLOAT);
    this.#reserve(8);
    this.length = this.#buffer.writeDoubleLE(value, this.length);
  }

  text(value: string): void {
    const size = Buffer.byteLength(value);
    this.count(size);
    this.#reserve(size);
    this.length += this.#buffer.write(value, this.length);
  }

  /** A copy of what has been written from `start` on. */
  copy(start: number): Uint8Array {
    return new Uint8Array(this.#buffer.subarray(start, this.length));
  }

  /** Hands over what has been written, and starts afresh. */
  take(): Uint8Array {
    const bytes = this.copy(0);
    this.length = 0;
    return bytes;
  }

  #reserve(size: number): void {
    if (this.length + size <= this.#buffer.length) return;
    const larger = Buffer.allocUnsafeSlow(2 * (this.length + size));
    this.#buffer.copy(larger, 0, 0, this.length);
    this.#buffer = larger;
  }
}

export class ByteReader {
  #buffer: Buffer;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get done(): boolean {
    return this.#position === this.#buffer.length;
  }

  peek(): number | undefined {
    return this.#buffer[this.#position];
  }

  byte(): number {
    return this.#buffer[this.#advance(1)]!;
  }

  count(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.byte();
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
    throw this.damaged("a number is too long");
  }

  number(): number {
    const code = this.count();
    const divisor = DIVISORS[code % KINDS];
    if (divisor === undefined) return this.#buffer.readDoubleLE(this.#advance(8));
    const folded = Math.floor(code / KINDS);
    return ((folded >>> 1) ^ -(folded & 1)) / divisor;
  }

  text(): string {
    const start = this.#advance(this.count());
    return this.#buffer.toString("utf8", start, this.#position);
  }

  json(): unknown {
    const text = this.text();
    try {
      return JSON.parse(text);
    } catch {
      throw this.damaged("a record is not JSON");
    }
  }

  rest(): Uint8Array {
    return this.#buffer.subarray(this.#advance(this.#buffer.length - this.#position));
  }

  damaged(why: string): ReplayError {
    return new ReplayError(`the replay is damaged: ${why}, at byte ${this.#position}`);
  }

  #advance(size: number): number {
    if (size > this.#buffer.length - this.#position) throw this.damaged("it stops in the middle of a record");
    this.#position += size;
    return this.#position - size;
  }
}
