import type { Battle } from "../battle.ts";
import type { Strike } from "../graphs/strikes.ts";
import type { Area } from "./area.ts";
import { Zone } from "./zone.ts";

export const MOST_AREAS = 1000;

/** A battle's projectiles, zones and telegraphs. */
export class Areas {
  private readonly battle: Battle;
  private readonly live: Area[] = [];
  /** The zones that stop or slow projectiles. */
  screens: readonly Zone[] = [];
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
      area.over = true;
      this.battle.report("limit", area.origin?.id ?? area.kind, message);
      return;
    }
    this.battle.budget.chargeEvent();
    area.id = ++this.lastId;
    this.live.push(area);
    if (isScreen(area)) this.screens = [...this.screens, area];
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
      else this.drop(area, strikes);
    }
    budget.place = null;
    if (kept < live.length) live.length = kept;
  }

  /** Ends an area now. With `finishes`, its `onEnd` runs. */
  end(area: Area, finishes: boolean): void {
    if (area.over) return;
    const strikes: Strike[] = [];
    this.live.splice(this.live.indexOf(area), 1);
    if (finishes) area.finish(strikes, null);
    this.drop(area, strikes);
    for (const { steps, ctx } of strikes) this.battle.cascade.run(area.place, steps, ctx);
  }

  clear(): void {
    for (const area of this.live.splice(0)) this.drop(area, []);
  }

  private drop(area: Area, strikes: Strike[]): void {
    area.over = true;
    area.leave(strikes);
    if (isScreen(area)) this.screens = this.screens.filter((other) => other !== area);
    this.announce(area, "removed");
  }
}

function isScreen(area: Area): area is Zone {
  return area instanceof Zone && (area.meetsShots || area.rules.shotSpeed !== undefined);
}
