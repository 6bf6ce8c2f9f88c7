import dagre from "@dagrejs/dagre";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagram, DiagramEdge, DiagramNode } from "../../../../shared/diagram.ts";
import type { Point } from "../../../src/index.ts";
import { messageOf } from "../ui/words.ts";
import type { Link } from "./link.ts";

const LETTER = 6.1;
const LONGEST = 26;
const HOLD_MS = 4000;

interface Box extends Point {
  width: number;
  height: number;
}

interface Layout {
  width: number;
  height: number;
  nodes: (DiagramNode & Box & { detail: string })[];
  edges: (DiagramEdge & { path: string; end: Point })[];
}

const shorten = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

function curve(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x} ${y}`;
      return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
    })
    .join("");
}

function layOut({ kind, nodes, edges }: Diagram): Layout {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: kind === "tree" ? "LR" : "TB",
    nodesep: kind === "tree" ? 4 : 14,
    edgesep: 5,
    ranksep: kind === "tree" ? 22 : 30,
    marginx: kind === "tree" ? 10 : 50,
    marginy: 10,
  });
  // The layout knows nodes by position, so a clip may have any name.
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const boxes = nodes.map((node, index) => {
    const detail = shorten(node.details[0] ?? "");
    const width = Math.max(shorten(node.label).length * 1.2, detail.length * 0.9) * LETTER + 16;
    const box = { ...node, detail, x: 0, y: 0, width, height: detail ? 32 : 22 };
    graph.setNode(`n${index}`, box);
    return box;
  });
  const lines = edges.map((edge, index) => {
    const line = { points: [] as Point[] };
    graph.setEdge(keys.get(edge.from) ?? "", keys.get(edge.to) ?? "", line, `e${index}`);
    return line;
  });
  // A tree's children stay in their order of priority.
  dagre.layout(graph, { disableOptimalOrderHeuristic: kind === "tree" });
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: boxes,
    edges: edges.map((edge, index) => {
      const points = lines[index]?.points ?? [];
      return { ...edge, path: curve(points), end: points.at(-1) ?? { x: 0, y: 0 } };
    }),
  };
}

interface DiagramProps {
  link: Link;
  /** The pack's hash: a new pack has new diagrams. */
  pack: string;
  kind: Diagram["kind"];
  id: string;
  /** A class for each node that is lit. */
  states: Readonly<Record<string, string>>;
  fit: boolean;
}

export function LiveDiagram({ link, pack, kind, id, states, fit }: DiagramProps): JSX.Element {
  const [diagram, setDiagram] = useState<Diagram | string>("Loading…");
  const [pointed, setPointed] = useState("");
  const holder = useRef<HTMLDivElement>(null);
  const heldUntil = useRef(0);
  useEffect(() => {
    link.ask("diagram", { kind, id }).then(setDiagram, (error: unknown) => setDiagram(messageOf(error)));
  }, [link, pack, kind, id]);
  const layout = useMemo(() => (typeof diagram === "string" ? null : layOut(diagram)), [diagram]);
  const stateOf = (node: string): string => (Object.hasOwn(states, node) ? (states[node] ?? "") : "");
  const active = (node: string): boolean => stateOf(node) === "running" || stateOf(node) === "succeeded";
  const deepest = layout?.nodes.findLast((node) => active(node.id));

  // It follows the running node at once, since a clip may last a few ticks; but not while the designer looks round.
  useLayoutEffect(() => {
    const view = holder.current;
    const lit = view?.querySelector(".deepest")?.getBoundingClientRect();
    if (!view || !lit || performance.now() < heldUntil.current) return;
    const { left, top } = view.getBoundingClientRect();
    const [x, y] = [lit.left - left, lit.top - top];
    const [roomX, roomY] = [view.clientWidth - lit.width, view.clientHeight - lit.height];
    if (x < 0 || y < 0 || x > roomX || y > roomY)
      view.scrollBy(x - roomX * (kind === "tree" ? 0.8 : 0.5), y - roomY / 2);
  });
  const hold = (): void => void (heldUntil.current = performance.now() + HOLD_MS);

  if (!layout) return <p class="empty">{typeof diagram === "string" && diagram}</p>;
  const told = (edge: DiagramEdge): boolean =>
    kind === "graph" && (pointed ? edge.from === pointed : active(edge.from));
  const lit = (edge: DiagramEdge): boolean => (kind === "tree" ? active(edge.to) : told(edge));
  return (
    <div
      class="diagram"
      ref={holder}
      onWheel={hold}
      onPointerDown={hold}
      onPointerMove={hold}
      onKeyDown={hold}
    >
      <svg
        viewBox={`0 0 ${layout.width} ${layout.height}`}
        width={fit ? "100%" : layout.width}
        height={fit ? "100%" : layout.height}
        aria-label={`${kind} ${id}`}
      >
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8Z" fill="context-stroke" />
        </marker>
        {layout.edges.map((edge, index) => (
          <path
            key={index}
            class={`edge ${edge.role} ${lit(edge) ? "lit" : ""}`}
            d={edge.path}
            marker-end={kind === "graph" ? "url(#arrow)" : undefined}
          >
            <title>{edge.label}</title>
          </path>
        ))}
        {layout.nodes.map((node) => (
          <g
            key={node.id}
            class={`node ${node.role} ${stateOf(node.id)} ${node === deepest ? "deepest" : ""}`}
            transform={`translate(${node.x} ${node.y})`}
            onPointerEnter={() => setPointed(node.id)}
            onPointerLeave={() => setPointed("")}
          >
            <title>{[node.label, ...node.details].join("\n")}</title>
            <rect
              x={-node.width / 2}
              y={-node.height / 2}
              width={node.width}
              height={node.height}
              rx={node.role === "branch" ? 3 : 9}
            />
            <text y={node.detail ? -2 : 4}>{shorten(node.label)}</text>
            <text class="detail" y={10}>
              {node.detail}
            </text>
          </g>
        ))}
        {layout.edges.map(
          (edge, index) =>
            told(edge) && (
              <text key={index} class="when" x={edge.end.x} y={edge.end.y - 8}>
                {shorten(edge.label)}
              </text>
            ),
        )}
      </svg>
    </div>
  );
}
