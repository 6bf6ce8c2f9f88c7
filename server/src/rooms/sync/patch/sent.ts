import type { Bytes } from "./bytes.ts";
import type { Field, Layout, Value } from "./fields.ts";

/** The values that clients hold of one schema object. Giving a field another writes the change at once. */
export class Sent {
  readonly ref: number;
  private readonly layout: Pick<Layout, "list" | "defaults">;
  private readonly values: (Value | undefined)[];

  constructor(layout: Pick<Layout, "list" | "defaults">, ref: number) {
    this.ref = ref;
    this.layout = layout;
    this.values = layout.defaults.slice();
  }

  get({ index }: Field): Value | undefined {
    return this.values[index];
  }

  set(out: Bytes, field: Field, value: Value): void {
    if (this.values[field.index] === value) return;
    this.values[field.index] = value;
    out.set(this.ref, field, value);
  }

  /** For a field that stays absent for as long as it has nothing to say. */
  setText(out: Bytes, field: Field, text: string): void {
    if (text !== "" || this.values[field.index] !== undefined) this.set(out, field, text);
  }

  /** Writes every field, in order: classes that lack the last ones skip only those. */
  writeAll(out: Bytes): void {
    const { values, layout } = this;
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (value !== undefined) out.set(this.ref, layout.list[index]!, value);
    }
  }

  /** As a decoder would have it, but that a child is only its reference. */
  read(): Record<string, Value> {
    const state: Record<string, Value> = {};
    for (const { name, index } of this.layout.list) {
      const value = this.values[index];
      if (value !== undefined) state[name] = value;
    }
    return state;
  }
}
