export type { Diagram, DiagramEdge, DiagramNode } from "./diagram.ts";
export { graphDiagram } from "./graph.ts";
export { toMermaid } from "./mermaid.ts";
export { treeDiagram } from "./tree.ts";
