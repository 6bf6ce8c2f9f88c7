import type { Unit } from "../units/unit.ts";
import type { Mind } from "./mind.ts";
import {
  COOLING,
  FAILED_IF,
  FAILED_WHILE,
  FAILURE,
  HALTED,
  RUNNING,
  SPENT,
  SUCCESS,
  type TreeNode,
  VERDICT_MASK,
} from "./tree-node.ts";

export type NodeState = "running" | "succeeded" | "failed" | "halted";

export interface NodeMention {
  /** The same as in the tree's diagram. */
  id: string;
  label: string;
}

/** What a unit's tree did in the last tick, and why. */
export interface TreeReport {
  tree: string;
  compelled: boolean;
  /** It was pulled too far and is walking home, with its tree at rest. */
  returning: boolean;
  target: number | null;
  /** The nodes that are running, root first. */
  path: NodeMention[];
  /** The branches that were tried and failed. */
  declined: (NodeMention & { reason: string })[];
  /** Every node that the tick touched, by id. */
  states: Record<string, NodeState>;
  blackboard: Record<string, number | string>;
}

const STATES: Readonly<Record<number, NodeState>> = {
  [RUNNING]: "running",
  [SUCCESS]: "succeeded",
  [HALTED]: "halted",
};

export function treeNodeId(node: TreeNode): string {
  return `n${node.index}`;
}

/** Null unless a tree is playing the unit. It reads what the tree keeps anyway, so nothing need be switched on. */
export function explainTree({ mind, compulsion }: Unit): TreeReport | null {
  const { tree } = mind;
  if (!tree) return null;
  const report: TreeReport = {
    tree: tree.id,
    compelled: Boolean(compulsion),
    returning: mind.returning,
    target: mind.target?.id ?? null,
    path: [],
    declined: [],
    states: {},
    blackboard: Object.fromEntries(
      Array.from(mind.blackboard, ([key, note]) => [
        key,
        typeof note === "object" ? ("x" in note ? [note.x, note.y] : note).join(", ") : note,
      ]),
    ),
  };
  const visit = (node: TreeNode, explained: boolean): void => {
    const state = stateOf(node, mind);
    if (!state) return;
    const mention = { id: treeNodeId(node), label: node.label };
    report.states[mention.id] = state;
    if (state === "running") report.path.push(mention);
    // A root that failed has no higher branch to speak of, so its branches speak for themselves.
    const explains =
      state === "failed" && !explained && (node.index > 0 || failedChildren(node, mind).length < 2);
    if (explains) report.declined.push({ ...mention, reason: reasonOf(node, mind) });
    for (const child of node.children) visit(child, explained || explains);
  };
  visit(tree.nodes[0]!, false);
  return report;
}

function verdictOf(node: TreeNode, mind: Mind): number {
  const mark = mind.marks[node.index]!;
  return (mark & ~VERDICT_MASK) === mind.stamp ? mark & VERDICT_MASK : 0;
}

function stateOf(node: TreeNode, mind: Mind): NodeState | undefined {
  const verdict = verdictOf(node, mind);
  return verdict === 0 ? undefined : (STATES[verdict] ?? "failed");
}

function failedChildren(node: TreeNode, mind: Mind): TreeNode[] {
  return node.children.filter((child) => stateOf(child, mind) === "failed");
}

function reasonOf(node: TreeNode, mind: Mind): string {
  const { config } = node.source;
  const verdict = verdictOf(node, mind);
  if (verdict === FAILED_IF) return `if ${config.if!.text} does not hold`;
  if (verdict === FAILED_WHILE) return `while ${config.while!.text} does not hold`;
  if (verdict === SPENT) return "it has already succeeded once";
  if (verdict === COOLING) {
    const seconds = (mind.slots[node.readySlot]! - mind.now) / mind.unit.battle.pack.settings.tickRate;
    return `cooling down for another ${Number(seconds.toFixed(2))}s`;
  }
  const causes = failedChildren(node, mind).map((child) => `${child.label}: ${reasonOf(child, mind)}`);
  if (verdict === FAILURE && causes.length > 0) return causes.join("; ");
  return mind.reasons[node.index] ?? "it failed";
}
