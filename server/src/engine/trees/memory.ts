import type { TreeConfig } from "./tree.ts";

/** A typed array would take twice the cache lines, for its header. */
const zeros = (length = 0): number[] => Array.from({ length }, () => 0);

/** What one unit keeps for one tree. */
export class Memory {
  readonly tree: TreeConfig | null;
  /** By node: how and when its last tick ended. */
  readonly marks: number[];
  readonly slots: number[];
  readonly objects: unknown[];
  /** By node: why it last failed. No rule reads these. */
  readonly reasons: (string | undefined)[];

  constructor(tree: TreeConfig | null) {
    this.tree = tree;
    this.marks = zeros(tree?.nodes.length);
    this.slots = zeros(tree?.layout.slots);
    this.objects = Array.from({ length: tree?.layout.objects ?? 0 });
    this.reasons = Array.from({ length: this.marks.length });
  }

  /** False if it was restored with a pack whose tree has other nodes. */
  get fits(): boolean {
    const { nodes, layout } = this.tree!;
    return (
      this.marks.length === nodes.length &&
      this.slots.length === layout.slots &&
      this.objects.length === layout.objects
    );
  }
}
