import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { formatProblem, loadPack, loadPackInBackground, packFromData } from "../../src/content/index.ts";
import { inRegion, isFree } from "../../src/engine/index.ts";
import { PackSources } from "../../src/ops/sources.ts";
import { ReplayPlayer } from "../../src/replay/index.ts";
import { record, reopen } from "../replay/record.ts";
import { folderWith, problemsFrom, testScenarios } from "../support/packs.ts";
import { benchOn } from "../workbench/support.ts";
import { arenaIn, FILES, loadFiles, PACK, tmx, withMap } from "./support.ts";

await testScenarios(PACK);
const yard = await loadPack(PACK);

const CELLS = [2, 0, 0, 2, 0, 2, 1, 0];
const bytesOf = (cells: number[]) => Buffer.from(new Uint32Array(cells).buffer);
const layer = (data: string, attributes = 'name="Ground"') =>
  `<layer ${attributes} width="4" height="2">${data}</layer>`;
const csv = (cells: unknown[] = CELLS) => `<data encoding="csv">${cells}</data>`;
const base64 = (bytes: Buffer, compression = "") =>
  `<data encoding="base64" compression="${compression}">\n ${bytes.toString("base64")}\n</data>`;
const objects = (...list: string[]) =>
  tmx(`<group name="G"><objectgroup name="L">\n${list.join("\n")}</objectgroup></group>`);
const said = async (files: Record<string, string>) =>
  (await problemsFrom(loadPack(folderWith(files)))).map((problem) => formatProblem(problem));

/** The arena's cells of 1 m, row after row. */
async function pictureOf(files: Record<string, string>) {
  const arena = arenaIn(await loadFiles(files));
  const { width, height } = arena;
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (__, x) =>
      isFree(arena, x + 0.5 - width / 2, y + 0.5 - height / 2, 0) ? "." : "#",
    ).join(""),
  );
}

test("tiles, shapes and marks are where Tiled shows them", () => {
  const arena = arenaIn(yard);
  const solid = (...points: [number, number][]) => points.map(([x, y]) => !isFree(arena, x, y, 0));
  expect([arena.width, arena.height, yard.warnings]).toEqual([20, 16, []]);
  // The wedge as it is, flipped across, flipped down and flipped diagonally.
  expect(solid([6.2, -7.3], [7.8, -7.3], [9.8, -7.3], [8.2, -7.3])).toEqual([true, false, true, false]);
  expect(solid([6.2, -4.7], [6.2, -5.8], [8.1, -4.6], [9.4, -5.9])).toEqual([true, false, true, false]);
  // The plank turns about its corner, and the ellipse leaves its corners free.
  expect(solid([-6, -3.5], [-5, -5.5], [6, 5], [4.2, 4.1])).toEqual([true, false, true, false]);
  expect([inRegion(arena, "water", -5, 7), inRegion(arena, "water", -5, 5)]).toEqual([true, false]);
  expect(arena.spots).toEqual({ middle: { x: 0, y: 0 }, start: { x: -7, y: 0 } });
  expect(arena.paths.round).toEqual([
    { x: 4, y: -2 },
    { x: 8, y: -2 },
    { x: 8, y: 2 },
  ]);
});

test.each([
  ["CSV", csv()],
  ["Base64", base64(bytesOf(CELLS))],
  ["zlib", base64(deflateSync(bytesOf(CELLS)), "zlib")],
  ["gzip", base64(gzipSync(bytesOf(CELLS)), "gzip")],
  ["XML", `<data>${CELLS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")}</data>`],
])("a layer may be saved as %s", async (_, data) => {
  expect(await pictureOf(withMap(tmx(layer(data))))).toEqual(["#..#", ".#.."]);
});

test("an infinite map reaches as far as it is painted, on either side of its origin", async () => {
  const chunks = `<chunk x="-4" y="-2" width="4" height="2">${[0, 0, 0, 0, 0, 2, 0, 1]}</chunk><chunk x="0" y="0" width="4" height="2">${[0, 2, 0, 0, 0, 0, 0, 0]}</chunk>`;
  const body = `${layer(`<data encoding="csv">${chunks}</data>`)}${layer('<data encoding="csv"/>')}
    <objectgroup name="Walls"><object id="1" x="-16" y="0" width="16" height="16"/></objectgroup>`;
  expect(await pictureOf(withMap(tmx(body, 'width="30" height="20" infinite="1"')))).toEqual([
    "#....",
    "..#.#",
  ]);
});

