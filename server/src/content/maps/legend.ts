import { distance } from "fastest-levenshtein";
import { type LegendEntry, nearest } from "../../engine/index.ts";
import type { Layer, MapObject } from "./document.ts";
import type { Described } from "./format.ts";
import type { Tile } from "./tilesets.ts";

/** An object, a cell of a tile layer, or a tile placed as an object. */
export interface Thing {
  readonly layer: Layer;
  readonly object?: MapObject;
  readonly tile?: Tile | undefined;
}

export interface Meaning extends LegendEntry {
  /** Nothing said so: the object only has a name and a shape. */
  guessed?: boolean;
  /** Nothing said so, but its class is nearly one that would have. */
  slip?: string | undefined;
}

type Kind = LegendEntry["is"];

const KINDS = ["wall", "door", "region", "spot", "path", "spawn", "nothing"] as const;
/** What a class, a layer's name or a true property means when the legend is silent. */
const WORDS = new Map<string, Kind>([
  ...KINDS.flatMap((kind) => [[kind, kind] as const, [`${kind}s`, kind] as const]),
  ...["collision", "collisions", "collides", "solid"].map((word) => [word, "wall"] as const),
]);
const CONDITIONS = ["layer", "class", "object", "property", "tileset"] as const;

const folded = (text: string): string => text.trim().toLowerCase();

/** The nearest first: the object, its tile, its layer and that layer's groups. A layer's `type` is no class. */
function bearersOf({ layer, object, tile }: Thing): Described[] {
  const layers = layer.lineage.map(({ class: named, properties }) => ({ class: named, properties }));
  return [object, tile, ...layers].filter((bearer) => bearer !== undefined);
}

/** The value of a custom property, from whatever is nearest that has it. */
export function propertyOf(thing: Thing, name: string): unknown {
  return bearersOf(thing)
    .flatMap(({ properties }) => properties)
    .find((property) => folded(property.name) === name)?.value;
}

const isTrue = (value: unknown): boolean => value === true || value === "true" || value === 1;

/** What each of an entry's conditions can be met by. */
function wordsOf(thing: Thing): Record<(typeof CONDITIONS)[number], string[]> {
  const bearers = bearersOf(thing);
  const properties = bearers.flatMap((bearer) => bearer.properties.map(({ name }) => name));
  return {
    layer: thing.layer.lineage.map(({ name }) => name),
    class: bearers.flatMap((bearer) => bearer.class || bearer.type || []),
    object: thing.object?.name ? [thing.object.name] : [],
    property: properties.filter((name) => isTrue(propertyOf(thing, folded(name)))),
    tileset: thing.tile ? [thing.tile.tileset.name] : [],
  };
}

/** A map may have classes of its own, so only one wrong letter, or letters out of order, count as a slip. */
function slipIn(written: string): string | undefined {
  const word = folded(written);
  const letters = (text: string): string => text.split("").sort().join("");
  const meant = KINDS.find(
    (kind) => kind[0] === word[0] && (distance(kind, word) === 1 || letters(kind) === letters(word)),
  );
  return meant && `the class "${written}" means nothing; did you mean "${meant}"?`;
}

/** Decides what each thing in a map is. Letter case counts for nothing. */
export class Legend {
  private readonly entries: readonly LegendEntry[];
  private readonly used = new Set<LegendEntry>();
  private readonly seen = new Map(CONDITIONS.map((condition) => [condition, new Set<string>()]));

  constructor(entries: readonly LegendEntry[]) {
    this.entries = entries;
  }

  meaningOf(thing: Thing): Meaning {
    const words = wordsOf(thing);
    for (const condition of CONDITIONS)
      for (const word of words[condition]) this.seen.get(condition)!.add(word);
    const { object, tile } = thing;
    const entry = this.entries.find(
      (wanted) =>
        (!wanted.tiles || (tile && wanted.tiles.includes(tile.id))) &&
        CONDITIONS.every((condition) => {
          const word = wanted[condition];
          return word === undefined || words[condition].some((other) => folded(other) === folded(word));
        }),
    );
    if (entry) {
      this.used.add(entry);
      return entry;
    }
    const said = [...words.class, ...words.property, ...words.layer].find((word) => WORDS.has(folded(word)));
    if (said !== undefined) return { is: WORDS.get(folded(said))! };
    if (tile) return { is: tile.shapes.length > 0 ? "wall" : "nothing" };
    const slip = slipIn(object?.class || object?.type || "");
    if (!object?.name) return { is: "nothing", slip };
    const hasArea = object.polygon || (object.width && object.height);
    return { is: object.polyline ? "path" : hasArea ? "region" : "spot", guessed: true, slip };
  }

  /** For each entry that decided nothing, its index and what to say. */
  idle(): [index: number, message: string][] {
    return this.entries.flatMap((entry, index) => {
      if (this.used.has(entry)) return [];
      const hints = CONDITIONS.flatMap((condition) => {
        const [word, known] = [entry[condition], [...this.seen.get(condition)!]];
        if (word === undefined || known.some((other) => folded(other) === folded(word))) return [];
        const close = nearest(word, known);
        return `; nothing has the ${condition} "${word}"${close ? `, but something has "${close}"` : ""}`;
      });
      return [[index, `this entry of the legend decides nothing in the map${hints.join("")}`]];
    });
  }
}
