import { padded, type BattleState } from "../../../../../shared/wire/index.ts";
import type { Battle, Seat, Unit } from "../../../engine/index.ts";
import type { Bytes } from "../patch/bytes.ts";
import { refOf, type Numbering } from "../patch/refs.ts";
import { Sent } from "../patch/sent.ts";
import { ROOT, SEAT, SECRETS, UNIT } from "./layouts.ts";
import type { Ledger } from "./ledger.ts";
import { SEAT_TEXTS, type SeatText } from "./seat-texts.ts";
import type { Shelf } from "./shelf.ts";
import type { UnitEntry } from "./unit-entry.ts";
import type { Viewer } from "./viewer.ts";

/** Secrets come from formulas, so in a crowd the seats take turns to be asked, each within a few patches. */
const ASKED_AT_ONCE = 32;
const LONGEST_TURN = 6;

/** What is written for each viewer alone: its seat's acks, presses and secrets, whom it follows, and the respawns that it sees. */
export class Personal {
  private readonly battle: Battle;
  private readonly state: BattleState;
  private readonly units: Shelf<Unit, UnitEntry>;
  private readonly seatTexts: readonly SeatText[];
  /** By seat. */
  private readonly acks: { seq: number; tick: number }[];
  /** The seats whose acks have changed since the last patch. */
  private readonly acked: Seat[] = [];
  /** No client has more than its own secrets, so all use the same references. */
  private readonly secretRefs: number[];
  /** The seats that are to respawn; null once that has changed. */
  private waiting: Seat[] | null = null;

  constructor(battle: Battle, state: BattleState, numbering: Numbering, units: Shelf<Unit, UnitEntry>) {
    this.battle = battle;
    this.state = state;
    this.units = units;
    this.seatTexts = SEAT_TEXTS.filter((text) => text.needed(battle.extended));
    this.acks = battle.seats.map(() => ({ seq: 0, tick: 0 }));
    this.secretRefs = this.seatTexts.length > 0 ? [0, 0, 0, 0].map(() => numbering.next()) : [];
  }

  acknowledge(seat: number, seq: number, tick: number): void {
    const ack = this.acks[seat]!;
    ack.seq = seq;
    ack.tick = tick;
    this.acked.push(this.battle.seats[seat]!);
  }

  respawnsChanged(): void {
    this.waiting = null;
  }

  /** `shifted` are the units that somebody has gained or lost in this patch. */
  write({ viewers, whole, patch, asksEvery }: Ledger, shifted: ReadonlySet<Unit>): void {
    const { acked } = this;
    const every = Math.min(LONGEST_TURN, Math.ceil(viewers.length / ASKED_AT_ONCE));
    if (this.battle.encounter?.respawn) this.writeRespawns(viewers, shifted);
    for (let index = 0; index < viewers.length; index++) {
      const viewer = viewers[index]!;
      const { seat } = viewer;
      const isNew = viewer.ackSeat !== seat;
      if (isNew || (seat !== null && acked.includes(seat))) this.writeAck(viewer);
      this.writePresses(viewer);
      const stirred = isNew || viewer.pressUnit?.stirredAt === patch;
      const turn = patch + index;
      if (this.seatTexts.length > 0 && (stirred || turn % every === 0))
        this.writeSecrets(viewer, stirred || turn % Math.max(every, asksEvery) < every);
      if (!whole && (!seat || isNew)) writeFollowing(viewer);
    }
    while (acked.length > 0) acked.pop();
  }

  writeAll(out: Bytes, { acks, presses, secrets, root }: Viewer): void {
    acks.sent?.writeAll(out);
    presses.sent?.writeAll(out);
    if (secrets) this.addSecrets(out, secrets);
    root.writeAll(out);
  }

  private writeAck(viewer: Viewer): void {
    const { seat, own, acks } = viewer;
    if (viewer.ackSeat !== seat) acks.moveTo(seat ? refOf(this.state.seats[seat.index]!) : undefined, own);
    viewer.ackSeat = seat;
    if (seat === null) return;
    const { seq, tick } = this.acks[seat.index]!;
    acks.sent!.set(own, SEAT.fields.ack, seq);
    acks.sent!.set(own, SEAT.fields.ackTick, tick);
  }

  /** Only prediction reads these, and they would tell an opponent which move is coming. */
  private writePresses(viewer: Viewer): void {
    const { unit, presses, pressUnit } = viewer;
    if (unit !== (pressUnit?.unit ?? null) || (unit === null && presses.sent !== null)) {
      viewer.pressesSent = -1;
      viewer.pressUnit = unit ? this.units.entries.get(unit) : undefined;
      presses.moveTo(viewer.pressUnit?.sent?.ref, viewer.holds(pressUnit) ? viewer.own : null);
    }
    if (unit === null) return;
    const { buffered, connected } = unit.action;
    const both = 2 * buffered + Number(connected);
    if (both === viewer.pressesSent) return;
    viewer.pressesSent = both;
    presses.sent?.set(viewer.own, UNIT.fields.buffered, buffered);
    presses.sent?.set(viewer.own, UNIT.fields.connected, connected);
  }

  /** They join the state only once there is one to tell. */
  private writeSecrets(viewer: Viewer, all: boolean): void {
    const { seat } = viewer;
    for (let index = 0; index < this.seatTexts.length; index++) {
      const { field, read, prompt } = this.seatTexts[index]!;
      if (!all && !prompt) continue;
      const text = seat ? read(seat.unit, viewer, this.units) : "";
      if (text !== "" && viewer.secrets === null) {
        const [ref, ...maps] = this.secretRefs;
        viewer.secrets = new Sent(
          { list: SECRETS.list, defaults: [...maps, ...SECRETS.defaults.slice(3)] },
          ref!,
        );
        this.addSecrets(viewer.own, viewer.secrets);
      }
      viewer.secrets?.setText(viewer.own, SECRETS.fields[field], text);
    }
  }

  private addSecrets(out: Bytes, secrets: Sent): void {
    out.add(refOf(this.state.secrets), 0, "0", secrets.ref);
    secrets.writeAll(out);
  }

  private writeRespawns(viewers: readonly Viewer[], shifted: ReadonlySet<Unit>): void {
    if (this.waiting && (shifted.size === 0 || !this.waiting.some(({ unit }) => shifted.has(unit)))) return;
    this.waiting ??= this.battle.seats.filter(({ respawnAt }) => respawnAt !== null);
    const lists = new Map<Viewer, string>();
    for (const { unit, index, respawnAt } of this.waiting) {
      const entry = this.units.entries.get(unit);
      for (const viewer of entry?.common ? viewers : (entry?.watchers ?? []))
        lists.set(viewer, `${lists.get(viewer) ?? ""},[${index},${respawnAt}]`);
    }
    for (const viewer of viewers) {
      const list = lists.get(viewer);
      viewer.root.setText(viewer.own, ROOT.fields.respawns, list ? padded(`[${list.slice(1)}]`) : "");
    }
  }
}

/** A player is told only that they no longer follow anyone. */
function writeFollowing({ own, root, followed }: Viewer): void {
  root.setText(own, ROOT.fields.following, String(followed?.index ?? ""));
}
