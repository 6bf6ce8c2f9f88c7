export interface DiagramNode {
  /** In a tree, the id that `explainTree` uses. In a graph, the clip's id. */
  id: string;
  label: string;
  /** Its settings, a line each. */
  details: string[];
  role: "branch" | "leaf" | "start" | "clip" | "any";
}

export interface DiagramEdge {
  from: string;
  to: string;
  label: string;
  role: "child" | "next" | "interrupt";
}

/** A tree or a graph as plain JSON, with no layout. A node's edges come in the order they are tried. */
export interface Diagram {
  id: string;
  kind: "tree" | "graph";
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}
