import { COST, distanceBetween, isOnSide, type Point, type Relation, type Unit } from "../../engine/index.ts";

/** A provider that finds this many is in a crowd, where the next are likely to stand too. */
const CROWD = 24;

/** Those in a wide circle whom some providers of one side have yet to reach. */
interface Throng extends Point {
  readonly radius: number;
  readonly team: number;
  readonly affects: Relation;
  left: Unit[];
}

/** One tick's handing out of one buff. In a heap of providers, each looks only at those whom the others have missed. */
export class AuraRound {
  readonly served = new Set<Unit>();
  private readonly throngs: Throng[] = [];

  /** Oldest first. */
  unserved(owner: Unit, metres: number, affects: Relation): Unit[] {
    const { body, team, battle } = owner;
    const wants = (unit: Unit): boolean => isOnSide(owner, unit.team, affects) && !this.served.has(unit);
    const throng = this.throngs.find(
      (one) =>
        one.team === team && one.affects === affects && distanceBetween(one, body) + metres <= one.radius,
    );
    if (throng) {
      battle.budget.charge(throng.left.length * COST.reach);
      throng.left = throng.left.filter(wants);
      return throng.left.filter((unit) => distanceBetween(unit.body, body) <= metres + 1e-9);
    }
    const { x, y } = body;
    const found = battle.space.near(x, y, metres, wants);
    const radius = 2 * metres;
    if (found.length > CROWD)
      this.throngs.push({ x, y, radius, team, affects, left: battle.space.near(x, y, radius, wants) });
    return found;
  }
}
