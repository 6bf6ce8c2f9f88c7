// A snapshot's values, one after another, as printable characters that JSON need not escape. A tree of lists would
// cost more to allocate, hash and make text of than the battle costs to walk.

/** Each value begins with one of these, or with a larger number that is a small integer. */
export const TAG = {
  /** A field that is as it was in the last instance of its class, so a horde takes little room. */
  same: 0,
  null: 1,
  undefined: 2,
  false: 3,
  true: 4,
  /** A number with two decimals, as places have. */
  hundredths: 5,
  double: 6,
  text: 7,
  /** These are followed by their size, and then their contents. */
  list: 8,
  set: 9,
  map: 10,
  int32s: 11,
  float64s: 12,
  /** Keys and values in turn, up to a `null`. */
  object: 13,
  /** The name of a saved class, and its fields. */
  instance: 14,
  /** A part of the pack, by its place. */
  part: 15,
  /** One of `things`, by its index. */
  thing: 16,
  /** The nth list, object, map, set or instance, met again. */
  again: 17,
  /** Something that is not data, and what it was. */
  lost: 18,
} as const;
const TAGS = 19;

// A count is five bits to a character from `]` on, and then one character before the backslash.
const LAST = 0x23;
const MORE = 0x5d;
const LAST_DIGITS = 57;
const LONGEST_COUNT = 7;
const SMALL = 1 << 29;

const bits = new DataView(new ArrayBuffer(8));
const decoder = new TextDecoder();

const folded = (integer: number): number => (integer << 1) ^ (integer >> 31);
const unfolded = (count: number): number => (count >>> 1) ^ -(count & 1);

export class TapeWriter {
  length = 0;
  private bytes = new Uint8Array(64);
  private readonly texts = new Map<string, number>();

  /** A tag, a size or an index: from 0 to 2³² - 1. */
  count(count: number): void {
    if (this.length + LONGEST_COUNT > this.bytes.length) this.grow();
    const { bytes } = this;
    let at = this.length;
    for (; count >= LAST_DIGITS; count >>>= 5) bytes[at++] = MORE + (count & 31);
    bytes[at] = LAST + count;
    this.length = at + 1;
  }

  /** With its tag. */
  number(value: number): void {
    if (value > -SMALL / 100 && value < SMALL / 100 && !Object.is(value, -0)) {
      if ((value | 0) === value) return this.count(TAGS + folded(value));
      const hundredths = Math.round(value * 100);
      if (hundredths / 100 === value) {
        this.count(TAG.hundredths);
        return this.count(folded(hundredths));
      }
    }
    bits.setFloat64(0, value);
    // NaN has many bit patterns, and machines differ in which they give.
    if (Number.isNaN(value)) bits.setBigUint64(0, 0x7ff8n << 48n);
    this.count(TAG.double);
    this.count(bits.getUint32(0));
    this.count(bits.getUint32(4));
  }

  /** Without a tag. Each is spelt out once, and then goes by its number. */
  text(text: string): void {
    const known = this.texts.get(text);
    this.count(known ?? this.texts.size);
    if (known !== undefined) return;
    this.texts.set(text, this.texts.size);
    this.count(text.length);
    for (let at = 0; at < text.length; at++) this.count(text.charCodeAt(at));
  }

  toString(): string {
    return decoder.decode(this.bytes.subarray(0, this.length));
  }

  private grow(): void {
    const larger = new Uint8Array(this.bytes.length * 4);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

/** Throws where the tape is not as a `TapeWriter` writes it. */
export class TapeReader {
  private at = 0;
  private readonly tape: string;
  private readonly texts: string[] = [];

  constructor(tape: string) {
    this.tape = tape;
  }

  count(): number {
    let count = 0;
    for (let scale = 1; ; scale *= 32) {
      const code = this.tape.charCodeAt(this.at++);
      if (!(code >= LAST)) throw new Error("a value is missing");
      if (code < MORE) return count + (code - LAST) * scale;
      count += (code - MORE) * scale;
    }
  }

  /** A count of things that follow. */
  size(): number {
    const size = this.count();
    if (size > this.tape.length - this.at) throw new Error("a value is missing");
    return size;
  }

  /** The number that begins with this tag. */
  number(tag: number): number {
    if (tag >= TAGS) return unfolded(tag - TAGS);
    if (tag === TAG.hundredths) return unfolded(this.count()) / 100;
    if (tag !== TAG.double) throw new Error("a value is missing");
    bits.setUint32(0, this.count());
    bits.setUint32(4, this.count());
    return bits.getFloat64(0);
  }

  text(): string {
    const { texts } = this;
    const index = this.count();
    if (index > texts.length) throw new Error("a text is missing");
    if (index === texts.length)
      texts.push(Array.from({ length: this.size() }, () => String.fromCharCode(this.count())).join(""));
    return texts[index]!;
  }
}
