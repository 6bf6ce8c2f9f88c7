import { Areas } from "./areas/index.ts";
import { Budget } from "./budget.ts";
import { Auras } from "./buffs/auras.ts";
import { removeBuff } from "./buffs/lifecycle.ts";
import { Watchers } from "./buffs/watch.ts";
import { runCommand, type Command, type CommandResult } from "./commands.ts";
import type { Hit } from "./damage/hit.ts";
import type { EncounterConfig } from "./encounters/config.ts";
import { checkOutcome, rollRewards, type Outcome, type Reward } from "./encounters/outcome.ts";
import { populate, type Seat } from "./encounters/seats.ts";
import { Cascade } from "./events/cascade.ts";
import { Listeners } from "./events/raise.ts";
import { moveAndAct, resolveHits } from "./graphs/index.ts";
import { hashBattle } from "./hash.ts";
import type { BattleProblem, Observer } from "./observer.ts";
import type { Pack } from "./pack/pack.ts";
import { Space } from "./space/index.ts";
import { unknownName } from "./support/names.ts";
import { Random } from "./support/random.ts";
import { Schedule } from "./support/schedule.ts";
import { think } from "./trees/index.ts";
import { settleDeath, type Death } from "./units/death.ts";
import { baseStatsOf, Unit } from "./units/unit.ts";

export interface BattleOptions {
  seed: number;
  /** Without one, the battle starts empty and never ends by itself. */
  encounter?: string;
  /** Keeps a trace of each hit, for `explainHit`. */
  explain?: boolean;
  /** These hear even the first units spawn. */
  observers?: readonly Observer[];
  /** Runs the line of a `console` command. */
  console?: (battle: Battle, line: string) => CommandResult;
}

/** One fight. The same pack, seed and commands give the same battle on any machine. */
export class Battle {
  readonly pack: Pack;
  readonly seed: number;
  readonly encounter: EncounterConfig | null;
  /** The tick being run, or between ticks the last one. */
  tick = 0;
  outcome: Outcome | null = null;
  /** Oldest first, corpses included. Replaced, never changed, so it is safe to loop over. */
  units: readonly Unit[] = [];
  readonly seats: Seat[] = [];
  /** For plug-ins that need no stream of their own. */
  readonly random: Random;
  readonly space: Space;
  readonly areas: Areas;
  explain: boolean;
  /** The last hit or heal that was traced. */
  lastHit: Hit | null = null;
  readonly runLine: BattleOptions["console"];
  observers: readonly Observer[];

  readonly pulses = new Schedule();
  readonly expiries = new Schedule();
  /** Summons and corpses that leave, after the expiries of their tick. */
  readonly departures = new Schedule();
  /** How many of the pulses are delayed steps. */
  delays = 0;
  readonly auras: Auras = new Auras(this);
  /** Those that hear events about anyone. */
  readonly listeners = new Listeners();
  readonly watchers: Watchers = new Watchers(this);
  readonly cascade: Cascade = new Cascade(this);
  readonly budget: Budget = new Budget(this);
  readonly deaths: Death[] = [];
  readonly states = new Map<string, object>();

  private readonly streams = new Map<string, Random>();
  private readonly unitsById = new Map<number, Unit>();
  private readonly reported = new Set<string>();
  private stranger: Unit | null = null;
  private lastAge = 0;
  private lastUnitId = 0;
  private lastBuffId = 0;
  private ticking = false;
  private settling = false;

  constructor(pack: Pack, options: BattleOptions) {
    this.pack = pack;
    this.seed = options.seed;
    this.encounter = encounterOf(pack, options.encounter);
    this.explain = options.explain ?? false;
    this.runLine = options.console;
    this.observers = options.observers ?? [];
    this.random = new Random(options.seed, "battle");
    this.space = new Space(this, this.encounter?.arena ?? null);
    this.areas = new Areas(this);
    if (this.encounter) populate(this, this.encounter);
    this.budget.renew();
  }

