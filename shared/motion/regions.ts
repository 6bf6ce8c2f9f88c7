import { type ArenaData, boundsOf, type Region } from "./arena.ts";
import { type Box, BoxTree } from "./box-tree.ts";
import { gapTo } from "./obstacle.ts";

interface RegionIndex {
  readonly tree: BoxTree;
  /** The parts of each name, and the name's place among the names. */
  readonly named: ReadonlyMap<string, { rank: number; parts: Region[] }>;
}

const indexes = new WeakMap<readonly Region[], RegionIndex>();

function indexOf({ regions }: ArenaData): RegionIndex {
  let index = indexes.get(regions);
  if (!index) {
    const named = new Map<string, { rank: number; parts: Region[] }>();
    for (const region of regions) {
      if (!named.has(region.name)) named.set(region.name, { rank: named.size, parts: [] });
      named.get(region.name)!.parts.push(region);
    }
    indexes.set(regions, (index = { tree: new BoxTree(regions.map(boundsOf)), named }));
  }
  return index;
}

export function inRegion(arena: ArenaData, name: string, x: number, y: number): boolean {
  let inside = false;
  indexOf(arena).tree.each(x, y, 0, 0, (item) => {
    const region = arena.regions[item]!;
    inside ||= region.name === name && gapTo(region, x, y) <= 0;
  });
  return inside;
}

/** The names of the regions that hold a point, in the order in which the arena first uses each. */
export function regionsAt(arena: ArenaData, x: number, y: number): string[] {
  const { tree, named } = indexOf(arena);
  const names: string[] = [];
  tree.each(x, y, 0, 0, (item) => {
    const region = arena.regions[item]!;
    if (!names.includes(region.name) && gapTo(region, x, y) <= 0) names.push(region.name);
  });
  return names.sort((a, b) => named.get(a)!.rank - named.get(b)!.rank);
}

/** The regions whose bounds touch a box, in the arena's order. */
export function regionsIn(arena: ArenaData, box: Box): Region[] {
  return indexOf(arena)
    .tree.touching(box)
    .map((item) => arena.regions[item]!);
}

export function regionsNamed(arena: ArenaData, name: string): readonly Region[] {
  return indexOf(arena).named.get(name)?.parts ?? [];
}

export function regionNames(arena: ArenaData): Iterable<string> {
  return indexOf(arena).named.keys();
}
