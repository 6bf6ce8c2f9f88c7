import { Parser } from "saxen";
import { PACK_LIMITS } from "../limits.ts";
import { messageOf } from "../problems.ts";
import { MapMistake } from "./mistake.ts";

interface Element {
  readonly tag: string;
  readonly attributes: Record<string, string>;
  readonly children: Element[];
  text: string;
}

/** The tags that a mistake may be at. They are looked for in step with the parser, which counts lines slowly. */
const LOCATED = new Set(["layer", "objectgroup", "group", "object"]);
const LAYERS = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["group", "group"],
]);

function elementsOf(xml: string): Element {
  const open: Element[] = [{ tag: "", attributes: {}, children: [], text: "" }];
  let [offset, line, count] = [0, 1, 0];
  const parser = new Parser();
  parser.on("openTag", (tag, written, decode) => {
    if (open.length > PACK_LIMITS.nesting) throw new Error(`it is nested over ${PACK_LIMITS.nesting} deep`);
    if (++count > PACK_LIMITS.fileValues) throw new Error(`it has over ${PACK_LIMITS.fileValues} elements`);
    const attributes = Object.fromEntries(
      Object.entries(written()).map(([key, value]) => [key, decode(value)]),
    );
    if (LOCATED.has(tag)) {
      for (const found = xml.indexOf(`<${tag}`, offset); offset <= found; offset++)
        if (xml[offset] === "\n") line++;
      attributes.line = String(line);
    }
    const element = { tag, attributes, children: [], text: "" };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on("closeTag", () => void open.pop());
  parser.on("text", (text, decode) => void (open.at(-1)!.text += decode(text)));
  try {
    parser.parse(xml);
  } catch (error) {
    throw new MapMistake(`this cannot be read as XML: ${messageOf(error)}`);
  }
  return open[0]!;
}

const all = ({ children }: Element, tag: string): Element[] => children.filter((child) => child.tag === tag);
const one = (element: Element, tag: string): Element | undefined => all(element, tag)[0];

function described(element: Element): object {
  const properties = (one(element, "properties")?.children ?? []).map(({ attributes, text }) => {
    const { name, type = "string", value = text } = attributes;
    if (type === "bool") return { name, type, value: value === "true" };
    return { name, type, value: ["int", "float", "object"].includes(type) ? Number(value) : value };
  });
  return { ...element.attributes, properties };
}

function objectOf(element: Element): object {
  const shapes = element.children.flatMap(({ tag, attributes: { points = "" } }): [string, unknown][] => {
    if (["ellipse", "point", "text"].includes(tag)) return [[tag, true]];
    if (tag !== "polygon" && tag !== "polyline") return [];
    const pairs = points.trim().split(/\s+/);
    return [[tag, pairs.map((pair) => ({ x: pair.split(",")[0], y: pair.split(",")[1] }))]];
  });
  return { ...described(element), ...Object.fromEntries(shapes) };
}

function layersOf({ children }: Element): object[] {
  return children.flatMap((layer) => {
    if (!LAYERS.has(layer.tag)) return [];
    const data = one(layer, "data");
    const { encoding, compression } = data?.attributes ?? {};
    const cellsOf = (part: Element): unknown =>
      encoding === undefined
        ? all(part, "tile").map(({ attributes }) => Number(attributes.gid ?? 0))
        : part.text;
    const chunks = data
      ? all(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }))
      : [];
    return {
      ...described(layer),
      type: LAYERS.get(layer.tag),
      encoding,
      compression,
      ...(chunks.length > 0 ? { chunks } : { data: data && cellsOf(data) }),
      objects: all(layer, "object").map(objectOf),
      layers: layersOf(layer),
    };
  });
}

function tilesetOf(element: Element): object {
  const tiles = all(element, "tile").map((tile) => ({
    ...described(tile),
    imagewidth: one(tile, "image")?.attributes.width,
    imageheight: one(tile, "image")?.attributes.height,
    objectgroup: layersOf(tile)[0],
  }));
  return { ...element.attributes, tileoffset: one(element, "tileoffset")?.attributes, tiles };
}

/** A map, a tileset or a template, as Tiled would have written it in JSON. */
export function fromXml(xml: string): unknown {
  const [root] = elementsOf(xml).children;
  if (!root) throw new MapMistake("this file is empty");
  if (root.tag === "tileset") return tilesetOf(root);
  const tilesets = all(root, "tileset").map(tilesetOf);
  if (root.tag === "template") return { tileset: tilesets[0], object: all(root, "object").map(objectOf)[0] };
  return { ...root.attributes, tilesets, layers: layersOf(root) };
}
