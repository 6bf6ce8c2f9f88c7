import type { Battle } from "../battle.ts";
import type { Strike } from "../graphs/strikes.ts";
import type { Area } from "./area.ts";

export const MOST_AREAS = 1000;

/** A battle's projectiles, zones and telegraphs. */
export class Areas {
  private readonly battle: Battle;
  private readonly live: Area[] = [];
  private lastId = 0;

  constructor(battle: Battle) {
    this.battle = battle;
  }

  /** Oldest first. */
  get list(): readonly Area[] {
    return this.live;
  }

  add(area: Area): void {
    if (this.live.length >= MOST_AREAS) {
      const message = `a battle holds at most ${MOST_AREAS} areas, so this ${area.kind} was not made`;
      this.battle.report("limit", area.origin?.id ?? area.kind, message);
      return;
    }
    this.battle.budget.chargeEvent();
    area.id = ++this.lastId;
    this.live.push(area);
    this.announce(area, "added");
  }

  announce(area: Area, change: "added" | "changed" | "removed"): void {
    for (const observer of this.battle.observers) observer.areaChanged?.(area, change);
  }

  /** An area first acts in the tick after the one in which it was made. */
  advance(strikes: Strike[]): void {
    const { live } = this;
    const { tick, budget } = this.battle;
    let kept = 0;
    for (const area of live) {
      budget.place = area.place;
      if (area.startedAt === tick || budget.spent || area.advance(tick, strikes)) live[kept++] = area;
      else this.announce(area, "removed");
    }
    budget.place = null;
    if (kept < live.length) live.length = kept;
  }

  clear(): void {
    for (const area of this.live.splice(0)) this.announce(area, "removed");
  }
}
