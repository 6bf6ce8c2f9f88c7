// A replay's pack passed the checks of its day, and may not pass today's. It is played all the same.
import { type LoadedPack, type LoadedPlugin, PackError, packFromData } from "../content/index.ts";
import { withBuiltIns } from "../content/link.ts";
import type { Path } from "../content/merge.ts";
import { compilePack } from "../engine/index.ts";
import type { Replay } from "./format.ts";

/** Leaving one thing out may break what refers to it, and so on. */
const MOST_ROUNDS = 24;

/** The variable, and not a field such as `event.target` or a word in quotes. */
const TARGET = /("[^"]*"|'[^']*')|(?<![.\w])target\b/g;

type Container = Record<string | number, unknown>;

/** One key of a map or one position of a list. */
interface Slot {
  container: Container;
  key: string | number;
  path: Path;
}

/** The slots along a path, as far as it is written. */
function slotsAlong(data: Container, path: Path): Slot[] {
  const slots: Slot[] = [];
  let value: unknown = data;
  for (const [depth, key] of path.entries()) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) break;
    slots.push({ container: value as Container, key, path: path.slice(0, depth + 1) });
    value = (value as Container)[key];
  }
  return slots;
}

/** What rules 1 called `target` beside a search is now spelled `aimed`. True if that changed the formula. */
function respell({ container, key }: Slot): boolean {
  const formula = container[key];
  if (typeof formula !== "string") return false;
  container[key] = formula.replace(TARGET, (_found, quoted?: string) => quoted ?? "aimed");
  return container[key] !== formula;
}

/** Takes out of `data` what each path is part of: its step, effect or other entry of a list, or else its field. */
function leaveOut(data: Container, paths: readonly Path[]): string[] {
  const slots = paths.flatMap((path) => {
    const along = slotsAlong(data, path);
    return along.findLast(({ container }) => Array.isArray(container)) ?? along.at(-1) ?? [];
  });
  for (const { container, key } of slots) delete container[key];
  for (const container of new Set<unknown>(slots.map((slot) => slot.container))) {
    if (!Array.isArray(container)) continue;
    const kept = Object.values(container);
    container.length = kept.length;
    Object.assign(container, kept);
  }
  return slots.map(({ path }) => path.join("."));
}

export interface Salvaged {
  /** Null if no part of the pack loads. */
  loaded: LoadedPack | null;
  /** The paths of what this Fray refuses. The fingerprints tell whether the battle needed it. */
  leftOut: string[];
}

/** Links as much of a replay's pack as this Fray accepts. */
export function salvagePack({ pack, header }: Replay, plugins: readonly LoadedPlugin[]): Salvaged {
  try {
    return { loaded: packFromData(pack, plugins), leftOut: [] };
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
  }

  const data = JSON.parse(JSON.stringify(pack)) as Container;
  const leftOut = new Set<string>();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const errors = compilePack(data, withBuiltIns(plugins)).problems.filter(
      ({ severity }) => severity === "error",
    );
    if (errors.length === 0) return { loaded: packFromData(data, plugins), leftOut: [...leftOut] };
    const paths = errors.map(({ path }) => path);
    const written =
      round === 0 && header.rules === 1 ? paths.flatMap((path) => slotsAlong(data, path).slice(-1)) : [];
    if (written.filter(respell).length > 0) continue;
    const taken = leaveOut(data, paths);
    if (taken.length === 0) break;
    for (const path of taken) leftOut.add(path);
  }
  return { loaded: null, leftOut: [...leftOut] };
}
