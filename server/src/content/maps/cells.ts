import { gunzipSync, inflateSync } from "node:zlib";
import { messageOf } from "../problems.ts";
import type { TiledLayer } from "./format.ts";
import { MapMistake } from "./mistake.ts";

const BYTES = 4;

/** Each cell's tile number and flips, for `count` cells. No more than that is ever decompressed. */
export function cellsOf(data: string | unknown[], count: number, layer: TiledLayer): Uint32Array {
  const cells = new Uint32Array(count);
  const checkCount = (found: number): void => {
    if (found !== count) throw new MapMistake(`its data has ${found} tiles, and should have ${count}`);
  };
  if (typeof data === "string" && layer.encoding === "base64") {
    const bytes = decompress(Buffer.from(data, "base64"), layer.compression, count);
    checkCount(bytes.length / BYTES);
    return cells.map((_, cell) => bytes.readUInt32LE(cell * BYTES));
  }
  if (typeof data === "string" && layer.encoding !== "csv")
    throw new MapMistake(`the encoding "${layer.encoding}" is unknown`);
  const numbers = typeof data === "string" ? data.split(",") : data;
  checkCount(numbers.length);
  numbers.forEach((written, cell) => {
    cells[cell] = Number(written);
    if (cells[cell] !== Number(written))
      throw new MapMistake(`entry ${cell + 1} of its data is not a tile's number`);
  });
  return cells;
}

function decompress(bytes: Buffer, compression: string | undefined, count: number): Buffer {
  if (!compression) return bytes;
  if (compression !== "zlib" && compression !== "gzip") {
    const cure = "in Map Properties, set Tile Layer Format to CSV or Base64 (zlib compressed)";
    throw new MapMistake(`"${compression}" compression is not read; ${cure}`);
  }
  try {
    return (compression === "zlib" ? inflateSync : gunzipSync)(bytes, {
      maxOutputLength: Math.max(1, count * BYTES),
    });
  } catch (error) {
    const tooLong = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw new MapMistake(
      tooLong ? `its data has more than its ${count} tiles` : `its data is damaged: ${messageOf(error)}`,
    );
  }
}
