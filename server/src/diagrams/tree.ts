import { NodeSource, type TreeConfig, type TreeNode, treeNodeId } from "../engine/index.ts";
import type { Diagram } from "../../../shared/diagram.ts";

/** A tree with its subtrees written out. */
export function treeDiagram({ id, nodes }: TreeConfig): Diagram {
  return {
    id,
    kind: "tree",
    nodes: nodes.map((node) => ({
      id: treeNodeId(node),
      label: node.label,
      details: detailsOf(node),
      role: node.children.length > 0 ? "branch" : "leaf",
    })),
    edges: nodes.flatMap((node) =>
      node.children.map((child, place) => ({
        from: treeNodeId(node),
        to: treeNodeId(child),
        label: node.children.length > 1 ? String(place + 1) : "",
        role: "child" as const,
      })),
    ),
  };
}

function detailsOf({ source, written }: TreeNode): string[] {
  const linked: Record<string, unknown> = source.config;
  const named = source.config.name !== undefined;
  const inLabel = ["type", "name", !named && source.type.subject];
  const settings = Object.entries(written)
    .filter(([key]) => !inLabel.includes(key) && !([linked[key]].flat()[0] instanceof NodeSource))
    .map(([key, value]) => `${key}: ${inBrief(value)}`);
  return named ? [source.type.type, ...settings] : settings;
}

/** Steps are shown by their type alone, to keep the boxes small. */
function inBrief(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inBrief).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if ("type" in value) return String(value.type);
  const entries = Object.entries(value).map(([key, part]) => `${key}: ${inBrief(part)}`);
  return `{ ${entries.join(", ")} }`;
}
