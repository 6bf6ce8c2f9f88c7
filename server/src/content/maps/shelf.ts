import { readFile, stat } from "node:fs/promises";
import { join, posix, win32 } from "node:path";
import { isMapFile, type PackFile } from "../files.ts";
import { mebibytes, PACK_LIMITS } from "../limits.ts";
import { indexOfBadText, normalizeText } from "../parse/parsed.ts";
import { messageOf } from "../problems.ts";
import { at, MapMistake, type MapPlace } from "./mistake.ts";
import { fromXml } from "./xml.ts";

const JSON_ENDING = /\.(json|tmj|tsj|tj)$/i;

/** The files of Tiled that a pack's maps lead to: from among those in hand, or else from the pack's folder. */
export class MapShelf {
  /** Those read from the folder. */
  readonly read: PackFile[] = [];
  /** Those looked for there, found or not. */
  readonly paths = new Set<string>();
  private readonly texts: Map<string, string>;
  private readonly folder: string;
  private bytes: number;

  constructor(files: readonly PackFile[], folder: string) {
    this.texts = new Map(files.flatMap((file) => ("text" in file ? [[file.name, file.text]] : [])));
    this.bytes = [...this.texts.values()].reduce((sum, text) => sum + text.length, 0);
    this.folder = folder;
  }

  /** The file that is named at `from`, in the shape of Tiled's JSON. */
  async open(written: string, from: MapPlace): Promise<{ name: string; content: unknown }> {
    const refuse = (why: string): never => {
      throw new MapMistake(`"${written}" ${why}`, from);
    };
    const name = posix.join(posix.dirname(from.file), written.replaceAll("\\", "/"));
    if (win32.isAbsolute(written) || name.startsWith("../"))
      refuse("is outside the pack's folder; move it in, or embed it in the map");
    if (!isMapFile(name) && !JSON_ENDING.test(name))
      refuse(
        "is not a file of Tiled's: a map is .tmx or .tmj, a tileset .tsx or .tsj, and a template .tx or .tj",
      );
    const text = normalizeText(this.texts.get(name) ?? (await this.fetch(name, refuse)));
    return { name, content: at({ file: name, line: 1 }, () => parseText(name, text)) };
  }

  private async fetch(name: string, refuse: (why: string) => never): Promise<string> {
    if (!this.folder) refuse("is not among the pack's files");
    const path = join(this.folder, name);
    this.paths.add(path);
    const info = await stat(path).catch(() => undefined);
    if (!info?.isFile()) return refuse(`is not found: the pack has no file ${name}`);
    const { fileBytes, packBytes, files } = PACK_LIMITS;
    if (info.size > fileBytes)
      refuse(`has ${mebibytes(info.size)}, and the limit is ${mebibytes(fileBytes)}`);
    if ((this.bytes += info.size) > packBytes || this.texts.size >= files)
      refuse(`takes the pack past its limit of ${files} files or ${mebibytes(packBytes)}`);
    const text = await readFile(path, "utf8").catch((error) => refuse(`cannot be read: ${messageOf(error)}`));
    this.texts.set(name, text);
    this.read.push({ name, text });
    return text;
  }
}

function parseText(name: string, text: string): unknown {
  if (indexOfBadText(text) >= 0) throw new MapMistake("this is not UTF-8 text; save it again with Tiled");
  if (!JSON_ENDING.test(name)) return fromXml(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new MapMistake(`this cannot be read as JSON: ${messageOf(error)}`);
  }
}
