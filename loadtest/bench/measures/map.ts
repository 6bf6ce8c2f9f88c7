import { deflateSync, gzipSync } from "node:zlib";
import { type LoadedPack, loadPack, packFromData, packFromFiles } from "../../../server/src/content/index.ts";
import { arenaOf, Battle, compilePackInSlices, isFree } from "../../../server/src/engine/index.ts";
import { cpuMs, figure, median, nanosecondsPer, race, type BenchOptions, type Figure } from "../figure.ts";
import { liveHeap } from "../heap.ts";
import { SyncedBattle } from "../synced-battle.ts";

export const SIDE = 512;
export const TILE_METRES = 4;
/** Tiles across the small map, which is the middle of the large one. */
const MIDDLE = 32;
const TICKS = 3000;

/** A cave grown from noise, about half of it rock, with a clearing in the middle. */
export function cave(): Uint32Array {
  let seed = 1;
  let cells = Uint32Array.from({ length: SIDE * SIDE }, () =>
    Number((seed = (seed * 48_271) % 2_147_483_647) % 100 < 48),
  );
  for (let round = 0; round < 3; round++) {
    const before = cells;
    cells = before.map((_, cell) => {
      const around = [-SIDE, 0, SIDE].flatMap((row) =>
        [-1, 0, 1].map((column) => before[cell + row + column] ?? 1),
      );
      return Number(around.reduce((a, b) => a + b) >= 5);
    });
  }
  const fromMiddle = (index: number): number => Math.abs(index + 0.5 - SIDE / 2);
  return cells.map((rock, cell) =>
    fromMiddle(cell % SIDE) < 6 && fromMiddle(Math.floor(cell / SIDE)) < 4 ? 0 : rock,
  );
}

/** A pack of one arena: the middle `side` tiles of the cave. */
export function loadCave(cells: Uint32Array, side: number): () => Promise<LoadedPack> {
  const skip = (SIDE - side) / 2;
  const part = new Uint32Array(side * side).map(
    (_, cell) => cells[(skip + Math.floor(cell / side)) * SIDE + skip + (cell % side)]!,
  );
  const size = `width="${side}" height="${side}"`;
  const tmx = `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"/>
    <layer name="Walls" ${size}><data encoding="base64" compression="zlib">${deflateSync(part).toString("base64")}</data></layer></map>`;
  const yaml = `arenas: { cave: { map: { file: cave.tmx, tileSize: ${TILE_METRES} } } }`;
  return () =>
    packFromFiles(
      [
        { name: "pack.yaml", text: yaml },
        { name: "cave.tmx", text: tmx },
      ],
      [],
      { background: false },
    );
}

/** The longest that linking keeps the thread that ticks. */
function longestSlice({ data }: LoadedPack): number {
  const work = compilePackInSlices(data, []);
  let longest = 0;
  for (let done = false; !done;) {
    const before = performance.now();
    done = work.next().done!;
    longest = Math.max(longest, performance.now() - before);
  }
  return longest;
}

/** What a map of 512 by 512 tiles and 2 km costs, and the benchmark's fight on it beside that on a small part of it. */
export async function map({ rounds }: BenchOptions): Promise<Figure[]> {
  const cells = cave();
  const [small, load] = [await loadCave(cells, MIDDLE)(), loadCave(cells, SIDE)];
  const held = (): number => liveHeap() + process.memoryUsage().arrayBuffers;
  const [bytesBefore, msBefore] = [held(), cpuMs()];
  const large = await load();
  const [loadMs, bytes] = [cpuMs() - msBefore, held() - bytesBefore];
  const { packed, walls } = large.pack.arenas.get("cave")!;
  const json = JSON.stringify(packed);

  const { data } = await loadPack();
  const [near, far] = [small, large].map(({ data: { arenas } }) => {
    const lair = (arenas as Record<string, object>).cave;
    return packFromData({ ...data, arenas: { ...(data.arenas as object), lair } }, []).pack;
  });
  const battles = [new SyncedBattle(near!), new SyncedBattle(far!)];
  const ticks = await race(
    rounds * 2,
    battles.map((synced) => [TICKS, () => synced.tick()]),
  );
  const starts = await race(
    rounds * 2,
    [near!, far!].map((pack) => [200, () => new Battle(pack, { seed: 1, encounter: "benchmark" })]),
  );
  const beside = (name: string, [baseline, value]: number[]): Figure =>
    figure({
      name,
      unit: "µs",
      value: value! / 1000,
      baseline: { name: "on its middle", value: baseline! / 1000 },
    });
  const repeated = (measure: () => number): number => median(Array.from({ length: rounds }, measure));
  return [
    figure({ name: "Rectangles of a large map, with their seams", unit: "", value: walls.length }),
    figure({ name: "Loading it, the first time", unit: "ms of CPU", value: loadMs }),
    figure({
      name: "The longest slice of linking it",
      unit: "ms",
      value: repeated(() => longestSlice(large)),
    }),
    figure({ name: "Its memory, for all battles", unit: "MB", value: bytes / 1e6 }),
    figure({ name: "Its part of the catalog", unit: "kB", value: json.length / 1000 }),
    figure({ name: "The same with gzip", unit: "kB", value: gzipSync(json).length / 1000 }),
    figure({
      name: "A client unpacking and indexing it",
      unit: "ms of CPU",
      value: repeated(() => nanosecondsPer(1, () => isFree(arenaOf(JSON.parse(json)), 0, 0, 0)) / 1e6),
    }),
    beside("A tick of the benchmark on it", ticks),
    beside("Starting a battle on it", starts),
  ];
}
