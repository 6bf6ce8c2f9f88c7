import { type MapSpec, mapField } from "../../engine/index.ts";
import type { PackFile } from "../files.ts";
import type { MapRequest, ParsedFile } from "../parse/parsed.ts";
import { type PackProblem, type Place, warningAt } from "../problems.ts";
import { Conversion, type MapFields, type Remark } from "./convert.ts";
import { openMap } from "./document.ts";
import { MapMistake } from "./mistake.ts";
import { MapShelf } from "./shelf.ts";

/** Stands in for a map that cannot be read, so that the rest of the pack can still be checked. */
const BLANK: MapFields = {
  width: 10_000,
  height: 10_000,
  lists: { walls: [], regions: [], tiles: [], spawns: [] },
  tables: { spots: [], paths: [] },
};

/** Reads the maps that the files' arenas name, and leaves with each request what it found. */
export async function readMaps(
  parsed: readonly ParsedFile[],
  files: readonly PackFile[],
  folder: string,
): Promise<Pick<MapShelf, "read" | "paths">> {
  const shelf = new MapShelf(files, folder);
  for (const file of parsed) {
    for (const request of file.maps) {
      // The engine tells what is wrong with one that it is left to see.
      const spec = mapField.safeParse(request.written).data;
      if (!spec) continue;
      const { fields, problems } = await convert(spec, request, shelf);
      request.fields = JSON.stringify(fields);
      request.failed = problems.some(({ severity }) => severity === "error");
      file.problems.push(...problems);
    }
  }
  return { read: shelf.read, paths: shelf.paths };
}

function problemOf({ severity, message, place: { about, ...place } }: Remark): PackProblem {
  return { severity, ...place, message: about ? `${about}: ${message}` : message };
}

async function convert(
  spec: MapSpec,
  { place, legendPlaces }: MapRequest,
  shelf: MapShelf,
): Promise<{ fields: MapFields; problems: PackProblem[] }> {
  try {
    const { fields, legend, remarks } = new Conversion(await openMap(spec.file, place, shelf), spec);
    const idle = legend.idle().map(([index, message]) => warningAt(legendPlaces[index] ?? place, message));
    return { fields, problems: [...remarks.map(problemOf), ...idle, ...ifOpenGround(fields, spec, place)] };
  } catch (error) {
    if (!(error instanceof MapMistake)) throw error;
    return {
      fields: BLANK,
      problems: [problemOf({ severity: "error", message: error.message, place: error.place ?? place })],
    };
  }
}

function ifOpenGround({ lists }: MapFields, { legend }: MapSpec, place: Place): PackProblem[] {
  if (legend.length > 0 || lists.walls.length > 0 || lists.tiles.some(([tiles]) => !("region" in tiles)))
    return [];
  return [
    warningAt(place, "nothing in this map is a wall; a `legend` can say which layers, tiles or classes are"),
  ];
}
