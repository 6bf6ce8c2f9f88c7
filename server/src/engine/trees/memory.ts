import type { TreeConfig } from "./tree.ts";

/** What one unit keeps for one tree. */
export class Memory {
  readonly tree: TreeConfig | null;
  /** By node: how and when its last tick ended. */
  readonly marks: Int32Array;
  readonly slots: Float64Array;
  readonly objects: unknown[];
  /** By node: why it last failed. No rule reads these. */
  readonly reasons: (string | undefined)[];

  constructor(tree: TreeConfig | null) {
    this.tree = tree;
    this.marks = new Int32Array(tree?.nodes.length ?? 0);
    this.slots = new Float64Array(tree?.layout.slots ?? 0);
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
