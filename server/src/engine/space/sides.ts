import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import type { Point } from "../context.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";

/** Sorting everyone into bands pays once there have been this many far searches with nothing changing. */
const SEARCHES = 6;

/** A band of more units than this is halved. */
const FEW = 12;

/** Some units of one team that stand near each other, and the rectangle round them. */
class Band {
  readonly units: Unit[];
  private left = Infinity;
  private right = -Infinity;
  private top = Infinity;
  private bottom = -Infinity;
  private parts: readonly Band[] | null = null;

  constructor(units: Unit[]) {
    this.units = units;
    for (const { body } of units) {
      this.left = Math.min(this.left, body.x);
      this.right = Math.max(this.right, body.x);
      this.top = Math.min(this.top, body.y);
      this.bottom = Math.max(this.bottom, body.y);
    }
  }

  /** None if it is small, or all on one spot. Only the bands that a search comes near are ever halved. */
  get halves(): readonly Band[] {
    if (this.parts) return this.parts;
    const { units, left, right, top, bottom } = this;
    const [axis, middle] =
      right - left > bottom - top
        ? (["x", (left + right) / 2] as const)
        : (["y", (top + bottom) / 2] as const);
    const halves: [Unit[], Unit[]] = [[], []];
    if (units.length > FEW) for (const unit of units) halves[unit.body[axis] < middle ? 0 : 1].push(unit);
    return (this.parts = halves.every(({ length }) => length > 0)
      ? halves.map((half) => new Band(half))
      : []);
  }

  distanceTo(centre: Point): number {
    const x = Math.max(this.left, Math.min(this.right, centre.x));
    return distanceBetween({ x, y: Math.max(this.top, Math.min(this.bottom, centre.y)) }, centre);
  }
}

/** Finds the nearest units where they may be far off, with any number of the other side in between. */
export class Sides {
  private readonly battle: Battle;
  private bands: ReadonlyMap<number, Band> | null = null;
  private searches = 0;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  /** Someone has moved, come, gone or changed sides, or a tick has begun or ended. */
  forget(): void {
    this.bands = null;
    this.searches = 0;
  }

  /** Counts a far search, and says whether to make it here. Merely looking at a battle never does. */
  isWorthIt(): boolean {
    return this.battle.budget.place !== null && ++this.searches > SEARCHES;
  }

  /** At least the nearest `most` of the units that fit, in no set order. */
  nearest(
    centre: Point,
    radius: number,
    most: number,
    onTeam: (team: number) => boolean,
    fits: (unit: Unit) => boolean,
  ): Unit[] {
    const { budget } = this.battle;
    let found: Unit[] = [];
    let enough = radius + 1e-9;
    const away = ({ body }: Unit): number => distanceBetween(body, centre);
    const visit = (band: Band): void => {
      if (band.distanceTo(centre) > enough || budget.spent) return;
      const [first, second] = band.halves;
      budget.charge(first ? COST.step : band.units.length * COST.reach);
      if (first && second) {
        const nearer = first.distanceTo(centre) <= second.distanceTo(centre);
        visit(nearer ? first : second);
        return visit(nearer ? second : first);
      }
      const before = found.length;
      for (const unit of band.units) if (away(unit) <= enough && fits(unit)) found.push(unit);
      if (found.length === before || found.length < most) return;
      enough = found.map(away).sort((a, b) => a - b)[most - 1]!;
      found = found.filter((unit) => away(unit) <= enough);
    };
    this.bands ??= this.muster();
    for (const [team, band] of this.bands) if (onTeam(team)) visit(band);
    return found;
  }

  private muster(): Map<number, Band> {
    const { units, budget } = this.battle;
    const teams = new Map<number, Unit[]>();
    budget.charge(units.length * COST.reach);
    for (const unit of units) if (!teams.get(unit.team)?.push(unit)) teams.set(unit.team, [unit]);
    return new Map([...teams].map(([team, all]) => [team, new Band(all)]));
  }
}
