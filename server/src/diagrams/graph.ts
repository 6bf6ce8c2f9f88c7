import type { ClipData, GraphConfig, InterruptData } from "../engine/index.ts";
import type { Diagram, DiagramEdge, DiagramNode } from "../../../shared/diagram.ts";

/** An action graph. Interrupts under `any` are drawn once, from a node of their own. */
export function graphDiagram({ id, clips, start, opening, death }: GraphConfig): Diagram {
  let any = "any";
  while (clips.some((clip) => clip.id === any)) any += "*";
  const edges: DiagramEdge[] = [];
  const shared = new Map<string, DiagramEdge>();
  for (const clip of clips) {
    for (const interrupt of clip.interrupts) {
      const from = interrupt.any ? any : clip.id;
      const edge = {
        from,
        to: clips[interrupt.to]!.id,
        label: whenOf(interrupt),
        role: "interrupt" as const,
      };
      if (interrupt.any) shared.set(JSON.stringify(edge), edge);
      else edges.push(edge);
    }
    if (clip.next >= 0) edges.push({ from: clip.id, to: clips[clip.next]!.id, label: "", role: "next" });
  }
  const nodes = clips.map((clip): DiagramNode => ({
    id: clip.id,
    label: clip.id,
    details: [
      ...(clip.index === opening ? ["on spawning"] : clip.index === death ? ["on death"] : []),
      ...detailsOf(clip),
    ],
    role: clip.index === start ? "start" : "clip",
  }));
  if (shared.size > 0) nodes.unshift({ id: any, label: "any clip", details: [], role: "any" });
  return { id, kind: "graph", nodes, edges: [...shared.values(), ...edges] };
}

function whenOf({ when, after, before }: InterruptData): string {
  return [when, after > 0 && `after ${after}t`, before > 0 && `before ${before}t`].filter(Boolean).join(", ");
}

function detailsOf({ length, needs, hit, guard, invulnerable }: ClipData): string[] {
  return [
    length > 0 ? `${length}t` : "loop",
    needs && `needs ${needs}`,
    hit && `hits within ${hit.reach} m`,
    guard && "guards",
    invulnerable && "invulnerable",
  ].filter((line) => typeof line === "string");
}
