import { Areas } from "./areas/index.ts";
import { Budget } from "./budget.ts";

import type { Buff } from "./buffs/buff.ts";
import { expire, removeBuff } from "./buffs/lifecycle.ts";

import { runCommand, type Command, type CommandResult } from "./commands.ts";
import type { Hit } from "./damage/hit.ts";
import type { Answerer } from "./effects/answering.ts";
import type { LiveEffect } from "./effects/live-effect.ts";
import type { EffectType } from "./effects/type.ts";
import { Watchers } from "./effects/watch.ts";
import type { EncounterConfig } from "./encounters/config.ts";
import { checkOutcome, rollRewards, type Outcome, type Reward } from "./encounters/outcome.ts";

import { noteObjectives } from "./encounters/part.ts";
import { respawnSeats } from "./encounters/respawn.ts";
import { populate, type Seat } from "./encounters/seats.ts";
import { type LinkedSetup, type Setup, setupSchema } from "./encounters/setup-config.ts";
import { Cascade } from "./events/cascade.ts";
import { Listeners } from "./events/raise.ts";
import { moveAndAct, resolveHits } from "./graphs/index.ts";

import type { BattleProblem, Observer } from "./observer.ts";
import { linkBeside } from "./pack/extension.ts";
import type { Pack } from "./pack/pack.ts";
import type { System } from "./pack/registry.ts";
import { hashOf, type Snapshot } from "./snapshot/format.ts";
import { load } from "./snapshot/load.ts";
import { save } from "./snapshot/save.ts";
import { Space } from "./space/index.ts";
import type { Later } from "./steps/later.ts";
import { unknownName } from "./support/names.ts";
import { OrderedList } from "./support/ordered-list.ts";
import { Random } from "./support/random.ts";
import { Schedule } from "./support/schedule.ts";
import { think } from "./trees/index.ts";
import { settleDeath, type Death } from "./units/death.ts";
import { Form } from "./units/form.ts";
import { despawn } from "./units/roster.ts";
import { Unit } from "./units/unit.ts";

export interface BattleOptions {
  seed: number;
  /** Without one, the battle starts empty and never ends by itself. */
  encounter?: string;
  /** First values for the encounter's vars, and players with characters of their own. A mistake in it throws. */
  setup?: Setup;
  /** The same, for a caller that has linked it against the pack beforehand. */
  linked?: LinkedSetup;
  /** Keeps a trace of each hit, for `explainHit`. */
  explain?: boolean;
  /** These hear even the first units spawn. */
  observers?: readonly Observer[];
  /** Runs the line of a `console` command. */
  console?: (battle: Battle, line: string) => CommandResult;
}

export interface RestoreOptions extends Omit<BattleOptions, "seed" | "encounter" | "setup" | "linked"> {
  /** The pack is an edit of the snapshot's, so hp and mana follow the maximums that it gives. */
  changedPack?: boolean;
}

/** One fight. The same pack, seed and commands give the same battle on any machine. */
export class Battle {
  readonly pack: Pack;
  /** Its pack, with the items that its players have brought whole. */
  extended!: Pack;
  readonly seed: number;
  readonly encounter: EncounterConfig | null;
  /** The tick being run, or between ticks the last one. */
  tick = 0;
  outcome: Outcome | null = null;
  /** How it is to end, once what is happening now has finished. The first verdict stands. */
  verdict: { readonly winner: number | null } | null = null;
  /** The unit that its encounter's script acts as. */
  script: Unit | null = null;
  /** The vars of its encounter and its teams that have been set: see `battleVar`. */
  readonly vars = new Map<number, Map<string, number>>();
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

  readonly pulses = new Schedule<LiveEffect | Later>();
  readonly expiries = new Schedule<Buff>();
  /** Summons and corpses that leave, after the expiries of their tick. */
  readonly departures = new Schedule<Unit>();
  /** How many of the pulses are delayed steps. */
  stepsWaiting = 0;
  /** The effects that hold, for each type that has an `afterTick`. */
  readonly effectsByType = new Map<EffectType, OrderedList<Answerer>>();
  /** Those that hear events about anyone. */
  readonly listeners = new Listeners();
  readonly watchers: Watchers = new Watchers(this);
  readonly cascade: Cascade = new Cascade(this);
  readonly budget: Budget;
  readonly deaths: Death[] = [];
  /** What `defineState` has made, each with the digest that it had then. */
  readonly states = new Map<string, { readonly value: object; readonly fresh: string }>();

