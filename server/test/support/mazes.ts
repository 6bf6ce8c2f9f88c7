import { Random } from "../../src/engine/index.ts";

/** Rows of `#` for rock and `.` for floor, as an arena's walls: one for each run of rock. */
export function arenaOfRows(rows: readonly string[], tile: number) {
  const [width, height] = [rows[0]!.length * tile, rows.length * tile];
  const walls = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ index, 0: run }) => ({
      x: (index + run.length / 2) * tile - width / 2,
      y: (y + 0.5) * tile - height / 2,
      width: run.length * tile,
      height: tile,
    })),
  );
  return { width, height, walls };
}

/** A maze of passages one tile wide, in which every odd tile can be reached. `loops` is the share of walls left out. */
export function maze(side: number, seed: number, loops = 0): string[] {
  const random = new Random(seed, "maze");
  const tiles = Array.from({ length: side }, () => Array<string>(side).fill("#"));
  const trail = [{ x: 1, y: 1 }];
  tiles[1]![1] = ".";
  for (let at = trail.at(-1); at; at = trail.at(-1)) {
    const { x, y } = at;
    const beside = [
      { x: x + 2, y },
      { x: x - 2, y },
      { x, y: y + 2 },
      { x, y: y - 2 },
    ];
    const inside = beside.filter((to) => Math.min(to.x, to.y) > 0 && Math.max(to.x, to.y) < side - 1);
    const fresh = inside.filter((to) => tiles[to.y]![to.x] === "#");
    const ways = fresh.length > 0 || random.next() >= loops ? fresh : inside;
    const to = ways[Math.floor(random.next() * ways.length)];
    if (to) tiles[to.y]![to.x] = tiles[(y + to.y) / 2]![(x + to.x) / 2] = ".";
    if (to && fresh.length > 0) trail.push(to);
    else trail.pop();
  }
  return tiles.map((row) => row.join(""));
}