  /** Runs one tick. Commands, the first phase, have been applied since the last. */
  step(): void {
    if (this.outcome) return;
    this.tick++;
    this.ticking = true;
    think(this);
    moveAndAct(this);
    this.watchers.poll();
    resolveHits(this);
    this.settle();
    this.fire(this.pulses);
    this.fire(this.expiries);
    this.fire(this.departures);
    this.auras.update();
    this.ticking = false;
    this.settle();
    if (!this.outcome) checkOutcome(this);
    this.budget.renew();
  }

  /** Takes effect at once, with everything that it causes. */
  apply(command: Command): CommandResult {
    const result = runCommand(this, command);
    if (command.type !== "input") this.settle();
    return result;
  }

  /** Closes an outermost cause: settles its deaths, in order. Inside a cascade it does nothing. */
  settle(): void {
    if (this.settling || this.cascade.running) return;
    this.settling = true;
    const fewer = this.deaths.length > 0;
    while (this.deaths.length > 0) settleDeath(this.deaths.shift()!);
    if (fewer || !this.ticking) this.watchers.poll();
    this.cascade.reset();
    this.settling = false;
  }

  /** Ends the battle: every buff goes, and no step runs. */
  end(winner: number | null = null, reason: Outcome["reason"] = "ended", cause?: string): void {
    if (this.outcome) return;
    this.outcome = { winner, reason, tick: this.tick, ...(cause !== undefined && { cause }) };
    for (const unit of this.units) for (const buff of unit.buffs.slice()) removeBuff(buff, "battleEnd");
    this.areas.clear();
    for (const observer of this.observers) observer.ended?.(this.outcome);
  }

  /** What each player gets, rolled from the seed. Empty until the battle has ended. */
  rewards(): Reward[] {
    return rollRewards(this);
  }

  hash(): string {
    return hashBattle(this);
  }

  /** Adds an observer, and gives the function that takes it off. */
  watch(observer: Observer): () => void {
    this.observers = [...this.observers, observer];
    return () => {
      this.observers = this.observers.filter((other) => other !== observer);
    };
  }

  /** The random numbers of one kind of roll, so that a new roll leaves the others alone. */
  stream(kind: string): Random {
    let stream = this.streams.get(kind);
    if (!stream) this.streams.set(kind, (stream = new Random(this.seed, `roll ${kind}`)));
    return stream;
  }

  unit(id: number): Unit | undefined {
    return this.unitsById.get(id);
  }

  named(name: string): Unit | undefined {
    return this.units.find((unit) => unit.name === name);
  }

  seatOf(player: string): Seat | undefined {
    return this.seats.find((seat) => seat.player === player);
  }

  /** A plain unit outside the battle, whose stats stand in for a missing attacker's. */
  get nobody(): Unit {
    const { plainUnit } = this.pack;
    return (this.stranger ??= new Unit(this, 0, plainUnit, baseStatsOf(this, plainUnit), { team: 0 }));
  }

  /** Tells observers of a problem: every cut cascade or tick, and anything else once for each place. */
  report(kind: BattleProblem["kind"], place: string, message: string): void {
    if (kind !== "cascade" && kind !== "budget" && this.reported.has(place)) return;
    this.reported.add(place);
    for (const observer of this.observers) observer.problem?.({ kind, place, message });
  }

  /** A number above every earlier one, by which handlers, listeners and timers are ordered. */
  nextAge(): number {
    return ++this.lastAge;
  }

  nextUnitId(): number {
    return ++this.lastUnitId;
  }

  nextBuffId(): number {
    return ++this.lastBuffId;
  }

  enlist(unit: Unit): void {
    this.units = [...this.units, unit];
    this.unitsById.set(unit.id, unit);
  }

  discharge(unit: Unit): void {
    this.units = this.units.filter((other) => other !== unit);
    this.unitsById.delete(unit.id);
  }

  private fire(schedule: Schedule): void {
    for (let timer = schedule.takeDue(this.tick); timer; timer = schedule.takeDue(this.tick)) {
      timer.fire();
      this.settle();
    }
  }
}

function encounterOf({ encounters }: Pack, id: string | undefined): EncounterConfig | null {
  if (id === undefined) return null;
  const encounter = encounters.get(id);
  if (!encounter) throw new Error(unknownName("encounter", id, encounters.ids()));
  return encounter;
}
