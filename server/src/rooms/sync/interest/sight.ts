import {
  canSee,
  canSeeBuff,
  type Battle,
  type Point,
  type Unit,
  type ViewConfig,
} from "../../../engine/index.ts";
import type { AreaEntry } from "../projection/area-entry.ts";
import type { BuffEntry } from "../projection/buff-entry.ts";
import type { UnitEntry } from "../projection/unit-entry.ts";
import type { Viewer } from "../projection/viewer.ts";
import { Cells, isWithin, withMargin } from "./cells.ts";
import { Fog, type Spotters } from "./fog.ts";

/** Metres. One who has gone further than this since the last look did not walk there, and is looked at again at once. */
export const JUMP = 5;

/** How one kind of entry is seen. */
export interface Rule<Kind> {
  /** Whoever the viewer is. */
  isCommon(entry: Kind): boolean;
  /** All who may see it, and perhaps others. */
  candidates(entry: Kind): readonly Viewer[];
  /** `held` if the viewer has it already. */
  sees(viewer: Viewer, entry: Kind, held: boolean): boolean;
}

const NOBODY: readonly Viewer[] = [];

/** The rules of who sees what. */
export class Sight {
  /** There is neither a radius nor fog. */
  readonly whole: boolean;
  /** A viewer may be in a phase of its own, and so not see what all others do. */
  readonly phased: boolean;
  readonly fog: Fog | null;
  readonly radius: number | undefined;
  private readonly view: ViewConfig;
  private readonly viewers: readonly Viewer[];
  private readonly entryOf: (unit: Unit) => UnitEntry | undefined;
  private readonly lookouts: Cells<Viewer>;
  /** Those whom the radius does not hold. */
  private readonly unbounded = new Set<Viewer>();

  constructor(battle: Battle, view: ViewConfig, viewers: readonly Viewer[], units: Map<Unit, UnitEntry>) {
    this.view = view;
    this.viewers = viewers;
    this.entryOf = (unit) => units.get(unit);
    this.radius = view.radius;
    this.fog = view.fog ? new Fog(battle, view.fog) : null;
    this.phased = battle.pack.features.has("phase");
    this.whole = !view.fog && view.radius === undefined;
    this.lookouts = new Cells((view.radius ?? 1) / 2);
  }

  /** Follows a viewer's eyes. True if all that it sees must be decided afresh. */
  aim(viewer: Viewer): boolean {
    const { seat, followed } = viewer;
    const unit = seat?.unit ?? null;
    // Under fog even the middle of a spectator's view would tell where the followed unit is.
    const eyes = seat ?? (this.whole || this.view.fog?.spectators === false ? null : followed);
    const focus = eyes?.unit ?? null;
    const team = eyes?.team ?? null;
    const phase = this.phased ? unit?.phase : undefined;
    let changed = viewer.fresh || viewer.unit !== unit || viewer.focus !== focus;
    changed ||= viewer.side !== unit?.team || viewer.team !== team || viewer.phase !== phase;
    if (changed) Object.assign(viewer, { fresh: false, unit, focus, side: unit?.team, team, phase });
    if (this.radius === undefined) return changed;
    if (!focus) {
      this.lookouts.remove(viewer);
      this.unbounded.add(viewer);
      return changed;
    }
    // A spectator's view waits where a hidden unit was last seen, or its edge would give the unit away.
    const middle = !seat && focus.hidden ? viewer : focus.body;
    const { x, y } = middle;
    if (changed) this.unbounded.delete(viewer);
    else if (x === viewer.x && y === viewer.y) return false;
    changed ||= !isWithin(viewer, middle, JUMP);
    this.lookouts.place(viewer, (viewer.x = x), (viewer.y = y), this.radius * 1.25);
    return changed;
  }

  forget(viewer: Viewer): void {
    this.lookouts.remove(viewer);
    this.unbounded.delete(viewer);
  }

  readonly units: Rule<UnitEntry> = {
    isCommon: ({ unit }) => this.whole && !unit.hidden && !this.phased,
    candidates: ({ unit }) =>
      (this.view.allies && unit.seat !== null) || this.isAlways(unit)
        ? this.viewers
        : this.near(unit.body, 0),
    sees: (viewer, { unit, spotters, hasHidden }, held) => {
      const inView =
        this.whole ||
        unit === viewer.focus ||
        (this.isNear(viewer, unit.body, 0, held) && this.isSpotted(viewer, unit.team, spotters)) ||
        (this.view.allies && unit.seat?.team === viewer.team && unit.team === viewer.team) ||
        this.isAlways(unit);
      return inView && (!(hasHidden || this.phased) || canSee(viewer.unit, unit));
    },
  };

  /** A unit's buffs go where it does. */
  readonly buffs: Rule<BuffEntry> = {
    isCommon: ({ buff, owner }) => owner.common && canSeeBuff(null, buff),
    candidates: ({ owner }) => {
      if (owner.common) return this.viewers;
      return owner.arrivals ? [...owner.watchers, ...(owner.arrivals as Viewer[])] : owner.watchers;
    },
    sees: (viewer, { buff, owner }) => viewer.holds(owner) && canSeeBuff(viewer.unit, buff),
  };

  /** An area that follows a unit would give its place away. */
  readonly areas: Rule<AreaEntry> = {
    isCommon: ({ area }) => this.whole && (area.anchor === null || !(area.anchor.hidden || this.phased)),
    candidates: ({ area }) => this.near(area, area.reach),
    sees: (viewer, { area, spotters }, held) => {
      if (!this.isNear(viewer, area, area.reach, held) || !this.isSpotted(viewer, area.team, spotters))
        return false;
      const { anchor } = area;
      if (anchor === null) return true;
      return this.fog ? viewer.holds(this.entryOf(anchor)) : canSee(viewer.unit, anchor);
    },
  };

  private near({ x, y }: Point, reach: number): readonly Viewer[] {
    if (this.radius === undefined || reach > this.radius / 4) return this.viewers;
    const near = this.viewers.length === 0 ? NOBODY : this.lookouts.at(x, y);
    return this.unbounded.size === 0 ? near : [...near, ...this.unbounded];
  }

  private isAlways({ template }: Unit): boolean {
    const { always } = this.view;
    for (let index = 0; index < always.length; index++)
      if (template.tags.includes(always[index]!)) return true;
    return false;
  }

  private isNear(viewer: Viewer, at: Point, reach: number, held: boolean): boolean {
    const { radius } = this;
    if (radius === undefined || viewer.focus === null) return true;
    return isWithin(viewer, at, reach + (held ? withMargin(radius) : radius));
  }

  private isSpotted(viewer: Viewer, own: number, spotters: Spotters): boolean {
    if (!this.fog) return true;
    const sees = (team: number): boolean => team === own || spotters.some((spotter) => spotter.team === team);
    return viewer.team === null ? this.fog.teams.every(sees) : sees(viewer.team);
  }
}
