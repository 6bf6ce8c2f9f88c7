import { z } from "zod";
import { Deferred, type Linker } from "./linker.ts";
import type { Sections } from "./pack.ts";
import type { ScopeChange } from "./scope.ts";

export type Fields = z.ZodRawShape;

/** What a definition's `fields` have become once they are linked. */
export type Linked<F extends Fields> = z.output<z.ZodObject<F>>;

/** Like `custom`, but the fields inside `input` are left for `compile` to link. */
export function deferred<S extends z.ZodType, T>(
  input: S,
  compile: (value: z.output<S>, link: Linker) => T,
): z.ZodType<T, z.input<S>> {
  const schema: z.ZodType = input.transform((value) => new Deferred((link) => compile(value, link)));
  return schema as z.ZodType<T, z.input<S>>;
}

/** A field that zod validates as `input` and that `compile` then turns into something else. */
export function custom<S extends z.ZodType, T>(
  input: S,
  compile: (value: z.output<S>, link: Linker) => T,
): z.ZodType<T, z.input<S>> {
  return deferred(input, (value, link) => compile(link.resolve(value) as z.output<S>, link));
}

/** The same field, with other variables in scope. */
export function scoped<S extends z.ZodType>(
  change: ScopeChange,
  input: S,
): z.ZodType<z.output<S>, z.input<S>> {
  return deferred(input, (value, link) => link.within(change).resolve(value) as z.output<S>);
}

/** Text that a file may have typed as a number, as YAML does with the id `101`. */
export function word(): z.ZodType<string, string | number> {
  return z.union([z.string(), z.number()]).transform(String);
}

/** The id of a definition in `section`, linked to its config. */
export function ref<S extends keyof Sections>(section: S): z.ZodType<Sections[S], string | number> {
  return custom(word(), (id, link) => link.find(section, id)!).meta({ kind: "ref", section });
}

/** A list, which may be written as its only entry. */
export function list<S extends z.ZodType>(entry: S): z.ZodType<z.output<S>[], z.input<S> | z.input<S>[]> {
  return deferred(z.union([z.array(entry), entry]), (value, link) => {
    const linked = link.resolve(value);
    return (Array.isArray(value) ? linked : [linked]) as z.output<S>[];
  });
}

/** A map whose keys are ids in `section`, linked to pairs of config and value. */
export function keyedBy<S extends keyof Sections, V extends z.ZodType>(
  section: S,
  value: V,
): z.ZodType<[Sections[S], z.output<V>][], Partial<Record<string, z.input<V>>>> {
  return custom(z.record(z.string(), value), (map, link) =>
    Object.entries(map).map(([id, entry]): [Sections[S], z.output<V>] => [
      link.at(id).find(section, id)!,
      entry,
    ]),
  );
}

/** How a definition is shown to players. The engine never reads these. */
export const displayFields = {
  name: word().optional().describe("Shown to players; the id by default."),
  icon: word().default("").describe("Shown to players: one emoji, or a key of your client's."),
  description: word().default("").describe("Shown to players."),
};

export interface Display {
  readonly name: string;
  readonly icon: string;
  readonly description: string;
}

export function displayOf({ name, icon, description }: Linked<typeof displayFields>, link: Linker): Display {
  return { name: name ?? String(link.path[1]), icon, description };
}