  systems: readonly System[] = [];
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
    this.budget = new Budget(this);
    this.explain = options.explain ?? false;
    this.runLine = options.console;
    this.observers = options.observers ?? [];
    this.random = new Random(options.seed, "battle");
    this.space = new Space(this, this.encounter?.arena ?? null);
    this.areas = new Areas(this);
    this.extend(pack);
    const { setup, linked = setup && linkBeside(pack, setupSchema, setup, options.encounter) } = options;
    if (this.encounter) populate(this, this.encounter, linked);
    this.budget.renew();
  }

  /** Goes on from a snapshot. Throws a SnapshotError if it does not fit this Fray or this pack. */
  static restore(pack: Pack, snapshot: Snapshot, options: RestoreOptions = {}): Battle {
    const { explain, console } = options;
    const battle = new Battle(pack, { seed: 0, explain, console });
    load(battle, snapshot, (effects) => battle.recreate(effects));
    for (const unit of battle.units) battle.unitsById.set(unit.id, unit);
    for (const unit of options.changedPack ? battle.units : []) {
      unit.stats.swapBases(unit.form.bases);
      unit.acts ||= unit.template.poses !== undefined;
      if (!unit.mind.tree) unit.mind.rouse();
    }
    battle.observers = options.observers ?? [];
    for (const name of snapshot.undeclared)
      battle.report("undeclared", name, "it was made afresh, without anything that its closure kept");
    return battle;
  }

  /** Runs one tick. Commands, the first phase, have been applied since the last. */
  step(): void {
    if (this.outcome) return;
    this.tick++;
    this.ticking = true;
    this.space.sides.forget();
    think(this);
    moveAndAct(this);
    this.watchers.poll();
    resolveHits(this);
    this.settle();
    this.fire(this.pulses, pulse);
    this.fire(this.expiries, expire);
    this.fire(this.departures, despawn);
    for (const [type, effects] of this.effectsByType) type.afterTick!(this, effects.items);
    for (const system of this.systems) system.afterTick(this);
    respawnSeats(this);
    noteObjectives(this);
    this.space.terrain.swing(this.tick, this.pack.settings.tickRate);
    this.ticking = false;
    this.settle();
    if (!this.outcome) checkOutcome(this);
    this.space.sides.forget();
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

    while (this.deaths.length > 0) settleDeath(this.deaths.shift()!);
    if (!this.ticking) this.watchers.poll();
    this.cascade.reset();
    this.settling = false;
    if (this.verdict && !this.ticking) this.end(this.verdict.winner, "victory");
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

  /** All of its state, as versioned plain JSON. It is taken between ticks and commands, and changes nothing. */
  snapshot(): Snapshot {
    if (this.ticking || this.settling || this.cascade.running)
      throw new Error("a battle cannot be saved in the middle of a tick or a command");
    return save(this);
  }

  /** The digest of its snapshot. */
  hash(): string {
    return hashOf(save(this));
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
    return (this.stranger ??= new Unit(this, 0, new Form(this.pack, this.pack.plainUnit), { team: 0 }));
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

  /** From now on it runs what this extension of its pack needs. */
  extend(pack: Pack): void {
    const lists = new Map(this.effectsByType);
    this.extended = pack;
    this.effectsByType.clear();
    for (const type of pack.registry.effects.values())
      if (type.afterTick && pack.features.has(type.type))
        this.effectsByType.set(type, lists.get(type) ?? new OrderedList());
    this.systems = [...pack.registry.systems.values()].filter((system) => system.needed?.(pack) ?? true);
  }

  enlist(unit: Unit): void {
    this.units = this.units.concat(unit);
    this.unitsById.set(unit.id, unit);
  }

  discharge(unit: Unit): void {
    const units = this.units.slice();
    units.splice(units.indexOf(unit), 1);
    this.units = units;
    this.unitsById.delete(unit.id);
  }

  /** Runs `create` again for each effect, giving it the ages that it took the first time. */
  private recreate(effects: readonly LiveEffect[]): void {
    const { lastAge } = this;
    for (const effect of effects) {
      this.lastAge = effect.age;
      effect.closure = effect.config.create!(effect.buff);
      if (effect.holds) effect.closure.attach();
    }
    this.lastAge = lastAge;
  }

  private fire<T>(schedule: Schedule<T>, due: (subject: T) => void): void {
    for (let timer = schedule.takeDue(this.tick); timer; timer = schedule.takeDue(this.tick)) {
      due(timer.subject);
      this.settle();
    }
  }
}

function pulse(subject: LiveEffect | Later): void {
  subject.fire();
}

function encounterOf({ encounters }: Pack, id: string | undefined): EncounterConfig | null {
  if (id === undefined) return null;
  const encounter = encounters.get(id);
  if (!encounter) throw new Error(unknownName("encounter", id, encounters.ids()));
  return encounter;
}
