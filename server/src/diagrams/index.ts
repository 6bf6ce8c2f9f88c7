export type { Diagram, DiagramEdge, DiagramNode } from "../../../shared/diagram.ts";
export { graphDiagram } from "./graph.ts";
export { toMermaid } from "./mermaid.ts";
export { treeDiagram } from "./tree.ts";
