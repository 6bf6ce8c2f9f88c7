// Holds the reading of maps to what Tiled itself writes and draws.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { clearance } from "../../src/engine/index.ts";
import { folderWith } from "../support/packs.ts";
import { arenaIn, FILES, loadFiles, tmx, withMap } from "./support.ts";

function run(folder: string, program: string, ...words: string[]) {
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen", HOME: folder, XDG_RUNTIME_DIR: folder };
  execFileSync(program, words, { cwd: folder, env, stdio: "pipe" });
}

/** Four tiles of 16 px. The third is white where its collision shape is. */
const IMAGE = Buffer.concat([
  Buffer.from("P6\n64 16\n255\n"),
  Buffer.from(
    Array.from({ length: 64 * 16 * 3 }, (_, at) => {
      const [x, y] = [(Math.floor(at / 3) % 64) - 32 + 0.5, Math.floor(at / 3 / 64) + 0.5];
      return x > 0 && x / 16 + y / 8 < 1 ? 255 : 0;
    }),
  ),
]);

const YARD = FILES["yard.tmx"]!;
const zipped = YARD.replace(/<data encoding="csv">([^<]*)/, (_, cells: string) => {
  const bytes = Buffer.from(new Uint32Array(cells.split(",").map(Number)).buffer);
  return `<data encoding="base64" compression="zlib">${deflateSync(bytes).toString("base64")}`;
});
const infinite = (text: string) => text.replace('infinite="0"', 'infinite="1"');

test.each([
  ["out.tmj", YARD, []],
  ["out.json", zipped, ["--embed-tilesets"]],
  ["out.tmj", infinite(YARD), ["--detach-templates", "--resolve-types-and-properties"]],
  ["out.tmj", infinite(zipped), []],
  ["out.tmx", infinite(zipped), ["--embed-tilesets", "--detach-templates"]],
  ["out.tmx", infinite(YARD), ["--minimize"]],
])("a map is the same arena once Tiled has exported it as %s (%#)", async (name, map, options) => {
  const pack = FILES["pack.yaml"]!.replace("yard.tmx", name);
  const folder = folderWith({ ...FILES, "pack.yaml": pack, "yard.tmx": map, "art/stone.ppm": IMAGE });
  run(folder, "tiled", ...options, "--export-map", name.endsWith("x") ? "tmx" : "json", "yard.tmx", name);
  expect((await loadPack(folder)).data).toEqual((await loadFiles(FILES)).data);
});

test("a tileset is the same once Tiled has exported it as JSON", async () => {
  const folder = folderWith({
    ...FILES,
    "yard.tmx": YARD.replace("stone.tsx", "stone.tsj"),
    "art/stone.ppm": IMAGE,
  });
  run(folder, "tiled", "--export-tileset", "json", "art/stone.tsx", "art/stone.tsj");
  expect((await loadPack(folder)).data).toEqual((await loadFiles(FILES)).data);
});

test.each([
  ["", ""],
  ['objectalignment="center"', '<tileoffset x="3" y="-2"/>'],
  ['objectalignment="topright"', ""],
])(
  "flipped, turned and stretched tiles block just where Tiled draws them (%#)",
  async (alignment, offset) => {
    const flips = Array.from({ length: 8 }, (_, bits) => 3 + bits * 2 ** 29);
    const cells = Array.from({ length: 16 * 12 }, (_, cell) =>
      cell >= 16 && cell < 32 && cell % 2 === 0 ? flips[(cell - 16) / 2] : 0,
    );
    const objects = [0, 2, 4, 6].map(
      (bits, nth) =>
        `<object id="${nth + 1}" gid="${flips[bits]}" x="${50 + nth * 52}" y="120" width="36" height="24" rotation="${nth * 35}"/>`,
    );
    const body = `<group offsetx="5" offsety="3"><layer name="A" width="16" height="12"><data encoding="csv">${cells}</data></layer>
    <objectgroup name="B" offsety="4">${objects.join("")}</objectgroup></group>`;
    const files = withMap(tmx(body, 'width="16" height="12"'), "{ file: a.tmx, tileSize: 16 }");
    const tileset = files["art/stone.tsx"]
      .replace('columns="4">', `columns="4" ${alignment}>${offset}`)
      .replace("<image", '<image trans="000000"');
    const folder = folderWith({ ...files, "art/stone.tsx": tileset, "art/stone.ppm": IMAGE });
    run(folder, "tmxrasterizer", "--no-smoothing", "a.tmx", "drawn.ppm");
    const drawn = readFileSync(join(folder, "drawn.ppm"));
    const [, width, height] = drawn.toString("latin1", 0, 20).split(/\s/).map(Number) as [
      number,
      number,
      number,
    ];
    const pixels = drawn.subarray(-width * height * 3);
    const arena = arenaIn(await loadPack(folder));
    const seen = { solid: 0, wrong: 0 };
    for (let y = 2; y < 190; y++) {
      for (let x = 2; x < 254; x++) {
        // A pixel is a metre here, and one near an edge may be either.
        const gap = clearance(arena, x + 0.5 - 128, y + 0.5 - 96);
        const white = pixels[(y * width + x) * 3]! > 127;
        if (white) seen.solid++;
        if (white ? gap > 1.4 : gap < -1.4) seen.wrong++;
      }
    }
    expect(seen.solid).toBeGreaterThan(1200);
    expect(seen.wrong).toBe(0);
  },
);
