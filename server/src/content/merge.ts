import type { PackData } from "../engine/index.ts";
import { withMap } from "./maps/merge.ts";
import type { ParsedFile, ParsedSection } from "./parse/parsed.ts";
import { lineAndColumn, type Position, within } from "./parse/position.ts";
import { errorAt, formatPlace, type PackProblem, type Place } from "./problems.ts";

export type Path = readonly (string | number)[];

/** A place that knows where the lines of a multi-line text are, when they map one to one. */
export interface TextPlace extends Place {
  body?: number;
  /** In a map: the layer and the object. */
  about?: string;
}

/** Where a definition, or the value at `path` inside it, is written. */
export type Origin = (path: Path) => TextPlace;

interface MergedSection {
  place: Place;
  definitions: Record<string, unknown>;
  origins: Map<string, Origin>;
}

/** The sections of every file as one, remembering where each definition came from. */
export class MergedPack {
  readonly problems: PackProblem[] = [];
  private readonly sections = new Map<string, MergedSection>();

  get data(): PackData {
    return Object.fromEntries([...this.sections].map(([name, { definitions }]) => [name, definitions]));
  }

  origins(section: string): ReadonlyMap<string, Origin> {
    return this.sections.get(section)?.origins ?? new Map();
  }

  add(name: string, sectionPlace: Place, id: string, definition: unknown, origin: Origin): void {
    let section = this.sections.get(name);
    if (!section)
      this.sections.set(name, (section = { place: sectionPlace, definitions: {}, origins: new Map() }));
    const first = section.origins.get(id);
    if (first) {
      const message = `duplicate "${id}" in ${name}: it is already at ${formatPlace(first([]))}`;
      this.problems.push(errorAt(placeOnly(origin([])), message, "duplicate"));
    } else if (id === "__proto__" || id === "") {
      this.problems.push(errorAt(placeOnly(origin([])), `"${id}" cannot be an id`));
    } else {
      section.definitions[id] = definition;
      section.origins.set(id, origin);
    }
  }

  *addSection(file: ParsedFile, { name, place, batches }: ParsedSection): Generator<void> {
    for (const { entries, positions } of batches) {
      let read: Position[] | undefined;
      for (const [index, [id, definition]] of (JSON.parse(entries) as [string, unknown][]).entries()) {
        const origin: Origin = (path) => {
          read ??= JSON.parse(new TextDecoder().decode(positions)) as Position[];
          return textPlace(file, within(read[index]!, ...path));
        };
        const fields = name === "arenas" && file.maps.find(({ arena }) => arena === id)?.fields;
        if (!fields) this.add(name, place, id, definition, origin);
        else
          this.add(
            name,
            place,
            id,
            ...withMap(definition as Record<string, unknown>, origin, JSON.parse(fields)),
          );
      }
      yield;
    }
  }

  /** The place of a path from the pack's root, or of the nearest thing above it that was written. */
  locate([name, id, ...path]: Path): Omit<TextPlace, "body"> | undefined {
    const section = this.sections.get(String(name));
    const origin = section?.origins.get(String(id));
    return origin ? placeOnly(origin(path)) : section?.place;
  }
}

function placeOnly({ body: _body, ...place }: TextPlace): Place {
  return place;
}

function textPlace({ name, lines }: ParsedFile, position: Position): TextPlace {
  const body = typeof position === "number" ? undefined : position.body;
  return { file: name, ...lineAndColumn(lines, position), body };
}
