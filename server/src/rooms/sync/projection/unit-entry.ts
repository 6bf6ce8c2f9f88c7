import { HEADINGS, toWire } from "../../../../../shared/motion/index.ts";
import { UNIT_FLAGS } from "../../../../../shared/wire/index.ts";
import { Change, STAT, type Unit } from "../../../engine/index.ts";
import type { Spotters } from "../interest/fog.ts";
import type { Bytes } from "../patch/bytes.ts";
import { Sent } from "../patch/sent.ts";
import { Entry, EVERYTHING } from "./entry.ts";
import { publicExtra } from "./extras.ts";
import { isJudged } from "./judged-skills.ts";
import { SKILL, UNIT } from "./layouts.ts";
import type { Ledger } from "./ledger.ts";
import { farOf, Reckoner, writeCourse } from "./reckoner.ts";

const STIRRING = Change.cooldowns | Change.seat | Change.control;

const { fields: F } = UNIT;
const NO_SKILLS: Sent[] = [];

/** A unit in the state. It writes only the parts that the engine has reported. */
export class UnitEntry extends Entry {
  readonly unit: Unit;
  /** The tick at which one of its charges is back, which the engine does not report. */
  rechargeAt = Infinity;
  /** The last patch in which something changed that its player must be told of at once. */
  stirredAt = 0;
  /** The patch in which it spawned. */
  spawnedAt: number;
  /** Where it stood when it was last decided who is near it, in whole metres, which V8 keeps in place. */
  x = 0;
  y = 0;
  readonly spotters: Spotters = [];
  /** As under fog, one who comes to see it must not learn where it was before. */
  hasHidden = false;
  /** Its bar has a skill whose formulas must be asked. */
  judged = false;
  private readonly reckoner = new Reckoner();
  private bar = NO_SKILLS;
  /** A connected player predicts this unit, so all that prediction reads must be exact. */
  private driven = false;
  private grounded = false;
  private facing = 0;

  constructor(unit: Unit, spawnedAt: number) {
    super();
    this.spawnedAt = spawnedAt;
    this.unit = unit;
  }

  /** Leaves `changes` set if the unit is under way, since stopping is a change that nobody reports. */
  write(out: Bytes, sent: Sent, now: Ledger): void {
    const changes = this.changes & Change.identity ? EVERYTHING : this.changes;
    this.changes = 0;
    if (changes & STIRRING) this.stirredAt = now.patch;
    if (changes !== Change.body) this.writeStatus(out, sent, changes, now);
    if (changes & Change.body) this.writeBody(out, sent, changes, now);
    // These come last: classes that were generated without them skip to the next object.
    if (changes & Change.resources) sent.setText(out, F.extra, publicExtra(this.unit));
    if (changes & Change.cooldowns && (this.unit.seat !== null || this.bar.length > 0))
      this.writeSkills(out, sent.get(F.skills) as number, now);
  }

  override writeAll(out: Bytes): void {
    const { bar, sent } = this;
    sent!.writeAll(out);
    bar.forEach(({ ref }, place) => out.add(sent!.get(F.skills) as number, place, String(place), ref));
    for (const skill of bar) skill.writeAll(out);
  }

  override close(out: Bytes, now: Ledger): void {
    const sent = this.sent!;
    sent.set(out, F.flags, (sent.get(F.flags) as number) | UNIT_FLAGS.gone);
    now.refs.bar.release(sent.get(F.skills) as number, now.patch);
    for (const { ref } of this.bar) now.refs.skill.release(ref, now.patch);
  }

  get skills(): readonly Sent[] {
    return this.bar;
  }

  private writeStatus(out: Bytes, sent: Sent, changes: number, now: Ledger): void {
    const { unit } = this;
    if (changes & Change.identity) {
      sent.set(out, F.id, unit.id);
      sent.set(out, F.name, unit.name);
      sent.set(out, F.template, unit.template.index);
      sent.set(out, F.team, unit.team);
      if (sent.get(F.skills) === undefined) sent.set(out, F.skills, now.refs.bar.take(now.patch));
      this.driven = unit.seat?.present === true;
    }
    if (changes & Change.hp) sent.set(out, F.hp, unit.hp);
    if (changes & Change.mana) sent.set(out, F.mana, Math.floor(unit.mana));
    if (changes & Change.shield) sent.set(out, F.shield, Math.round(unit.shield));
    if (changes & Change.stats) {
      sent.set(out, F.maxHp, unit.maxHp);
      sent.set(out, F.maxMana, Math.floor(unit.maxMana));
      if (this.driven) sent.set(out, F.speed, toWire(unit.stat(STAT.speed)));
    }
    if (changes & (Change.control | Change.hidden)) {
      const isNew = now.patch - this.spawnedAt < now.merged;
      sent.set(out, F.flags, flagsOf(unit) | (isNew ? UNIT_FLAGS.new : 0));
      if (isNew) this.changes |= Change.control;
    }
    if (changes & Change.clip) this.writeClip(out, sent);
    if (changes & Change.pose) sent.set(out, F.pose, unit.action.pose >>> 0);
  }

