import { HEADINGS, toWire, writeClip } from "../../../../../shared/motion/index.ts";
import { SkillState, UNIT_FLAGS, UnitState, type Moment } from "../../../../../shared/wire/index.ts";
import { Change, STAT, type Unit } from "../../../engine/index.ts";
import { publicExtra } from "./extras.ts";
import { Reckoner } from "./reckoner.ts";
import { writeText } from "./text.ts";

/** How far clients may be off about a moving unit that no player predicts: centimetres, and headings. */
export const POSITION_SLACK = 4;
const FACING_SLACK = 3;

/** Every bit of `Change`. */
export const EVERYTHING = -1;

/** One unit's copy in the state. It writes only the parts that the engine has reported. */
export class UnitMirror {
  readonly unit: Unit;
  readonly state = new UnitState();
  /** The `Change` bits that are not written yet. */
  changes: number = EVERYTHING;
  /** The tick at which one of its charges is back, which the engine does not report. */
  rechargeAt = Infinity;
  private readonly reckoner: Reckoner;
  /** A connected player predicts this unit, so all that prediction reads must be exact. */
  private driven = false;
  private grounded = false;
  private facing = 0;

  constructor(unit: Unit) {
    this.unit = unit;
    this.reckoner = new Reckoner(this.state, unit.body.x, unit.body.y);
  }

  /** Leaves `changes` set if the unit is under way, since stopping is a change that nobody reports. */
  write(now: Moment): void {
    const changes = this.changes & Change.identity ? EVERYTHING : this.changes;
    if (changes !== Change.body) this.writeStatus(changes);
    this.changes = changes & Change.body && this.writeBody(now, changes) ? Change.body : 0;
  }

  private writeStatus(changes: number): void {
    const { unit, state } = this;
    if (changes & Change.identity) {
      state.id = unit.id;
      state.name = unit.name;
      state.template = unit.template.index;
      state.team = unit.team;
      this.driven = unit.seat?.present === true;
    }
    if (changes & Change.hp) state.hp = unit.hp;
    if (changes & Change.mana) state.mana = Math.floor(unit.mana);
    if (changes & Change.shield) state.shield = Math.round(unit.shield);
    if (changes & Change.stats) {
      state.maxHp = unit.maxHp;
      state.maxMana = Math.floor(unit.maxMana);
      if (this.driven) state.speed = toWire(unit.stat(STAT.speed));
    }
    if (changes & (Change.control | Change.hidden)) state.flags = flagsOf(unit);
    if (changes & Change.resources) writeText(state, "extra", publicExtra(unit));
    if (changes & Change.clip) this.writeClip();
    if (changes & Change.pose) state.pose = unit.action.pose >>> 0;
    if (changes & Change.cooldowns && (unit.seat !== null || changes === EVERYTHING)) this.writeSkills();
  }

  private writeClip(): void {
    const { state } = this;
    const { action } = this.unit;
    if (this.driven) return writeClip(action, state);
    state.clip = action.clip?.index ?? 0;
    state.clipStart = action.clipStart;
    state.stunLength = action.stunLength;
    state.frozenUntil = action.frozenUntil;
  }

  private writeBody(now: Moment, changes: number): boolean {
    const { state, driven } = this;
    const { body, action } = this.unit;
    const slack = driven ? 0 : POSITION_SLACK;
    const moving = this.reckoner.follow(body.x, body.y, action.paceX, action.paceY, slack, now);
    const turn = (body.facing - this.facing + FACING_SLACK) & (HEADINGS - 1);
    if (turn !== FACING_SLACK && (driven || !moving || turn > 2 * FACING_SLACK)) {
      state.facing = this.facing = body.facing;
    }
    const grounded = body.z === 0 && body.vz === 0 && body.pushTicks === 0;
    if (grounded && this.grounded && changes !== EVERYTHING) return moving;
    this.grounded = grounded;
    state.z = toWire(body.z);
    if (driven) {
      state.vz = toWire(body.vz);
      state.pushX = toWire(body.pushX);
      state.pushY = toWire(body.pushY);
      state.pushTicks = body.pushTicks;
    }
    return moving;
  }

  private writeSkills(): void {
    const { unit } = this;
    const bar = this.state.skills;
    const count = unit.seat ? unit.skills.length : 0;
    this.rechargeAt = Infinity;
    while (bar.size > count) bar.delete(String(bar.size - 1));
    for (let place = 0; place < count; place++) {
      const skill = unit.skills[place]!;
      const { charges, readyAt, rechargeAt, interval } = unit.cooldowns.of(skill);
      if (place === bar.size) bar.set(String(place), new SkillState());
      const state = bar.get(String(place))!;
      state.skill = skill.index;
      state.charges = charges;
      state.readyAt = readyAt;
      state.rechargeAt = rechargeAt;
      state.interval = interval;
      if (rechargeAt > 0) this.rechargeAt = Math.min(this.rechargeAt, rechargeAt);
    }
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
