import type { ClipData, GraphData, MotionCatalog } from "../../../../shared/motion/index.ts";
import type { Pack } from "../pack/pack.ts";
import type { Clip, GraphConfig } from "./config.ts";

/** What a client needs to predict and draw motion, as plain JSON. It holds no steps. */
export function motionCatalog(pack: Pack): MotionCatalog {
  return {
    tickRate: pack.settings.tickRate,
    buttons: pack.settings.buttons,
    arenas: pack.arenas.list.map(({ packed }) => packed),
    graphs: pack.graphs.list.map(graphData),
    poses: pack.poses.list.map((poses) => ({
      id: poses.id,
      conditions: poses.conditions.map(({ id, part }) => ({ id, part })),
    })),
    units: pack.units.list.map(({ radius, graph, poses }) => ({
      radius,
      graph: graph?.index ?? -1,
      poses: poses?.index ?? -1,
    })),
  };
}

function graphData({ id, start, buffer, gravity, clips }: GraphConfig): GraphData {
  return { id, start, buffer, gravity, clips: clips.map(clipData) };
}

function clipData(clip: Clip): ClipData {
  const { hit, guard } = clip;
  return {
    ...pick(clip, ["id", "index", "tags", "length", "next", "needs", "invulnerable"]),
    ...pick(clip, ["move", "turn", "face", "dash", "jump", "gravity"]),
    interrupts: clip.interrupts.map((interrupt) => pick(interrupt, ["to", "when", "after", "before", "any"])),
    hit: hit && pick(hit, ["reach", "arc", "width"]),
    guard: guard && pick(guard, ["arc"]),
  };
}

/** JSON has no undefined, so such fields are left out. */
function pick<T, K extends keyof T>(from: T, keys: K[]): Pick<T, K> {
  return Object.fromEntries(
    keys.flatMap((key) => (from[key] === undefined ? [] : [[key, from[key]]])),
  ) as Pick<T, K>;
}
