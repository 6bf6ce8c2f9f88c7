import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import type { Point } from "../context.ts";
import { distanceBetween } from "../units/relations.ts";
import type { Unit } from "../units/unit.ts";

/** Sorting everyone into bands pays once there have been this many far searches with nothing changing. */
const SEARCHES = 6;

/** Some units of one team that stand near each other, and the rectangle round them. */
interface Band {
  readonly team: number;
  readonly units: readonly Unit[];
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** Finds the nearest units where they may be far off, with any number of the other side in between. */
export class Sides {
  private readonly battle: Battle;
  private bands: readonly Band[] | null = null;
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
    const bands = (this.bands ??= this.sort())
      .filter(({ team }) => onTeam(team))
      .map((band) => ({ band, away: distanceTo(band, centre) }))
      .sort((a, b) => a.away - b.away);
    budget.charge(bands.length * COST.reach);
    let found: Unit[] = [];
    let enough = radius + 1e-9;
    for (const { band, away } of bands) {
      if (away > enough || budget.spent) break;
      budget.charge(band.units.length * COST.reach);
      for (const unit of band.units)
        if (distanceBetween(unit.body, centre) <= enough && fits(unit)) found.push(unit);
      if (found.length < most) continue;
      const distances = Float64Array.from(found.map(({ body }) => distanceBetween(body, centre)));
      enough = most === 1 ? distances.reduce((a, b) => Math.min(a, b)) : distances.sort()[most - 1]!;
      found = found.filter(({ body }) => distanceBetween(body, centre) <= enough);
    }
    return found;
  }

  /** Each team in about as many bands as there are units in a band. */
  private sort(): Band[] {
    const { units, budget } = this.battle;
    const teams = new Map<number, Unit[]>();
    budget.charge(units.length * COST.step);
    for (const unit of units) if (!teams.get(unit.team)?.push(unit)) teams.set(unit.team, [unit]);
    return [...teams].flatMap(([team, all]) => halve(team, all, Math.max(8, Math.sqrt(all.length))));
  }
}

function halve(team: number, units: Unit[], most: number): Band[] {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { body } of units) {
    left = Math.min(left, body.x);
    right = Math.max(right, body.x);
    top = Math.min(top, body.y);
    bottom = Math.max(bottom, body.y);
  }
  if (units.length <= most) return [{ team, units, left, right, top, bottom }];
  units.sort(right - left > bottom - top ? (a, b) => a.body.x - b.body.x : (a, b) => a.body.y - b.body.y);
  const second = units.splice(units.length >> 1);
  return [...halve(team, units, most), ...halve(team, second, most)];
}

function distanceTo({ left, right, top, bottom }: Band, centre: Point): number {
  const x = Math.max(left, Math.min(right, centre.x));
  return distanceBetween({ x, y: Math.max(top, Math.min(bottom, centre.y)) }, centre);
}
