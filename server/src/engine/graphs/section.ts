import type { Linker } from "../pack/linker.ts";
import type { Pack, PackData } from "../pack/pack.ts";
import { defineSection } from "../pack/section.ts";
import { buildGraph } from "./build.ts";
import { clipsNamedIn, findTraps, usedClips } from "./checks.ts";
import type { GraphConfig } from "./config.ts";
import { type Fail, type GraphSource, mergeGraphs } from "./inherit.ts";
import { graphSchema } from "./schema.ts";

/** A clip's index travels as one byte. */
const MOST_CLIPS = 255;
const MOST_ANCESTORS = 16;

/** The graphs of each pack that is being linked. */
const pending = new WeakMap<Pack, Map<GraphConfig, GraphSource>>();

export const graphSection = defineSection<GraphConfig>({
  name: "graphs",
  noun: "graph",
  description: "An action graph: the clips that a unit can play, and what takes it from one to another.",
  schema: graphSchema,
  compile(raw, link) {
    const { pack } = link;
    const graph = pack.graphs.get(String(link.path[1]))!;
    const sources = pending.get(pack) ?? new Map<GraphConfig, GraphSource>();
    pending.set(pack, sources);
    const written = link
      .within({ add: ["owner", "source", "target", "level"], to: "target" })
      .parse(graphSchema, raw);
    if (written) sources.set(graph, { written, link });
    // A graph may extend one that is linked later, so the last one fills in the fields of all.
    if (graph === pack.graphs.list.at(-1)) {
      pending.delete(pack);
      finishGraphs(sources, link.data);
    }
    return undefined;
  },
});

function finishGraphs(sources: ReadonlyMap<GraphConfig, GraphSource>, data: PackData): void {
  const named = clipsNamedIn(data);
  const unused = new Map<GraphSource, Set<string>>();
  // A mistake in a graph is met again in each graph that extends it.
  const said = new Set<string>();
  const isNew = (link: Linker, key: string): boolean => said.size < said.add(`${link.place} ${key}`).size;

  for (const source of sources.values()) unused.set(source, new Set(Object.keys(source.written.clips ?? {})));
  for (const [config, source] of sources) {
    const lineage = lineageOf(source, sources);
    const count = new Set(lineage?.flatMap(({ written }) => Object.keys(written.clips ?? {}))).size;
    if (count > MOST_CLIPS) source.link.error(`a graph has at most ${MOST_CLIPS} clips; this has ${count}`);
    let sound = lineage !== null && count <= MOST_CLIPS;
    const fail: Fail = (link, message, missing) => {
      sound = false;
      if (isNew(link, missing ?? message))
        link.error(message, missing === undefined ? undefined : "undefinedName");
    };
    const merged = sound ? mergeGraphs(lineage!, fail) : null;
    if (merged) Object.assign(config, buildGraph(merged, source.link, fail));
    if (!merged || !sound) {
      // What a broken graph would have reached is not known.
      for (const ancestor of lineage ?? [source]) unused.delete(ancestor);
      continue;
    }
    for (const { clip, code, cycle, severity, message } of findTraps(config, merged)) {
      const { link } = merged.clips.get(clip.id)!;
      if (isNew(link, `${code} ${cycle}`)) link[severity === "error" ? "error" : "warn"](message);
    }
    const used = usedClips(config, merged, named);
    for (const ancestor of lineage!) for (const id of used) unused.get(ancestor)?.delete(id);
  }

  for (const [{ link }, ids] of unused) {
    for (const id of ids) {
      link
        .at("clips", id)
        .warn(`clip "${id}" cannot be reached: no \`next\`, interrupt, skill or tree leads to it`);
    }
  }
}

/** A graph after those that it extends; null if one of them is broken. */
function lineageOf(
  source: GraphSource,
  sources: ReadonlyMap<GraphConfig, GraphSource>,
): GraphSource[] | null {
  const lineage = [source];
  for (let base = source.written.extends; base; base = lineage[0]!.written.extends) {
    const ancestor = sources.get(base);
    if (!ancestor) return null;
    if (ancestor === source)
      source.link.at("extends").error("this graph extends itself, directly or through others");
    if (lineage.includes(ancestor)) return null;
    if (lineage.unshift(ancestor) > MOST_ANCESTORS + 1) {
      source.link.at("extends").error(`graphs may extend one another at most ${MOST_ANCESTORS} deep`);
      return null;
    }
  }
  return lineage;
}
