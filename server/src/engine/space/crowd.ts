import { headingX, headingY, lengthOf, slide } from "../../../../shared/motion/index.ts";
import type { Battle } from "../battle.ts";
import type { Unit } from "../units/unit.ts";
import { canBeDisplaced } from "./displace.ts";

/** Rounds of pushing apart in one tick. */
const ROUNDS = 3;
/** Metres of overlap that positions in whole centimetres cannot avoid. */
const SNUG = 0.015;
/** About the golden angle, so that units on one spot go off in ways that are far apart. */
const HEADINGS_APART = 98;

/** Keeps solid units from overlapping. Every push is worked out before any is made, so no unit goes first. */
export class Crowd {
  private readonly battle: Battle;
  private readonly needed: boolean;

  constructor(battle: Battle) {
    this.battle = battle;
    this.needed = battle.pack.units.list.some(({ solid }) => solid);
  }

  spread(): void {
    if (!this.needed) return;
    const { space, units } = this.battle;
    let crowded = units.filter(isSolid);
    for (let round = 0; round < ROUNDS && !this.battle.budget.spent && crowded.length > 0; round++) {
      const pushes = crowded
        .map((unit) => ({ unit, ...this.pushOn(unit) }))
        .filter(({ x, y }) => x !== 0 || y !== 0);
      for (const { unit, x: dx, y: dy } of pushes) {
        const { x, y } = unit.body;
        slide(space.floorFor(unit), unit.body, dx, dy, unit.template.radius);
        space.moved(unit, x, y);
      }
      crowded = pushes.map(({ unit }) => unit);
    }
  }

  private pushOn(unit: Unit): { x: number; y: number } {
    const { body, template } = unit;
    const push = { x: 0, y: 0 };
    for (const other of this.battle.space.candidates(body.x, body.y, template.radius)) {
      if (other === unit || !isSolid(other)) continue;
      const dx = body.x - other.body.x;
      const dy = body.y - other.body.y;
      const distance = lengthOf(dx, dy);
      const overlap = template.radius + other.template.radius - distance;
      if (overlap <= SNUG) continue;
      const metres = overlap * shareOf(unit, other);
      push.x += metres * (distance > 0 ? dx / distance : headingX(unit.id * HEADINGS_APART));
      push.y += metres * (distance > 0 ? dy / distance : headingY(unit.id * HEADINGS_APART));
    }
    return push;
  }
}

function isSolid({ alive, template }: Unit): boolean {
  return alive && template.solid;
}

/** The one who walks into the other gives way, so nobody can be shoved along. */
function shareOf(unit: Unit, other: Unit): number {
  const [own, theirs] = [unit, other].map((one) => {
    const speed = lengthOf(one.body.vx, one.body.vy);
    return speed + (canBeDisplaced(one) && !one.template.prop ? 1e-6 : 0);
  }) as [number, number];
  return own === 0 ? 0 : own / (own + theirs);
}
