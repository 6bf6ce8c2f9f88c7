import type { Body, Pillar } from "../../../../shared/motion/index.ts";
import type { Walker } from "../trees/walker.ts";
import type { Unit } from "../units/unit.ts";

/** A solid unit as others meet it. It stays where it was while they all take their steps, so that none goes first. */
export class Disc implements Pillar {
  // Numbers from the start, or V8 would box each new value.
  x = 0;
  y = 0;
  readonly radius: number;
  /** Its square of the mat, and the next disc that is filed with it. */
  column = 0;
  row = 0;
  next: Disc | null = null;
  /** Where it is filed; -1 while it is in a heap, and so meets nobody. */
  slot = -1;
  /** Its body has moved since it was filed. */
  behind = false;
  gone = false;
  /** The round of pushing apart that it was last listed for, and its push in that round. */
  round = 0;
  pushX = 0;
  pushY = 0;
  /** The last tick in which it was pushed, and the metres in all. */
  shovedAt = -1;
  shoved = 0;
  readonly body: Body;
  readonly walker: Walker;
  readonly unit: Unit;

  constructor(unit: Unit) {
    this.x = unit.body.x;
    this.y = unit.body.y;
    this.unit = unit;
    this.body = unit.body;
    this.walker = unit.mind.walker;
    this.radius = unit.template.radius;
  }

  /** Its tree is walking it somewhere in this tick. */
  get walks(): boolean {
    const { unit } = this;
    const { tick } = unit.battle;
    return this.walker.walkedAt === unit.mind.now && unit.action.isSteered(tick) && unit.can("move");
  }

  /** It has the right of way over the allies behind it: it is in a gap, or has had to make way itself. */
  get presses(): boolean {
    return (this.walker.presses || this.shovedAt === this.unit.battle.tick) && this.walks;
  }

  /** Of two allies who wedge each other in a gap, the one with less far to go passes, and the other makes way. */
  passes(other: Disc): boolean {
    if (!this.presses || this.unit.team !== other.unit.team || !other.walks) return false;
    return (this.walker.left - other.walker.left || inOrder(this, other)) < 0;
  }
}

/** By what and where they are. Age decides only between two that are alike in every way. */
export function inOrder({ x, y, unit }: Disc, { x: otherX, y: otherY, unit: other }: Disc): number {
  return (
    x - otherX ||
    y - otherY ||
    unit.template.index - other.template.index ||
    unit.team - other.team ||
    Number(unit.name > other.name) - Number(unit.name < other.name) ||
    unit.id - other.id
  );
}
