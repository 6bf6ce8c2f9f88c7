import { type Command, Option } from "commander";
import { loadPack } from "../../content/index.ts";
import { type Diagram, graphDiagram, toMermaid, treeDiagram } from "../../diagrams/index.ts";
import { type Pack, unknownName } from "../../engine/index.ts";
import { type OutputOptions, printResult } from "../output.ts";

interface GraphOptions extends OutputOptions {
  pack?: string;
  kind?: Diagram["kind"];
}

export function configure(command: Command): void {
  command
    .argument("<id>", "a behavior tree or an action graph")
    .option("--pack <path>", "the pack (default: the built-in one)")
    .addOption(new Option("--kind <kind>", "which one, where both have the id").choices(["tree", "graph"]))
    .action(async (id: string, options: GraphOptions) => {
      const { pack } = await loadPack(options.pack);
      const diagram = diagramOf(pack, id, options.kind);
      const mermaid = toMermaid(diagram);
      printResult(options, { ...diagram, mermaid }, () => mermaid);
    });
}

function diagramOf(pack: Pack, id: string, kind: GraphOptions["kind"]): Diagram {
  const trees = kind === "graph" ? [] : pack.trees.list;
  const graphs = kind === "tree" ? [] : pack.graphs.list;
  const tree = trees.find((config) => config.id === id);
  const graph = graphs.find((config) => config.id === id);
  if (tree && graph) throw new Error(`"${id}" is both a tree and a graph; add --kind tree or --kind graph`);
  if (tree) return treeDiagram(tree);
  if (graph) return graphDiagram(graph);
  const ids = new Set([...trees, ...graphs].map((config) => config.id));
  throw new Error(unknownName(kind ?? "tree or graph", id, ids));
}
