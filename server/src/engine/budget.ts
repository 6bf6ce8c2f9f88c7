import type { Battle } from "./battle.ts";
import { LIMITS } from "./limits.ts";

/** What things cost, in looks at one unit. The weights follow measured time, roughly. */
export const COST = {
  copy: 1 / 8,
  look: 1,
  listener: 2,
  reach: 3,
  watcher: 8,
  step: 10,
  strike: 20,
  event: 40,
} as const;

/** Work between notes of who is doing it. */
const SAMPLE = 1000;
/** Seconds within budget after which a battle's overruns are forgotten. */
const CALM = 10;

/**
 * What one tick may do, with the commands before it. It is counted and never timed, so that a replay cuts
 * the same things. A tick that runs out leaves the rest undone; a battle that keeps doing so is ended.
 */
export class Budget {
  /** The place in the pack whose work this is. Null while no rule runs, so that looking on is free. */
  place: string | null = null;
  /** This tick has run out. */
  spent = false;
  private work = 0;
  private events = 0;
  private routeSteps = 0;
  private overruns = 0;
  private lastOverrun = 0;
  /** Samples of work by definition, such as `buffs.thorns`, over the last second or two. */
  private readonly samples = new Map<string, number>();
  private unsampled = 0;
  /** Only the units that an encounter lists count, so that a runaway cannot summon itself a larger budget. */
  private readonly scale: number;
  private readonly battle: Battle;

  constructor(battle: Battle) {
    const { seats = [], spawns = [] } = battle.encounter ?? {};
    this.battle = battle;
    this.scale = Math.max(1, (seats.length + spawns.length) / LIMITS.tickUnits);
  }

  /** The definition that has lately done the most work, such as `buffs.thorns`; null if none did much. */
  get heaviest(): string | null {
    let heaviest: string | null = null;
    let most = 0;
    for (const [definition, samples] of this.samples)
      if (samples > most) [heaviest, most] = [definition, samples];
    return heaviest;
  }

  /** A search for a way that finds none left can wait, so that is no overrun. */
  get routeStepsLeft(): number {
    return LIMITS.tickRouteSteps - this.routeSteps;
  }

  charge(work: number): void {
    if (this.place === null) return;
    if ((this.unsampled += work) >= SAMPLE) this.sample(this.place);
    if ((this.work += work) > LIMITS.tickWork * this.scale) this.runOut("did too much work");
  }

  /** Counts something that clients and logs are told of: a hit, a cast, a change to a buff or an area. */
  chargeEvent(): void {
    this.charge(COST.event);
    if (this.place !== null && ++this.events > LIMITS.tickEvents * this.scale)
      this.runOut(`raised more than ${Math.floor(LIMITS.tickEvents * this.scale)} events`);
  }

  chargeRoute(steps: number): void {
    this.routeSteps += steps;
    if (this.place !== null && (this.unsampled += steps * COST.strike) >= SAMPLE) this.sample(this.place);
  }

  /** Closes the account and opens the next, ending the battle if it has run out too often. */
  renew(): void {
    const { battle } = this;
    this.place = null;
    this.work = this.events = this.routeSteps = 0;
    if (this.spent && this.overruns >= LIMITS.overruns)
      battle.end(null, "runaway", `${this.heaviest} ran ${LIMITS.overruns} ticks out of their budget`);
    this.spent = false;
    if (this.samples.size > 0 && battle.tick % battle.pack.settings.tickRate === 0) this.fade();
  }

  private sample(place: string): void {
    const end = place.indexOf(".", place.indexOf(".") + 1);
    const definition = end < 0 ? place : place.slice(0, end);
    this.samples.set(definition, (this.samples.get(definition) ?? 0) + Math.floor(this.unsampled / SAMPLE));
    this.unsampled %= SAMPLE;
  }

  private fade(): void {
    for (const [definition, samples] of this.samples) {
      if (samples > 1) this.samples.set(definition, samples >> 1);
      else this.samples.delete(definition);
    }
  }

  private runOut(how: string): void {
    if (this.spent) return;
    const { battle } = this;
    const calm = battle.tick - this.lastOverrun > CALM * battle.pack.settings.tickRate;
    this.spent = true;
    this.overruns = calm ? 1 : this.overruns + 1;
    this.lastOverrun = battle.tick;
    battle.report("budget", this.heaviest!, `one tick ${how}, and the rest of it was cut`);
  }
}
