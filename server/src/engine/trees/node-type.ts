import { z } from "zod";
import type { Context } from "../context.ts";
import { condition, duration } from "../formulas/fields.ts";
import { deferred, type Fields, type Linked, word } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { schemasWith } from "../pack/typed.ts";
import type { Mind } from "./mind.ts";
import type { Status, TreeNode } from "./tree-node.ts";

/**
 * One tick of a node, shared by every unit that runs it. `entering` is true unless the node was already
 * running, and is when it sets up its slots: that is how a halted node forgets its progress.
 */
export type Behavior = (mind: Mind, entering: boolean) => Status;

/** A node's place in its tree, for its type to build on. */
export interface NodeSite {
  readonly children: readonly TreeNode[];
  /** The name of its random stream. */
  readonly stream: string;
  /** Its fields as the pack has them. */
  readonly written: Readonly<Record<string, unknown>>;
  /** Reserves `count` numbers in each unit's `mind.slots`, all 0 at first, and gives the first one's index. */
  slot(count?: number): number;
  /** Reserves an object for each unit, made when that unit first asks for it. */
  state<T>(create: () => T): (mind: Mind) => T;
  /** Gives a test of whether `ticks` have passed since it was called with `start` true. */
  timer(ticks: (ctx: Context) => number): (mind: Mind, start: boolean) => boolean;
  /** Gives a failure, and keeps the reason for anyone who asks why the branch declined. */
  fail(mind: Mind, reason: string): Status;
  haltChildren(mind: Mind): void;
  /** Runs when it is halted. The new branch has been ticked by then, so undo only what this node began. */
  onHalt(halted: (mind: Mind) => void): void;
}

/** A kind of behavior tree node. */
export interface NodeType<F extends Fields = Fields> {
  readonly type: string;
  readonly description: string;
  /** Its own fields. `name`, `if`, `while`, `cooldown` and `once` are added. */
  readonly fields: F;
  /** The field that says what it acts on, which labels a node that has no `name`. */
  readonly subject?: string;
  /** The nodes under it, which arrive built as `node.children`. */
  children?(config: Linked<F>): readonly NodeSource[];
  /** Reports mistakes that the fields alone do not show. */
  check?(config: Linked<F>, link: Linker): void;
  /** Called once for each place where the node stands. What differs between units goes in slots. */
  build(config: Linked<F>, node: NodeSite): Behavior;
}

export function defineNode<F extends Fields>(node: NodeType<F>): NodeType {
  return node as NodeType;
}

/** The fields that every node has. */
export const nodeFields = {
  name: word().optional().describe("For `doing()`, diagrams and explanations."),
  if: condition().optional().describe("Checked on entry: the node fails unless it holds."),
  while: condition()
    .optional()
    .describe("Checked on entry and on every tick: the node is halted, and fails, unless it holds."),
  cooldown: duration().optional().describe("It fails for this long after a success."),
  once: z.boolean().default(false).describe("It always fails after its first success."),
};

export const nodeSchema: (node: { type: string; fields: Fields }) => z.ZodObject = schemasWith(
  () => nodeFields,
);

/** A linked node that has no place in a tree yet. A subtree's nodes are built once for each use. */
export class NodeSource {
  readonly type: NodeType;
  readonly config: Linked<typeof nodeFields>;
  readonly written: Readonly<Record<string, unknown>>;
  readonly link: Linker;

  constructor(type: NodeType, config: object, written: unknown, link: Linker) {
    this.type = type;
    this.config = config as Linked<typeof nodeFields>;
    this.written = written as Record<string, unknown>;
    this.link = link;
  }
}

export function linkNode(raw: unknown, link: Linker): NodeSource | undefined {
  const type = link.typeOf("node", link.pack.registry.nodes, raw);
  const config = type && link.parse(nodeSchema(type), raw);
  if (!type || !config) return undefined;
  type.check?.(config, link);
  return new NodeSource(type, config, raw, link);
}

/** A field that holds one node. */
export function childField(description: string): z.ZodType<NodeSource, unknown> {
  return deferred(z.record(z.string(), z.unknown()), (raw, link) => linkNode(raw, link)!)
    .meta({ kind: "node" })
    .describe(description);
}

/** A field that holds one node or more. */
export function childrenField(description: string): z.ZodType<NodeSource[], unknown> {
  return deferred(z.array(z.unknown()).min(1), (raws, link) =>
    raws.map((raw, i) => linkNode(raw, link.at(i))!),
  )
    .meta({ kind: "nodes" })
    .describe(description);
}
