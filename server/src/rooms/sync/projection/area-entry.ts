import { toWire } from "../../../../../shared/motion/index.ts";
import type { Area, Unit } from "../../../engine/index.ts";
import type { Spotters } from "../interest/fog.ts";
import type { Bytes } from "../patch/bytes.ts";
import type { Sent } from "../patch/sent.ts";
import { Entry } from "./entry.ts";
import { AREA } from "./layouts.ts";
import type { Ledger } from "./ledger.ts";
import { farOf, writeCourse } from "./reckoner.ts";

const { fields: F } = AREA;

export class AreaEntry extends Entry {
  readonly area: Area;
  readonly spotters: Spotters = [];
  /** What the area's were when it was last decided who sees it. */
  anchor: Unit | null = null;
  team = 0;

  constructor(area: Area) {
    super();
    this.area = area;
  }

  get source(): Unit | null {
    return this.area.source;
  }

  write(out: Bytes, sent: Sent, now: Ledger): void {
    const { area } = this;
    const [vx, vy] = [toWire(area.vx), toWire(area.vy)];
    const movedAt = vx !== 0 || vy !== 0 ? now.tick : (sent.get(F.movedAt) as number);
    const course = { x: toWire(area.x), y: toWire(area.y), vx, vy, movedAt };
    this.changes = 0;
    sent.set(out, F.id, area.id);
    sent.set(out, F.kind, area.kind);
    sent.set(out, F.look, area.look);
    if (!now.foggy) sent.set(out, F.source, area.source.id);
    sent.set(out, F.team, area.team);
    sent.set(out, F.skill, area.origin?.skill?.index ?? -1);
    writeCourse(out, sent, F, course);
    sent.set(out, F.facing, area.facing);
    sent.set(out, F.reach, toWire(area.reach));
    // Rounded down to 0, a narrow cone or line would be drawn as a full circle.
    sent.set(out, F.arc, area.arc ? Math.max(1, Math.round(area.arc)) : 0);
    sent.set(out, F.width, area.width ? Math.max(1, toWire(area.width)) : 0);
    sent.set(out, F.startedAt, area.startedAt);
    sent.set(out, F.endsAt, area.endsAt === Infinity ? 0 : area.endsAt);
    sent.setText(out, F.far, farOf(course));
    if (area.inner !== undefined) sent.set(out, F.inner, String(toWire(area.inner)));
  }
}