test("a layer's offset moves its tiles, by whole tiles or not", async () => {
  expect(await pictureOf(withMap(tmx(layer(csv(), 'name="G" offsetx="16"'))))).toEqual([".#..", "..#."]);
  const arena = arenaIn(await loadFiles(withMap(tmx(layer(csv(), 'name="G" offsetx="4"')))));
  expect([-1.9, -0.9].map((x) => isFree(arena, x, -0.7, 0))).toEqual([true, false]);
});

test("a legend says what layers and tiles are, and its first entry that fits decides", async () => {
  const under = (legend: string) =>
    pictureOf(withMap(tmx(layer(csv())), `{ file: a.tmx, legend: [${legend}] }`));
  expect(await under("{ layer: ground, is: wall }")).toEqual(["#..#", ".##."]);
  expect(await under("{ tileset: Stone, tiles: [0], is: wall }, { layer: Ground, is: nothing }")).toEqual([
    "....",
    "..#.",
  ]);
});

test("a byte order mark, CRLF and Windows's slashes change nothing", async () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n").replaceAll("art/", "art\\")}`;
  const files = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, saved(text)]));
  expect((await loadPack(folderWith(files))).hash).toBe(yard.hash);
});

test("a pack is the same in the background, as one file, and beside files of Tiled's that nothing names", async () => {
  const folder = folderWith({
    ...FILES,
    "old.tmx": "<broken",
    "view.tsx": "export {}",
    "b.json": '{"tiledversion": "1.8.2"}',
  });
  const loaded = [await loadPackInBackground(folder), await loadPack(join(folder, "pack.yaml"))];
  expect(loaded.map(({ hash }) => hash)).toEqual([yard.hash, yard.hash]);
});

const point = (attributes: string, inside = "") =>
  `<object ${attributes} x="8" y="8">${inside}<point/></object>`;
const AT = 'a.tmx:5: error: layer "G/L", object 7';

// prettier-ignore
test.each([
  [objects('<object id="7" type="door" x="0" y="0" width="8" height="8"/>'), `${AT}: a door needs a name`],
  [objects(point('id="7" type="wall"')), `${AT}: a wall needs a shape, and this is a point`],
  [objects(point('id="7" name="rot" type="spawn"')), `${AT} "rot": unknown unit "rot"; did you mean "rat"?`],
  [objects(point('id="7" name="p" type="path"')), `${AT} "p": a path is drawn as a polyline or a polygon`],
  [objects(point('id="7" name="rat" type="spawn"', '<properties><property name="path" type="object" value="9"/></properties>')), `${AT} "rat": its \`path\`, object 9, is no polyline or polygon`],
  [objects('<object id="7" type="wall" x="0" y="0"><polygon points="0,0 16,16 16,0 0,20"/></object>'), `${AT}: its outline crosses itself`],
  [objects('<object id="7" x="left" y="0"/>'), `${AT}: this is not as Tiled writes it: x: `],
  [objects(point('id="6" name="s" type="spot"') + point('id="7" name="s" type="spot"')), `${AT} "s": there is already a spot "s", at layer "G/L", object 6 "s"`],
  [objects('<object id="7" template="../../t.tx"/>'), `${AT}: "../../t.tx" is outside the pack's folder`],
  [tmx(layer(csv([1, 2]))), 'a.tmx:4: error: layer "Ground": its data has 2 tiles, and should have 8'],
  [tmx(layer(csv([1, 2, 3, "x", 1, 1, 1, 1]))), 'layer "Ground": entry 4 of its data is not a tile\'s number'],
  [tmx(layer(base64(deflateSync(Buffer.alloc(1 << 24)), "zlib"))), 'layer "Ground": its data has more than its 8 tiles'],
  [tmx(layer(base64(bytesOf(CELLS), "zlib"))), 'layer "Ground": its data is damaged'],
  [tmx(layer(base64(bytesOf(CELLS), "zstd"))), '"zstd" compression is not read; in Map Properties'],
  [tmx(`<layer name="Big" width="9000" height="9000">${csv()}</layer>`), 'layer "Big": with this layer the map passes its limit'],
  [tmx("", 'width="3000" height="3000"'), "a.tmx:1: error: this map spans 3000 by 3000 tiles"],
  [tmx("<group>".repeat(100) + "</group>".repeat(100)), "it is nested over 64 deep"],
  [tmx("<layer>"), "a.tmx:1: error: this cannot be read as XML"],
  [tmx("").replace("orthogonal", "isometric"), "this map is isometric, and only orthogonal maps are read"],
  [tmx("").replace("art/stone", "art/marble"), 'a.tmx:1: error: "art/marble.tsx" is not found'],
  [tmx("").replace("art/stone", "/art/stone"), '"/art/stone.tsx" is outside the pack\'s folder'],
  [tmx("").replace("art/stone.tsx", "pack.yaml"), '"pack.yaml" is not a file of Tiled\'s'],
])("a mistake in a map is the only error, and says where it is (%#)", async (text, message) => {
  const files = withMap(text);
  files["pack.yaml"] += "\nencounters: { e: { arena: a, endless: true } }";
  expect((await said(files)).filter((line) => line.includes("error:"))).toEqual([expect.stringContaining(message)]);
});

