import type { Catalog, ClipData, GraphData, UnitInfo } from "../../../src/index.ts";
import type { Act } from "./figures/stance.ts";
import type { SceneUnit } from "./scene.ts";

export interface ClipLook {
  act: Act;
  length: number;
  /** The hit that this clip makes or winds up to. */
  hit: ClipData["hit"];
}

const PLAIN: ClipLook = { act: "idle", length: 0, hit: null };
const looks = new WeakMap<GraphData, Map<string, ClipLook>>();

/** A clip's place in its graph says what it is; its name and tags settle the rest. */
function actOf(clip: ClipData, graph: GraphData): Act {
  const words = [clip.id, ...clip.tags].join(" ");
  if (clip.hit) return "strike";
  if (clip.guard) return "guard";
  if (/hurt|stun|stagger|flinch/i.test(words)) return "hurt";
  if (/sweep|spin/i.test(words)) return "windup";
  if (clip.invulnerable && clip.dash !== 0) return "roll";
  if (graph.clips[clip.next]?.hit) return "windup";
  if (clip.length === 0) return "idle";
  if (graph.clips.some((other) => other.hit && other.next === clip.index) || /recover/i.test(words))
    return "recover";
  if (/guard|block/i.test(words)) return "guard";
  if (/startup|wind/i.test(words)) return "windup";
  return clip.needs === "cast" || clip.needs === "attack" || /cast|channel|roar|open/i.test(words)
    ? "cast"
    : "idle";
}

const motions = new WeakMap<Catalog, Map<UnitInfo, Motion>>();

interface Motion {
  radius: number;
  graph: GraphData | undefined;
}

/** A template's body and action graph. */
export function motionOf(catalog: Catalog, info: UnitInfo): Motion {
  let known = motions.get(catalog);
  if (!known) motions.set(catalog, (known = new Map()));
  let motion = known.get(info);
  if (!motion) {
    const { radius = 0, graph = -1 } = catalog.motion.units[catalog.units.indexOf(info)] ?? {};
    known.set(info, (motion = { radius, graph: catalog.motion.graphs[graph] }));
  }
  return motion;
}

export function clipLook(catalog: Catalog, unit: SceneUnit): ClipLook {
  const { graph } = motionOf(catalog, unit.info);
  if (!graph || unit.clip === null) return PLAIN;
  let known = looks.get(graph);
  if (!known) {
    known = new Map(
      graph.clips.map((clip) => [
        clip.id,
        {
          act: actOf(clip, graph),
          length: clip.length,
          hit: clip.hit ?? graph.clips[clip.next]?.hit ?? null,
        },
      ]),
    );
    looks.set(graph, known);
  }
  return known.get(unit.clip) ?? PLAIN;
}
