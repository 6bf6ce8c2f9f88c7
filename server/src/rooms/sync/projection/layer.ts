import type { AreaState, BuffState, Moment, Secrets, UnitState } from "../../../../../shared/wire/index.ts";
import { canSee, Change, type Area, type Buff, type Unit } from "../../../engine/index.ts";
import { copyArea, copyBuff, seesArea, seesBuff } from "./copy.ts";
import { Slots } from "./slots.ts";
import { UnitMirror } from "./unit-mirror.ts";

type Sight<Thing> = (viewer: Unit | null, thing: Thing) => boolean;

/** The units, buffs and areas that everyone sees, or those that one viewer sees beyond them. */
export class Layer {
  /** Null for the public layer. */
  viewer: Unit | null = null;
  /** Set whenever the layer's state is written, for its owner to read and clear. */
  written = false;
  private readonly units: Slots<Unit, UnitState>;
  private readonly buffs: Slots<Buff, BuffState>;
  private readonly areas: Slots<Area, AreaState>;
  private readonly mirrors = new Map<Unit, UnitMirror>();
  /** The mirrors whose `changes` are not 0. */
  private readonly dirty: UnitMirror[] = [];
  private nextRecharge = Infinity;

  constructor(state: Pick<Secrets, "units" | "buffs" | "areas">) {
    this.units = new Slots(state.units);
    this.buffs = new Slots(state.buffs);
    this.areas = new Slots(state.areas);
  }

  hasBuff(buff: Buff): boolean {
    return this.buffs.get(buff) !== undefined;
  }

  unitChanged(unit: Unit, what: number): void {
    const mirror = this.mirrors.get(unit);
    if (mirror === undefined) return;
    if (mirror.changes === 0) this.dirty.push(mirror);
    mirror.changes |= what;
  }

  /** Adds or removes a unit by whether it belongs here now; true if that changed anything. */
  placeUnit(unit: Unit): boolean {
    const belongs = !unit.gone && this.holds(canSee, unit);
    const known = this.mirrors.get(unit);
    if (belongs === (known !== undefined)) return false;
    this.written = true;
    if (known) {
      known.changes = 0;
      this.mirrors.delete(unit);
      return this.units.remove(unit);
    }
    const mirror = new UnitMirror(unit);
    this.mirrors.set(unit, mirror);
    this.units.add(unit, mirror.state);
    this.dirty.push(mirror);
    return true;
  }

  placeBuff(buff: Buff, live: boolean): void {
    if (live && this.holds(seesBuff, buff)) {
      const known = this.buffs.get(buff);
      const state = copyBuff(buff, known);
      if (!known) this.buffs.add(buff, state);
      this.written = true;
    } else if (this.buffs.remove(buff)) this.written = true;
  }

  placeArea(area: Area, live: boolean, tick: number): void {
    if (live && this.holds(seesArea, area)) {
      const known = this.areas.get(area);
      const state = copyArea(area, tick, known);
      if (!known) this.areas.add(area, state);
      this.written = true;
    } else if (this.areas.remove(area)) this.written = true;
  }

  /** Writes the units that changed. It comes after placing, so that one who has just hidden leaves no last position. */
  finish(now: Moment): void {
    const { dirty } = this;
    if (now.tick >= this.nextRecharge) this.recharge(now.tick);
    let kept = 0;
    for (let index = 0; index < dirty.length; index++) {
      const mirror = dirty[index]!;
      if (mirror.changes === 0) continue;
      mirror.write(now);
      if (mirror.rechargeAt < this.nextRecharge) this.nextRecharge = mirror.rechargeAt;
      this.written = true;
      if (mirror.changes !== 0) dirty[kept++] = mirror;
    }
    while (dirty.length > kept) dirty.pop();
    this.units.recycle();
    this.buffs.recycle();
    this.areas.recycle();
  }

  private recharge(tick: number): void {
    this.nextRecharge = Infinity;
    for (const { unit, rechargeAt } of this.mirrors.values()) {
      if (rechargeAt <= tick) this.unitChanged(unit, Change.cooldowns);
      else this.nextRecharge = Math.min(this.nextRecharge, rechargeAt);
    }
  }

  private holds<Thing>(sees: Sight<Thing>, thing: Thing): boolean {
    return this.viewer === null ? sees(null, thing) : !sees(null, thing) && sees(this.viewer, thing);
  }
}
