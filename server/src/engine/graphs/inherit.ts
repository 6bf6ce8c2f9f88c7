import type { Linker } from "../pack/linker.ts";
import { unknownName } from "../support/names.ts";
import type { WrittenClip, WrittenGraph } from "./schema.ts";

/** Reports a mistake in a graph. `missing` is the name that it uses and lacks, if that is the mistake. */
export type Fail = (link: Linker, message: string, missing?: string) => void;

/** A clip with all that it inherits, and the place where it was last written about. */
export type MergedClip = WrittenClip & { readonly link: Linker };

export type MergedGraph = Omit<WrittenGraph, "clips"> & { readonly clips: Map<string, MergedClip> };

export interface GraphSource {
  readonly written: WrittenGraph;
  readonly link: Linker;
}

/** Lays graphs over one another, the base first, and then each clip over the one that it is `like`. */
export function mergeGraphs(lineage: readonly GraphSource[], fail: Fail): MergedGraph {
  let merged: MergedGraph = { clips: new Map() };
  for (const { written, link } of lineage) {
    const { clips } = merged;
    for (const [id, clip] of Object.entries(written.clips ?? {})) {
      const own = { ...clip, link: link.at("clips", id) };
      const base = clips.get(id);
      clips.set(id, base && !clip.replace ? overlay(base, own) : own);
    }
    merged = { ...merged, ...written, any: [...(written.any ?? []), ...(merged.any ?? [])], clips };
  }

  const resolved = new Map<string, MergedClip>();
  const resolve = (id: string, waiting: readonly string[]): MergedClip => {
    const clip = merged.clips.get(id)!;
    const { like } = clip;
    if (!like) return clip;
    if (!merged.clips.has(like.id))
      fail(like.link, unknownName("clip", like.id, merged.clips.keys()), like.id);
    else if (waiting.includes(like.id))
      fail(like.link, `clip "${id}" is like itself, by way of "${like.id}"`);
    else return overlay(resolved.get(like.id) ?? resolve(like.id, [...waiting, like.id]), clip);
    return clip;
  };
  for (const id of merged.clips.keys()) resolved.set(id, resolve(id, [id]));
  return { ...merged, clips: resolved };
}

function overlay(base: MergedClip, own: MergedClip): MergedClip {
  const clip = { ...base, ...own, interrupts: [...(own.interrupts ?? []), ...(base.interrupts ?? [])] };
  // A loop and a `next` are the two ways for a clip to go on, so choosing one drops the other.
  if (own.loop) return { ...clip, length: own.length, next: own.next };
  return own.next ? { ...clip, loop: own.loop } : clip;
}
