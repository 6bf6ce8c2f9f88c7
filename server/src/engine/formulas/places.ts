// A place is a value. A unit or an area can stand for one.
import { type Expression, FormulaError } from "../../../../shared/formula/index.ts";
import type { Area } from "../areas/area.ts";
import type { Context, Point } from "../context.ts";
import type { Linker } from "../pack/linker.ts";
import { requireWord } from "../pack/words.ts";
import type { Unit } from "../units/unit.ts";

type Part = Expression<Context>;

/** What it gives is the thing itself, which may move on. Copy x and y to keep them. */
export function asPlace(value: Part): Part | undefined {
  const { type, run } = value;
  if (type === "unit") return { type: "place", run: (ctx) => (run(ctx) as Unit | null)?.body ?? null };
  return type === "place" || type === "area" ? { type: "place", run } : undefined;
}

export function placeMember({ run }: Part, name: string): Part {
  if (name !== "x" && name !== "y") throw new FormulaError(`a place has ".x" and ".y", and no ".${name}"`);
  return { type: "number", run: (ctx) => (run(ctx) as Point | null)?.[name] ?? NaN };
}

/** What `area.NAME` reads, besides the area's vars. */
export const AREA_MEMBERS: Record<string, [type: string, read: (area: Area) => unknown]> = {
  x: ["number", ({ x }) => x],
  y: ["number", ({ y }) => y],
  radius: ["number", ({ reach }) => reach],
  team: ["number", ({ team }) => team],
  source: ["unit", ({ source }) => source],
  age: [
    "number",
    ({ startedAt, source: { battle } }) => (battle.tick - startedAt) / battle.pack.settings.tickRate,
  ],
};

export function areaMember({ run }: Part, name: string, link: Linker): Part {
  const builtIn = Object.hasOwn(AREA_MEMBERS, name) ? AREA_MEMBERS[name] : undefined;
  if (!builtIn) requireWord("area var", name, link, Object.keys(AREA_MEMBERS));
  const [type, read] = builtIn ?? ["number", ({ vars }: Area) => vars?.get(name) ?? 0];
  const ofNone = type === "unit" ? null : NaN;
  return {
    type,
    run(ctx) {
      const area = run(ctx) as Area | null;
      return area ? read(area) : ofNone;
    },
  };
}
