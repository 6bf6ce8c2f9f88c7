import type { Diagram, DiagramEdge, DiagramNode } from "../../../shared/diagram.ts";

const SHAPES: Record<DiagramNode["role"], [open: string, close: string]> = {
  branch: ["[", "]"],
  leaf: ["(", ")"],
  start: ["([", "])"],
  clip: ["(", ")"],
  any: ["{{", "}}"],
};

const ARROWS: Record<DiagramEdge["role"], string> = { child: "-->", next: "-->", interrupt: "-.->" };

/** A Mermaid flowchart. Ids are numbered afresh, since a pack's may be in any script or a Mermaid keyword. */
export function toMermaid({ nodes, edges }: Diagram): string {
  const ids = new Map(nodes.map((node, index) => [node.id, `n${index}`]));
  const lines = [
    ...nodes.map(({ id, label, details, role }) => {
      const text = [`<b>${escaped(label)}</b>`, ...details.map(escaped)].join("<br/>");
      return `${ids.get(id)}${SHAPES[role][0]}"${text}"${SHAPES[role][1]}`;
    }),
    ...edges.map(
      ({ from, to, label, role }) =>
        `${ids.get(from)} ${ARROWS[role]}${label && `|"${escaped(label)}"|`} ${ids.get(to)}`,
    ),
  ];
  return ["flowchart LR", ...lines].join("\n  ");
}

/** Whatever could end the label or become markup is written as one of Mermaid's entity codes. */
function escaped(text: string): string {
  return text.replace(/["#&<>`\\\r\n]|%(?=%)/g, (character) => `#${character.charCodeAt(0)};`);
}
