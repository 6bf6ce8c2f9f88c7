import { isMap } from "../../../../shared/is-map.ts";
import { errorAt, type Place, warningAt } from "../problems.ts";
import { emptyFile, inBatches, indexOfBadText, type ParsedFile } from "./parsed.ts";
import { insideOf, lineAndColumn, type Position, within } from "./position.ts";
import type { Located } from "./yaml-values.ts";
import { readYaml } from "./yaml.ts";

/** Top-level keys that are not sections: an editor's schema, and room for YAML anchors. */
const NOT_A_SECTION = /^(\$schema$|x-)/;
const ODD_SPACE_AT_KEY = /^ *([\u00A0\u3000][ \u00A0\u3000]*\w+:|\w+:[\u00A0\u3000])/m;
const ODD_SPACE_IN_SYNTAX = /^ *(- ?|[\w"]+:)?[\u00A0\u3000]/m;

function placeOf({ name, lines }: ParsedFile, position: Position): Place {
  return { file: name, ...lineAndColumn(lines, position) };
}

function addPlugins(file: ParsedFile, { value, position }: Located): void {
  for (const [index, specifier] of (Array.isArray(value) ? value : [value]).entries()) {
    const place = placeOf(file, within(position, index));
    if (typeof specifier === "string") file.plugins.push({ specifier, place });
    else file.problems.push(errorAt(place, "plugins is a list of modules, such as [./my-plugin.ts]"));
  }
}

function addMap(file: ParsedFile, arena: string, { value, position }: Located): void {
  if (!isMap(value) || value.map === undefined || value.map === null) return;
  const at = within(position, "map");
  const legend = within(at, "legend");
  const legendPlaces = (legend === at ? [] : Object.values(insideOf(legend))).map((entry) =>
    placeOf(file, entry),
  );
  file.maps.push({ arena, written: value.map, place: placeOf(file, at), legendPlaces });
  for (const size of ["width", "height"].filter((field) => field in value)) {
    const place = placeOf(file, within(position, size));
    file.problems.push(errorAt(place, `a map gives its arena's ${size}; \`tileSize\` scales it`));
  }
}

function addSection(file: ParsedFile, name: string, { value, position }: Located, brokenAt = Infinity): void {
  const place = placeOf(file, position);
  if (!isMap(value)) {
    const message = `"${name}" must be a section: a map from ids to definitions`;
    if (place.line < brokenAt) file.problems.push(errorAt(place, message));
    return;
  }
  const positionOf = (id: string): Position => within(position, id);
  const ids = Object.keys(value);
  const batches = inBatches(ids, (batch) => ({
    entries: JSON.stringify(batch.map((id) => [id, value[id]])),
    positions: new TextEncoder().encode(JSON.stringify(batch.map(positionOf))),
  }));
  file.sections.push({ name, place, batches });
  if (name === "arenas")
    for (const id of ids) addMap(file, id, { value: value[id], position: positionOf(id) });
  if (file.guessedFrom === undefined) return;
  for (const id of ids) {
    const { line } = placeOf(file, positionOf(id));
    if (line < brokenAt) file.guessedFrom = Math.max(file.guessedFrom, line);
  }
}

/** Splits a YAML or JSON file into its sections. */
export function parseDocument(name: string, text: string, format: "yaml" | "json"): ParsedFile {
  const refusal = (offset: number, message: string): ParsedFile => ({
    ...emptyFile(name, errorAt({ file: name, line: text.slice(0, offset).split("\n").length }, message)),
    guessedFrom: 1,
  });
  const badText = indexOfBadText(text);
  if (badText >= 0) return refusal(badText, "this is not UTF-8 text; save the file again as UTF-8");
  if (text.startsWith("```")) return refusal(0, "remove the ``` lines around the text");

  const { documents, mistakes, lines, brokenAt } = readYaml(text, format === "json" ? "json" : "core");
  // These look like spaces, so the parser's own complaints about them point nowhere.
  const oddSpace = text.search(mistakes.length > 0 ? ODD_SPACE_IN_SYNTAX : ODD_SPACE_AT_KEY);
  if (oddSpace >= 0) return refusal(oddSpace, "this line has a no-break or wide space; type an ordinary one");
  const file = emptyFile(name);
  file.lines = Uint32Array.from(lines);
  file.problems = mistakes.map(({ message, code, line, column }) =>
    errorAt({ file: name, line, column }, message, code),
  );
  if (brokenAt !== undefined) file.guessedFrom = 1;
  for (const { value, position } of documents) {
    if (isMap(value)) {
      for (const [key, content] of Object.entries(value)) {
        if (content === null || NOT_A_SECTION.test(key)) continue;
        const located = { value: content, position: within(position, key) };
        if (key === "plugins") addPlugins(file, located);
        else addSection(file, key, located, brokenAt);
      }
    } else if (value !== null && brokenAt === undefined) {
      const message = "a pack file is a map of sections, such as buffs or skills";
      file.problems.push(errorAt(placeOf(file, position), message));
    }
  }
  if (text.trim() === "") file.problems.push(warningAt({ file: name, line: 1 }, "this file is empty"));
  return file;
}
