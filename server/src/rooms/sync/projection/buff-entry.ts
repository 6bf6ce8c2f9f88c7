import type { Buff, Unit } from "../../../engine/index.ts";
import type { Bytes } from "../patch/bytes.ts";
import type { Sent } from "../patch/sent.ts";
import { Entry } from "./entry.ts";
import { BUFF } from "./layouts.ts";
import type { Ledger } from "./ledger.ts";
import type { UnitEntry } from "./unit-entry.ts";

const { fields: F } = BUFF;

export class BuffEntry extends Entry {
  readonly buff: Buff;
  readonly owner: UnitEntry;

  constructor(buff: Buff, owner: UnitEntry) {
    super();
    this.owner = owner;
    this.buff = buff;
  }

  get source(): Unit | null {
    return this.buff.source;
  }

  write(out: Bytes, sent: Sent, now: Ledger): void {
    const { buff } = this;
    const permanent = buff.endsAt === Infinity;
    this.changes = 0;
    sent.set(out, F.id, buff.id);
    sent.set(out, F.buff, buff.config.index);
    sent.set(out, F.owner, buff.owner.id);
    if (!now.foggy) sent.set(out, F.source, buff.source?.id ?? 0);
    sent.set(out, F.skill, buff.origin?.skill?.index ?? -1);
    sent.set(out, F.stacks, buff.stacks);
    sent.set(out, F.level, buff.level);
    sent.set(out, F.endsAt, permanent ? 0 : buff.endsAt);
    sent.set(out, F.duration, permanent ? 0 : buff.duration);
  }
}
