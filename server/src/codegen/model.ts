// The protocol's types as plain data, for a writer of another language.

export interface SourceFile {
  name: string;
  content: string;
}

export type Shape = { nullable?: boolean } & (
  | { kind: "number" | "text" | "flag" | "any" }
  | { kind: "list" | "map"; of: Shape }
  | { kind: "named"; name: string }
);

export interface Field {
  name: string;
  doc: string;
  shape: Shape;
  /** It is left out, not sent as null. */
  optional: boolean;
}

export interface Structure {
  name: string;
  doc: string;
  fields: Field[];
  /** Its fields travel as a list. */
  tuple?: boolean;
  /** It is one of other structures, chosen by its only field: their names, by that field's value. */
  variants?: Record<string, string>;
  /** The structure of which it is a variant. */
  base?: string;
}

export interface Message {
  name: string;
  doc: string;
  payload: Shape | null;
  reply?: Shape;
}

export interface Protocol {
  structures: Structure[];
  toBattle: Message[];
  fromBattle: Message[];
  fromQueue: Message[];
}

/** `buffRemoved` and `UNIT_FLAGS` give `BuffRemoved` and `UnitFlags`. */
export function pascal(name: string): string {
  const words = (name === name.toUpperCase() ? name.toLowerCase() : name).split(/[^A-Za-z0-9]+/);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}