  private writeClip(out: Bytes, sent: Sent): void {
    const { action } = this.unit;
    sent.set(out, F.clip, action.clip?.index ?? 0);
    sent.set(out, F.clipStart, action.clipStart);
    sent.set(out, F.stunLength, action.stunLength);
    sent.set(out, F.frozenUntil, action.frozenUntil);
  }

  private writeBody(out: Bytes, sent: Sent, changes: number, now: Ledger): void {
    const { driven, reckoner, arrivals } = this;
    const { body, action } = this.unit;
    const { facingSlack } = now;
    let turned = arrivals !== null;
    if (turned && this.watchers.length === 0) reckoner.begin(body, action, now.tick);
    else if (reckoner.follow(body, action, driven ? 0 : now.slack, now)) turned = true;
    if (arrivals !== null && (now.foggy || this.hasHidden)) reckoner.forgetPast(now);
    if (reckoner.moving) this.changes |= Change.body;
    const turn = (body.facing - this.facing + facingSlack) & (HEADINGS - 1);
    if (turn !== facingSlack && (driven || !reckoner.moving || turn > 2 * facingSlack))
      sent.set(out, F.facing, (this.facing = body.facing));
    const grounded = body.z === 0 && (!driven || (body.vz === 0 && body.pushTicks === 0));
    if (!grounded || !this.grounded || changes === EVERYTHING) this.writeFlight(out, sent);
    this.grounded = grounded;
    if (!turned) return;
    writeCourse(out, sent, F, reckoner);
    sent.setText(out, F.far, farOf(reckoner));
  }

  private writeFlight(out: Bytes, sent: Sent): void {
    const { body } = this.unit;
    sent.set(out, F.z, toWire(body.z));
    if (!this.driven) return;
    sent.set(out, F.vz, toWire(body.vz));
    sent.set(out, F.pushX, toWire(body.pushX));
    sent.set(out, F.pushY, toWire(body.pushY));
    sent.set(out, F.pushTicks, body.pushTicks);
  }

  private writeSkills(out: Bytes, map: number, now: Ledger): void {
    const { unit } = this;
    const skills = unit.seat ? unit.skills : [];
    const bar = this.bar === NO_SKILLS ? (this.bar = []) : this.bar;
    this.judged = skills.some(isJudged);
    this.rechargeAt = Infinity;
    while (bar.length > skills.length) {
      now.refs.skill.release(bar.pop()!.ref, now.patch);
      out.delete(map, bar.length);
    }
    for (let place = 0; place < skills.length; place++) {
      const skill = skills[place]!;
      const { charges, readyAt, rechargeAt, interval } = unit.cooldowns.of(skill);
      if (place === bar.length) {
        bar.push(new Sent(SKILL, now.refs.skill.take(now.patch)));
        out.add(map, place, String(place), bar[place]!.ref);
        bar[place]!.writeAll(out);
      }
      const sent = bar[place]!;
      sent.set(out, SKILL.fields.skill, skill.index);
      sent.set(out, SKILL.fields.charges, charges);
      sent.set(out, SKILL.fields.readyAt, readyAt);
      sent.set(out, SKILL.fields.rechargeAt, rechargeAt);
      sent.set(out, SKILL.fields.interval, interval);
      if (rechargeAt > 0) this.rechargeAt = Math.min(this.rechargeAt, rechargeAt);
    }
    if (this.rechargeAt !== Infinity) now.recharging.add(this);
  }
}

function flagsOf(unit: Unit): number {
  return (
    (unit.alive ? UNIT_FLAGS.alive : 0) |
    (unit.can("move") ? UNIT_FLAGS.move : 0) |
    (unit.can("attack") ? UNIT_FLAGS.attack : 0) |
    (unit.can("cast") ? UNIT_FLAGS.cast : 0) |
    (unit.compulsion ? UNIT_FLAGS.compelled : 0) |
    (unit.hidden ? UNIT_FLAGS.hidden : 0)
  );
}
