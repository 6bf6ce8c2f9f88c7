import type { Area, Battle, Buff, Unit } from "../../../engine/index.ts";
import type { AreaEntry } from "../projection/area-entry.ts";
import type { BuffEntry } from "../projection/buff-entry.ts";
import type { Entry } from "../projection/entry.ts";
import type { Shelf } from "../projection/shelf.ts";
import type { UnitEntry } from "../projection/unit-entry.ts";
import type { Viewer } from "../projection/viewer.ts";
import { isWithin } from "./cells.ts";
import { JUMP, type Rule, type Sight } from "./sight.ts";

/** Who is near a unit or an area is asked again in one tick of this many. */
const LOOK_EVERY = 8;

export interface Shelves {
  readonly units: Shelf<Unit, UnitEntry>;
  readonly buffs: Shelf<Buff, BuffEntry>;
  readonly areas: Shelf<Area, AreaEntry>;
}

/** Decides who holds what, asking only about what may have changed. */
export class Interest {
  /** What must be asked about in the next patch. */
  readonly units = new Set<UnitEntry>();
  readonly buffs = new Set<BuffEntry>();
  readonly areas = new Set<AreaEntry>();
  /** Who sees these may rest on a formula, so they are asked about in every patch. */
  readonly hidden = new Set<UnitEntry>();
  /** The units that somebody has gained or lost in the last `settle`. */
  readonly shifted = new Set<Unit>();
  private readonly battle: Battle;
  private readonly sight: Sight;
  private readonly shelves: Shelves;
  private readonly viewers: readonly Viewer[];
  private readonly moved: Viewer[] = [];

  constructor(battle: Battle, sight: Sight, shelves: Shelves, viewers: readonly Viewer[]) {
    this.battle = battle;
    this.sight = sight;
    this.shelves = shelves;
    this.viewers = viewers;
  }

  /** Only where there is a radius. */
  unitMoved(entry: UnitEntry): void {
    if (!isWithin(entry, entry.unit.body, JUMP)) this.units.add(entry);
  }

  /** Units come first, since buffs and areas go by them. */
  settle(patch: number, elapsed: number): void {
    const { sight, viewers, moved, shelves } = this;
    if (this.shifted.size > 0) this.shifted.clear();
    for (let index = 0; index < viewers.length; index++)
      if (sight.aim(viewers[index]!)) moved.push(viewers[index]!);
    if (sight.fog) this.spot(patch);
    const every = Math.ceil(LOOK_EVERY / elapsed);
    this.settleUnits(patch % every, every);
    if (this.buffs.size > 0) this.drain(this.buffs, shelves.buffs, sight.buffs);
    this.settleAreas(patch % every, every);
    if (moved.length > 0) moved.length = 0;
  }

  private spot(patch: number): void {
    const fog = this.sight.fog!;
    fog.update(patch);
    for (const [unit, entry] of this.shelves.units.entries)
      if (fog.spotUnit(unit, entry.spotters, this.units.has(entry))) this.units.add(entry);
    for (const [area, entry] of this.shelves.areas.entries)
      if (fog.spotArea(area, entry.spotters, this.areas.has(entry))) this.areas.add(entry);
  }

  private settleUnits(turn: number, every: number): void {
    const { sight, battle } = this;
    const { units } = this.shelves;
    if (this.units.size > 0) {
      for (const entry of this.units) {
        this.lookAt(entry);
        // Its team may have changed, and so who may see them.
        this.unsettleBuffs(entry);
      }
      this.units.clear();
    }
    if (this.hidden.size > 0) for (const entry of this.hidden) this.lookAt(entry);
    if (sight.radius !== undefined)
      for (let index = turn; index < battle.units.length; index += every)
        this.lookAt(units.entries.get(battle.units[index]!)!);
    for (let index = 0; index < this.moved.length; index++) {
      const viewer = this.moved[index]!;
      for (const entry of units.entries.values()) {
        const shifted = this.decide(units, sight.units, entry, viewer);
        if (shifted) this.shifted.add(entry.unit);
        if (shifted || viewer.holds(entry)) this.unsettleBuffs(entry);
      }
    }
  }

  private settleAreas(turn: number, every: number): void {
    const { sight, shifted } = this;
    const { areas } = this.shelves;
    if (sight.radius !== undefined || shifted.size > 0) {
      for (const [{ id, anchor }, entry] of areas.entries) {
        const due = sight.radius !== undefined && id % every === turn;
        if (due || (anchor !== null && shifted.has(anchor))) this.areas.add(entry);
      }
    }
    if (this.areas.size > 0) this.drain(this.areas, areas, sight.areas);
    for (let index = 0; index < this.moved.length; index++)
      for (const entry of areas.entries.values()) this.decide(areas, sight.areas, entry, this.moved[index]!);
  }

  private lookAt(entry: UnitEntry): void {
    entry.x = entry.unit.body.x | 0;
    entry.y = entry.unit.body.y | 0;
    if (!this.reconsider(this.shelves.units, this.sight.units, entry)) return;
    this.shifted.add(entry.unit);
    this.unsettleBuffs(entry);
  }

  private unsettleBuffs({ unit }: UnitEntry): void {
    for (let index = 0; index < unit.buffs.length; index++) {
      const entry = this.shelves.buffs.entries.get(unit.buffs[index]!);
      if (entry) this.buffs.add(entry);
    }
  }

  private drain<Thing, Kind extends Entry>(
    entries: Set<Kind>,
    shelf: Shelf<Thing, Kind>,
    rule: Rule<Kind>,
  ): void {
    for (const entry of entries) this.reconsider(shelf, rule, entry);
    entries.clear();
  }

  /** True if anyone has gained or lost it. */
  private reconsider<Thing, Kind extends Entry>(
    shelf: Shelf<Thing, Kind>,
    rule: Rule<Kind>,
    entry: Kind,
  ): boolean {
    if (entry.over) return false;
    const wasCommon = entry.common;
    if (rule.isCommon(entry)) {
      if (!wasCommon) shelf.share(entry);
      return !wasCommon;
    }
    if (wasCommon) shelf.unshare(entry);
    let shifted = wasCommon;
    const { watchers } = entry;
    for (let index = watchers.length - 1; index >= 0; index--) {
      const viewer = watchers[index]!;
      viewer.watching = entry;
      if (rule.sees(viewer, entry, true)) continue;
      shelf.hide(entry, viewer);
      shifted = true;
    }
    const candidates = rule.candidates(entry);
    for (let index = 0; index < candidates.length; index++) {
      const viewer = candidates[index]!;
      if (viewer.watching === entry || !rule.sees(viewer, entry, false) || viewer.held.has(entry)) continue;
      shelf.show(entry, viewer);
      shifted = true;
    }
    return shifted;
  }

  /** The same for one viewer. */
  private decide<Thing, Kind extends Entry>(
    shelf: Shelf<Thing, Kind>,
    rule: Rule<Kind>,
    entry: Kind,
    viewer: Viewer,
  ): boolean {
    if (entry.common || entry.over) return false;
    const held = viewer.held.has(entry);
    if (rule.sees(viewer, entry, held) === held) return false;
    if (held) shelf.hide(entry, viewer);
    else shelf.show(entry, viewer);
    return true;
  }
}
