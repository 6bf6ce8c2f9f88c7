import { z } from "zod";
import type { Linker } from "../pack/linker.ts";
import type { Config, Section } from "../pack/section.ts";
import { TREE_SCOPE } from "./fields.ts";
import { linkNode, type NodeSource } from "./node-type.ts";
import { type Layout, TreeNode } from "./tree-node.ts";

/** Nodes in one tree, its subtrees written out. Subtrees inside subtrees multiply. */
export const MAX_TREE_NODES = 2000;
/** Levels in one tree, its subtrees written out. */
export const MAX_TREE_DEPTH = 100;

export interface TreeConfig extends Config {
  /** Such as `trees.wolf`. */
  readonly place: string;
  /** Its root, for other trees to use as a subtree. */
  readonly source: NodeSource;
  /** Parents before their children, so the first is the root. */
  readonly nodes: readonly TreeNode[];
  readonly named: ReadonlyMap<string, readonly TreeNode[]>;
  readonly layout: Readonly<Layout>;
}

export const treeSection: Section<TreeConfig> = {
  name: "trees",
  noun: "tree",
  description: "Behavior trees, which play the units that no player does. Each is its root node.",
  schema: z.looseObject({ type: z.string().describe("The type of the root node.") }).meta({ kind: "node" }),
  compile(raw, link) {
    const source = linkNode(raw, link.within(TREE_SCOPE));
    if (!source) return undefined;
    const tree: Building = {
      place: link.place,
      source,
      nodes: [],
      named: new Map(),
      layout: { slots: 0, objects: 0 },
    };
    link.afterAll(() => {
      if (isSound(source, link)) build(source, tree);
    });
    return tree;
  },
};

interface Building {
  place: string;
  source: NodeSource;
  nodes: TreeNode[];
  named: Map<string, TreeNode[]>;
  layout: Layout;
}

function childrenOf({ type, config }: NodeSource): readonly (NodeSource | undefined)[] {
  return type.children?.(config) ?? [];
}

/** Whether the tree can be written out: no cycle, within the limits, and no subtree that failed to link. */
function isSound(root: NodeSource, link: Linker): boolean {
  const above: NodeSource[] = [];
  let count = 0;
  const refuse = (where: Linker, message: string): false => {
    where.error(message);
    return false;
  };
  const visit = (source: NodeSource | undefined): boolean => {
    if (!source) return false;
    if (source === root && above.length > 0) {
      const trees = new Set(above.map((node) => node.link.path[1]));
      const firstUse = above.findLast((node) => node.link.path[1] === link.path[1])!;
      return refuse(firstUse.link, `subtree cycle: ${[...trees, link.path[1]].join(" -> ")}`);
    }
    // A cycle further down is reported by the trees that are on it.
    if (above.includes(source)) return false;
    if (++count > MAX_TREE_NODES) {
      return refuse(link, `more than ${MAX_TREE_NODES} nodes, with its subtrees written out`);
    }
    if (above.push(source) > MAX_TREE_DEPTH) {
      return refuse(link, `more than ${MAX_TREE_DEPTH} levels deep, with its subtrees written out`);
    }
    const sound = childrenOf(source).every(visit);
    above.pop();
    return sound;
  };
  return visit(root);
}

function build(source: NodeSource, tree: Building): TreeNode {
  const index = tree.nodes.length++;
  const children = childrenOf(source).map((child) => build(child!, tree));
  const node = (tree.nodes[index] = new TreeNode(index, source, children, tree.layout));
  const { name } = source.config;
  if (name !== undefined) tree.named.set(name, [...(tree.named.get(name) ?? []), node]);
  return node;
}