test("a misspelt class is warned of, and a class of the map's own is not", async () => {
  const classes = ["wal", "Spwan", "warp", "floor"].map((type, id) => point(`id="${id + 1}" type="${type}"`));
  const { warnings } = await loadFiles(withMap(objects(...classes)));
  expect(warnings.map((warning) => formatProblem(warning))).toEqual([
    'a.tmx:5: warning: layer "G/L", object 1: the class "wal" means nothing; did you mean "wall"?',
    'a.tmx:6: warning: layer "G/L", object 2: the class "Spwan" means nothing; did you mean "spawn"?',
    expect.stringContaining("nothing in this map is a wall"),
  ]);
});

test("a mistake in how an arena names its map is at that line", async () => {
  const about = (map: string) => said(withMap(tmx(layer(csv())), map));
  expect(await about("b.tmx")).toEqual([
    expect.stringMatching(/^pack.yaml:3:\d+: error: "b.tmx" is not found/),
  ]);
  expect(await about("a.tmx\n    width: 9")).toEqual([
    expect.stringMatching(/^pack.yaml:4:.*a map gives its arena's width/),
  ]);
  expect(await about("{ file: a.tmx, tilesize: 2 }")).toEqual([
    expect.stringMatching(/^pack.yaml:3:.*"tileSize"/),
  ]);
  expect(await about("{ file: a.tmx, legend: [\n      { layer: Grund, is: wall }] }")).toEqual([
    expect.stringMatching(
      /^pack.yaml:4:.*warning.*nothing has the layer "Grund", but something has "Ground"/,
    ),
  ]);
});

test("a replay, and a pack made of its data, need no map file", async () => {
  const folder = folderWith(FILES);
  const loaded = await loadPack(folder);
  rmSync(folder, { recursive: true });
  const recorded = record({}, loaded, 200);
  const player = new ReplayPlayer(reopen(recorded), []);
  player.seek(190);
  expect([player.mismatch, player.battle.hash()]).toEqual([null, recorded.hashes[190]]);
  expect(arenaIn(packFromData(JSON.parse(JSON.stringify(loaded.data)))).walls).toEqual(arenaIn(yard).walls);
});

test("a watched pack changes with its tileset, and with a map that was missing", async () => {
  const { "yard.tmx": map, ...others } = FILES;
  const folder = folderWith(others);
  const sources = new PackSources(folder);
  await expect(sources.load(loadPack)).rejects.toThrow("is not found");
  const hashes: string[] = [];
  onTestFinished(sources.watch(async () => hashes.push((await sources.load(loadPack)).hash)));
  writeFileSync(join(folder, "yard.tmx"), map!);
  await vi.waitFor(() => expect(hashes).toEqual([yard.hash]), 20_000);
  writeFileSync(join(folder, "art/stone.tsx"), FILES["art/stone.tsx"]!.replace("0,8", "0,9"));
  await vi.waitFor(() => expect(new Set(hashes).size).toBe(2), 20_000);
});

test("a draft may change a map, or how it is read", async () => {
  const bench = await benchOn(yard, ["arena yard"]);
  const draft = (name: string, from: string, to: string) =>
    bench.tryDraft({ files: [{ name, text: FILES[name]!.replace(from, to) }] });
  const ground = () => bench.battle.space.terrain.ground!;
  expect(await draft("pack.yaml", "tileSize: 2", "tileSize: 3")).toEqual({ applied: true, problems: [] });
  expect(ground().width).toBe(30);
  await draft("yard.tmx", 'x="8" y="80"', 'x="16" y="80"');
  expect([ground().width, ground().spots.start]).toEqual([20, { x: -6, y: 0 }]);
  const { problems } = await draft("pack.yaml", "yard.tmx", "other.tmx");
  expect(problems.map(({ message }) => message)).toEqual([`"other.tmx" is not among the pack's files`]);
});
