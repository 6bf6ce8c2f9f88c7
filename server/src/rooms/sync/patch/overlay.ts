import type { Bytes } from "./bytes.ts";
import type { Field, Layout } from "./fields.ts";
import { Sent } from "./sent.ts";

/** A few fields that one client alone is sent, of an object whose other fields many are. The rest keep the defaults. */
export class Overlay {
  /** Null while it lies on no object. */
  sent: Sent | null = null;
  private readonly layout: Pick<Layout, "list" | "defaults">;
  private readonly fields: readonly Field[];

  constructor({ list, defaults }: Pick<Layout, "list" | "defaults">, fields: readonly Field[]) {
    this.layout = {
      list,
      defaults: list.map((field) => (fields.includes(field) ? defaults[field.index] : undefined)),
    };
    this.fields = fields;
  }

  /** Moves to another object, or to none. With `out`, the client still holds the last, whose fields are put back. */
  moveTo(ref: number | undefined, out: Bytes | null): void {
    if (out) for (const field of this.fields) this.sent?.set(out, field, this.layout.defaults[field.index]!);
    this.sent = ref === undefined ? null : new Sent(this.layout, ref);
  }
}
