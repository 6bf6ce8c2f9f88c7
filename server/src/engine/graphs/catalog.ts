import type { ClipData, GraphData, MotionCatalog } from "../../../../shared/motion/index.ts";
import type { Pack } from "../pack/pack.ts";
import type { Clip, GraphConfig } from "./config.ts";

/** What a client needs to predict and draw motion, as plain JSON. It holds no steps. */
export function motionCatalog(pack: Pack): MotionCatalog {
  return {
    tickRate: pack.settings.tickRate,
    buttons: pack.settings.buttons,
    arenas: pack.arenas.list.map(({ id, width, height, walls, pillars, regions }) => ({
      id,
      width,
      height,
      walls,
      pillars,
      regions,
    })),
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
  const {
    id,
    index,
    tags,
    length,
    next,
    needs,
    move,
    turn,
    face,
    dash,
    jump,
    gravity,
    hit,
    guard,
    invulnerable,
  } = clip;
  return {
    id,
    index,
    tags,
    length,
    next,
    needs,
    interrupts: clip.interrupts.map(({ to, when, after, before, any }) => ({ to, when, after, before, any })),
    move,
    turn,
    face,
    dash,
    jump,
    gravity,
    hit: hit && {
      reach: hit.reach,
      ...(hit.arc && { arc: hit.arc }),
      ...(hit.width && { width: hit.width }),
    },
    guard: guard && { arc: guard.arc },
    invulnerable,
  };
}
