/** Up to this many boxes are tried sooner than they are divided further. */
const LEAF = 6;
/** Metres added to each box, so that rounding never hides what is in it. */
const PADDING = 1e-6;
/** A node is its box (centre x, y, half width, half height), then these. */
const FIRST = 4;
const END = 5;
const SECOND_CHILD = 6;
const NODE = 7;

/** A rectangle along the axes; x, y is its centre. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/**
 * Boxes in a hierarchy, so that a question costs what is near it, however many there are and however they cluster.
 * Items are named by their place in the list that it was built from, and are met in no set order.
 */
export class BoxTree {
  /** Item numbers, such that each node owns a stretch of them. */
  private readonly order: Int32Array;
  /** Four numbers for each entry of `order`. */
  private readonly boxes: Float64Array;
  /** Depth first: a node's first child follows it. */
  private readonly nodes: Float64Array;

  constructor(items: readonly Box[]) {
    this.order = new Int32Array(items.length);
    this.boxes = new Float64Array(items.length * 4);
    for (let item = 0; item < items.length; item++) {
      const { x, y, width, height } = items[item]!;
      this.order[item] = item;
      this.boxes[item * 4] = x;
      this.boxes[item * 4 + 1] = y;
      this.boxes[item * 4 + 2] = width / 2 + PADDING;
      this.boxes[item * 4 + 3] = height / 2 + PADDING;
    }
    const nodes: number[] = [];
    if (items.length > 0) this.divide(nodes, 0, items.length);
    this.nodes = new Float64Array(nodes);
  }

  /** The items whose boxes touch a box, in their order. */
  touching({ x, y, width, height }: Box): number[] {
    const found: number[] = [];
    this.each(x, y, width / 2, height / 2, (item) => found.push(item));
    return found.sort((a, b) => a - b);
  }

  /** Visits the items whose boxes come within `across` and `down` of a point. */
  each(x: number, y: number, across: number, down: number, visit: (item: number) => void, node = 0): void {
    const { nodes, boxes } = this;
    if (nodes.length === 0 || !isNear(nodes, node, x, y, across, down)) return;
    const second = nodes[node + SECOND_CHILD]! | 0;
    if (second > 0) {
      this.each(x, y, across, down, visit, node + NODE);
      return this.each(x, y, across, down, visit, second);
    }
    for (let at = nodes[node + FIRST]! | 0, end = nodes[node + END]!; at < end; at++) {
      if (isNear(boxes, at * 4, x, y, across, down)) visit(this.order[at]!);
    }
  }

  /** The least `gap` of any item, or `most` if none is less. No item's gap may be less than its box's. */
  nearest(x: number, y: number, most: number, gap: (item: number) => number, node = 0): number {
    const { nodes, boxes } = this;
    if (nodes.length === 0 || gapAt(nodes, node, x, y) >= most) return most;
    const second = nodes[node + SECOND_CHILD]! | 0;
    if (second > 0) {
      const first = node + NODE;
      const near = gapAt(nodes, first, x, y) <= gapAt(nodes, second, x, y) ? first : second;
      return this.nearest(x, y, this.nearest(x, y, most, gap, near), gap, first + second - near);
    }
    for (let at = nodes[node + FIRST]! | 0, end = nodes[node + END]!; at < end; at++) {
      if (gapAt(boxes, at * 4, x, y) < most) most = Math.min(most, gap(this.order[at]!));
    }
    return most;
  }

