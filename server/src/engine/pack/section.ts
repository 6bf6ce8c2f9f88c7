import type { z } from "zod";
import type { Linker } from "./linker.ts";

export interface Config {
  readonly id: string;
  /** Its position in its section. */
  readonly index: number;
}

/** A part of a pack that maps ids to definitions. */
export interface Section<C extends Config = Config> {
  readonly name: string;
  /** What one definition is called in messages. */
  readonly noun: string;
  readonly description: string;
  /** One definition. */
  readonly schema: z.ZodType;
  /** Definitions that every pack has. A pack may change their fields. */
  readonly builtIn?: Readonly<Record<string, object>>;
  /** The config's fields, or undefined after reporting why there are none. Usually `link.parse(schema, raw)`. */
  compile(raw: unknown, link: Linker): Omit<C, keyof Config> | undefined;
  /** What is left to do for a large definition once it has compiled. It pauses often, and may set fields. */
  build?(config: C, link: Linker): Generator<void, void>;
}

export function defineSection<C extends Config>(section: Section<C>): Section<C> {
  return section;
}

export class Table<C extends Config> {
  readonly list: readonly C[];
  private readonly byId: ReadonlyMap<string, C>;

  constructor(list: readonly C[]) {
    this.list = list;
    this.byId = new Map(list.map((config) => [config.id, config]));
  }

  get(id: string): C | undefined {
    return this.byId.get(id);
  }

  ids(): Iterable<string> {
    return this.byId.keys();
  }
}
