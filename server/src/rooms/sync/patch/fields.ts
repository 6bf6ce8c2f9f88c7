import { Metadata, type Schema } from "@colyseus/schema";

export type Value = number | string | boolean;

/** One field of a schema class. The number of its type stands in for the name, which is slow to compare. */
export interface Field {
  readonly name: string;
  readonly index: number;
  readonly type: number;
}

export const TYPES = { number: 0, int16: 1, uint8: 2, uint32: 3, string: 4, boolean: 5 } as const;
/** The type of a field that holds a map, an array or another schema. */
const CHILD = -1;

/** What a schema class looks like on the wire, read from the class itself. */
export class Layout<State extends Schema = Schema> {
  readonly list: readonly Field[];
  readonly fields: { readonly [Name in Exclude<keyof State, keyof Schema>]-?: Field };
  /** By index. Undefined for a child, and for a field that is absent until it is written. */
  readonly defaults: readonly (Value | undefined)[];

  constructor(type: new () => State) {
    const blank = new type() as unknown as Record<string, Value | undefined>;
    const declared = Object.entries(Metadata.getFields(type) as Record<string, unknown>);
    this.list = declared.map(([name, kind], index) => ({
      name,
      index,
      type: (TYPES as Record<string, number>)[String(kind)] ?? CHILD,
    }));
    this.fields = Object.fromEntries(this.list.map((field) => [field.name, field])) as typeof this.fields;
    this.defaults = this.list.map(({ name, type: kind }) => (kind === CHILD ? undefined : blank[name]));
  }
}
