import { shapeTouches } from "../../../../../shared/motion/index.ts";
import {
  FURTHEST_SIGHT,
  type Area,
  type Battle,
  type Point,
  type Unit,
  type ViewConfig,
} from "../../../engine/index.ts";
import { Cells, isWithin, withMargin } from "./cells.ts";

/** What nobody has spotted is looked for in one patch of this many. What is spotted is checked in every one. */
const LOOK_EVERY = 3;
const CELL = 16;
/** Metres. However thin a thing is, it stays in sight until it is this far behind a wall's edge. */
const LEAST_FLANK = 0.5;

/** A living unit of a team that has seats. */
interface Seer {
  readonly unit: Unit;
  team: number;
  sight: number;
}

/** For each team that sees something, the seer that last did. */
export type Spotters = { seer: Seer; team: number }[];

/** Works out which teams see a unit or an area. */
export class Fog {
  /** Those that have seats, or have had. */
  readonly teams: number[] = [];
  private readonly battle: Battle;
  private readonly config: NonNullable<ViewConfig["fog"]>;
  private readonly seers = new Map<Unit, Seer>();
  private readonly cells = new Cells<Seer>(CELL);
  private patch = 0;

  constructor(battle: Battle, config: NonNullable<ViewConfig["fog"]>) {
    this.battle = battle;
    this.config = config;
  }

  /** Follows the seers. Call it in each patch, before anything is spotted. */
  update(patch: number): void {
    const { seers, cells } = this;
    this.patch = patch;
    for (const { team } of this.battle.seats) if (!this.teams.includes(team)) this.teams.push(team);
    for (const [unit, seer] of seers) {
      if (unit.alive && !unit.gone && unit.team === seer.team) continue;
      seer.sight = 0;
      seers.delete(unit);
      cells.remove(seer);
    }
    for (const unit of this.battle.units) {
      if (!unit.alive || !this.teams.includes(unit.team)) continue;
      let seer = seers.get(unit);
      if (!seer) seers.set(unit, (seer = { unit, team: unit.team, sight: 0 }));
      seer.sight = Math.min(FURTHEST_SIGHT, Math.max(0, this.config.sight(unit.mind.context) || 0));
      cells.place(seer, unit.body.x, unit.body.y, withMargin(seer.sight));
    }
  }

  /** Brings a unit's spotters up to date. True if the teams among them have changed. */
  spotUnit(unit: Unit, spotters: Spotters, urgent: boolean): boolean {
    const { body, id, team, template } = unit;
    if (spotters.length === 0 && !urgent && (id + this.patch) % LOOK_EVERY !== 0) return false;
    const sees = (seer: Seer, held: boolean): boolean => this.sees(seer, body, template.radius, held);
    return this.spot(spotters, team, this.cells.at(body.x, body.y), sees, urgent, id);
  }

  /** A team sees an area whose middle it sees, or which lies on one of its units. */
  spotArea(area: Area, spotters: Spotters, urgent: boolean): boolean {
    const sees = (seer: Seer, held: boolean): boolean => {
      const { body, template } = seer.unit;
      if (this.sees(seer, area, 0, held)) return true;
      const radius = template.radius + Number(held);
      return (
        seer.sight > 0 &&
        shapeTouches(area, area.reach, area.facing, body.x - area.x, body.y - area.y, radius)
      );
    };
    const near = area.reach > 1 ? this.seers.values() : this.cells.at(area.x, area.y);
    return this.spot(spotters, area.team, near, sees, urgent, area.id);
  }

  private spot(
    spotters: Spotters,
    own: number,
    near: Iterable<Seer>,
    sees: (seer: Seer, held: boolean) => boolean,
    urgent: boolean,
    id: number,
  ): boolean {
    const lost = spotters.filter(({ seer }) => !sees(seer, true));
    if (lost.length === 0 && !urgent && (id + this.patch) % LOOK_EVERY !== 0) return false;
    const before = spotters.length;
    for (const seer of near) {
      if (seer.team === own) continue;
      const known = spotters.find(({ team }) => team === seer.team);
      if ((known && !lost.includes(known)) || !sees(seer, known !== undefined)) continue;
      if (known) lost.splice(lost.indexOf(known), 1)[0]!.seer = seer;
      else spotters.push({ seer, team: seer.team });
    }
    const changed = lost.length > 0 || spotters.length !== before;
    for (const spotter of lost) spotters.splice(spotters.indexOf(spotter), 1);
    return changed;
  }

  /** It comes into sight with its middle, and stays until its flanks have gone too. */
  private sees({ unit, sight }: Seer, at: Point, radius: number, held: boolean): boolean {
    const { body } = unit;
    const { space } = this.battle;
    if (sight === 0 || !isWithin(body, at, held ? withMargin(sight) : sight)) return false;
    if (!this.config.walls || space.clearLine(body.x, body.y, at.x, at.y)) return true;
    if (!held) return false;
    const scale = Math.max(radius, LEAST_FLANK) / Math.hypot(at.x - body.x, at.y - body.y);
    const [sideX, sideY] = [(body.y - at.y) * scale, (at.x - body.x) * scale];
    return (
      space.clearLine(body.x, body.y, at.x + sideX, at.y + sideY) ||
      space.clearLine(body.x, body.y, at.x - sideX, at.y - sideY)
    );
  }
}
