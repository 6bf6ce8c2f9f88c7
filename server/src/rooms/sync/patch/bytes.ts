// The operations of @colyseus/schema's wire format, written without its change tracking.
import { encode, OPERATION } from "@colyseus/schema";
import { TYPES, type Field, type Value } from "./fields.ts";

const SWITCH_TO_STRUCTURE = 255;
/** Room for any one operation but its text. */
const LONGEST = 24;
/** Below this many bytes a loop is quicker than a call into Node. */
const FEW = 48;
const NOTHING = Buffer.alloc(0);

/** A run of operations that grows as needed. */
export class Bytes {
  offset = 0;
  /** The object that the last operation was about; -1 if the next must name its own. */
  ref = -1;
  private buffer = NOTHING;

  clear(): this {
    this.offset = 0;
    this.ref = -1;
    return this;
  }

  byte(value: number): void {
    this.reserve(1);
    this.buffer[this.offset++] = value;
  }

  /** Sets a field of an object. For a child, the value is its reference. */
  set(ref: number, { index, type }: Field, value: Value): void {
    this.about(ref, type === TYPES.string ? (value as string).length * 3 : 0);
    const { buffer } = this;
    buffer[this.offset++] = OPERATION.ADD | index;
    if (type <= TYPES.number) encode.number(buffer, value as number, this);
    else if (type === TYPES.int16) encode.int16(buffer, value as number, this);
    else if (type === TYPES.string) encode.string(buffer, value as string, this);
    else if (type === TYPES.uint32) encode.uint32(buffer, value as number, this);
    else encode.uint8(buffer, Number(value), this);
  }

  /** Puts the object `child` into a map. */
  add(map: number, index: number, key: string, child: number): void {
    this.about(map, key.length * 3);
    this.buffer[this.offset++] = OPERATION.ADD;
    encode.number(this.buffer, index, this);
    encode.string(this.buffer, key, this);
    encode.number(this.buffer, child, this);
  }

  delete(map: number, index: number): void {
    this.about(map, 0);
    this.buffer[this.offset++] = OPERATION.DELETE;
    encode.number(this.buffer, index, this);
  }

  /** Makes what follows be about an object. */
  about(ref: number, more = 0): void {
    this.reserve(LONGEST + more);
    if (ref === this.ref) return;
    this.buffer[this.offset++] = SWITCH_TO_STRUCTURE;
    encode.number(this.buffer, (this.ref = ref), this);
  }

  append(other: Bytes): void {
    if (other.offset === 0) return;
    this.reserve(other.offset);
    other.copyTo(this.buffer, this.offset);
    this.offset += other.offset;
    this.ref = other.ref;
  }

  /** Adds the first `length` bytes that another encoder wrote. */
  appendRaw(bytes: Uint8Array, length: number): void {
    this.reserve(length);
    copy(bytes, length, this.buffer, this.offset);
    this.offset += length;
    this.ref = -1;
  }

  copyTo(target: Uint8Array, at: number): void {
    copy(this.buffer, this.offset, target, at);
  }

  private reserve(more: number): void {
    if (this.offset + more <= this.buffer.length) return;
    const grown = Buffer.allocUnsafeSlow(Math.max(256, (this.offset + more) * 2));
    this.buffer.copy(grown, 0, 0, this.offset);
    this.buffer = grown;
  }
}

function copy(source: Uint8Array, length: number, target: Uint8Array, at: number): void {
  if (length > FEW) target.set(new Uint8Array(source.buffer, source.byteOffset, length), at);
  else for (let index = 0; index < length; index++) target[at + index] = source[index]!;
}
