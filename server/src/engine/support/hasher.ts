const bits = new DataView(new ArrayBuffer(8));

/** A 64-bit digest of numbers and text, to tell two states apart. Not for security. */
export class Hasher {
  private low = 0x1f83d9ab;
  private high = 0x5be0cd19;

  number(value: number): this {
    // Zero has two bit patterns and NaN many, and machines differ in which they give.
    bits.setFloat64(0, Number.isNaN(value) ? Number.MAX_VALUE : value + 0);
    this.word(bits.getInt32(0));
    this.word(bits.getInt32(4));
    return this;
  }

  text(value: string): this {
    for (let i = 0; i < value.length; i++) this.word(value.charCodeAt(i));
    this.word(~value.length);
    return this;
  }

  /** The first 32 bits of the digest. */
  seed(): number {
    return (this.low ^ this.high) >>> 0;
  }

  digest(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }

  word(word: number): void {
    const low = Math.imul(this.low ^ word, 0x9e3779b1);
    this.low = low ^ (low >>> 15);
    const high = Math.imul(this.high + this.low, 0x85ebca6b);
    this.high = high ^ (high >>> 13);
  }
}