  /** The least `share` of a path, up to `most`, among the items whose boxes that much of it passes within `margin` of. */
  first(path: Path, margin: number, most: number, share: (item: number) => number, node = 0): number {
    const { nodes, boxes } = this;
    if (nodes.length === 0 || !isPassed(nodes, node, path, margin, most)) return most;
    const second = nodes[node + SECOND_CHILD]! | 0;
    if (second > 0) {
      const first = node + NODE;
      const ahead =
        (nodes[second]! - nodes[first]!) * path.dx + (nodes[second + 1]! - nodes[first + 1]!) * path.dy;
      const near = ahead >= 0 ? first : second;
      return this.first(
        path,
        margin,
        this.first(path, margin, most, share, near),
        share,
        first + second - near,
      );
    }
    for (let at = nodes[node + FIRST]! | 0, end = nodes[node + END]!; at < end; at++) {
      if (isPassed(boxes, at * 4, path, margin, most)) most = Math.min(most, share(this.order[at]!));
    }
    return most;
  }

  private divide(nodes: number[], first: number, end: number): void {
    const node = nodes.length;
    const { boxes } = this;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    let [leastX, leastY, mostX, mostY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = first * 4; at < end * 4; at += 4) {
      const x = boxes[at]!;
      const y = boxes[at + 1]!;
      left = Math.min(left, x - boxes[at + 2]!);
      right = Math.max(right, x + boxes[at + 2]!);
      top = Math.min(top, y - boxes[at + 3]!);
      bottom = Math.max(bottom, y + boxes[at + 3]!);
      if (x < leastX) leastX = x;
      if (x > mostX) mostX = x;
      if (y < leastY) leastY = y;
      if (y > mostY) mostY = y;
    }
    nodes.push((left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2, first, end, 0);
    if (end - first <= LEAF) return;
    const wide = mostX - leastX >= mostY - leastY;
    let middle = this.partition(first, end, wide ? 0 : 1, wide ? (leastX + mostX) / 2 : (leastY + mostY) / 2);
    // They all have one centre.
    if (middle === first || middle === end) middle = (first + end) >> 1;
    this.divide(nodes, first, middle);
    nodes[node + SECOND_CHILD] = nodes.length;
    this.divide(nodes, middle, end);
  }

  /** Puts first the entries whose centres are before `line` on an axis, and says where the others begin. */
  private partition(first: number, end: number, axis: number, line: number): number {
    const { boxes, order } = this;
    let middle = first;
    for (let at = first; at < end; at++) {
      if (boxes[at * 4 + axis]! >= line) continue;
      const item = order[at]!;
      order[at] = order[middle]!;
      order[middle] = item;
      for (let part = 0; part < 4; part++) {
        const value = boxes[at * 4 + part]!;
        boxes[at * 4 + part] = boxes[middle * 4 + part]!;
        boxes[middle * 4 + part] = value;
      }
      middle++;
    }
    return middle;
  }
}

/** A straight way from x, y, by dx, dy. */
export interface Path {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

function isNear(
  boxes: Float64Array,
  at: number,
  x: number,
  y: number,
  across: number,
  down: number,
): boolean {
  return (
    Math.abs(x - boxes[at]!) <= boxes[at + 2]! + across &&
    Math.abs(y - boxes[at + 1]!) <= boxes[at + 3]! + down
  );
}

function gapAt(boxes: Float64Array, at: number, x: number, y: number): number {
  return Math.max(Math.abs(x - boxes[at]!) - boxes[at + 2]!, Math.abs(y - boxes[at + 1]!) - boxes[at + 3]!);
}

/** A segment touches a box unless one of the axes, or its own normal, parts them. */
function isPassed(boxes: Float64Array, at: number, path: Path, margin: number, share: number): boolean {
  const halfX = (path.dx * share) / 2;
  const halfY = (path.dy * share) / 2;
  const offsetX = path.x + halfX - boxes[at]!;
  const offsetY = path.y + halfY - boxes[at + 1]!;
  const across = boxes[at + 2]! + margin;
  const down = boxes[at + 3]! + margin;
  return (
    Math.abs(offsetX) <= across + Math.abs(halfX) &&
    Math.abs(offsetY) <= down + Math.abs(halfY) &&
    Math.abs(offsetX * halfY - offsetY * halfX) <= across * Math.abs(halfY) + down * Math.abs(halfX)
  );
}
