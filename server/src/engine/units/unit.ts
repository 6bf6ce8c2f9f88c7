import type { Act } from "../../../../shared/codes.ts";
import { roundHalfUp } from "../../../../shared/formula/index.ts";
import { createBody, type Body } from "../../../../shared/motion/index.ts";
import type { Battle } from "../battle.ts";
import type { Buff } from "../buffs/buff.ts";
import type { BuffConfig } from "../buffs/config.ts";
import { Diminishing } from "../buffs/diminishing.ts";

import type { Disc } from "../crowd/disc.ts";
import type { Handler } from "../damage/hit.ts";
import { actBit, Answering } from "../effects/answering.ts";
import type { LiveEffect } from "../effects/live-effect.ts";
import type { Watcher } from "../effects/watch.ts";
import type { Seat } from "../encounters/seats.ts";
import type { GameEvent } from "../events/event.ts";
import { Listeners } from "../events/raise.ts";
import type { Worn } from "../gear/wear.ts";
import { ActionState } from "../graphs/index.ts";
import { Change } from "../observer.ts";
import type { ResourceConfig } from "../resources/config.ts";
import { withGrants } from "../skills/bar.ts";
import type { SkillConfig } from "../skills/config.ts";
import { Cooldowns } from "../skills/cooldowns.ts";
import type { Trail } from "../space/trail.ts";
import { STAT } from "../stats/built-in.ts";
import type { StatConfig } from "../stats/config.ts";
import { StatSheet } from "../stats/sheet.ts";
import { Dice } from "../support/dice.ts";
import { OrderedList } from "../support/ordered-list.ts";
import type { Timer } from "../support/schedule.ts";
import { Mind } from "../trees/index.ts";
import type { UnitConfig } from "./config.ts";
import type { Revival } from "./death.ts";
import type { Form } from "./form.ts";
import { canAim } from "./relations.ts";
import { ThreatTable } from "./threat.ts";

export interface UnitOptions {
  name?: string;
  team?: number;
  x?: number;
  y?: number;
}

/** Changes that no watched formula is promised to hear of, and that come too often to wake them for. */
const UNWATCHED = Change.body | Change.clip | Change.pose | Change.cooldowns;

const NO_BUFFS: readonly Buff[] = [];

/** The running state of one fighter. The verbs that change it live beside the rules that they follow. */
export class Unit {
  // Every tick reads these of every unit, so they sit together, in as few cache lines as can be.
  readonly battle: Battle;
  /** Counts up from 1 in each battle, so lower is older. */
  readonly id: number;
  team: number;
  template: UnitConfig;
  seat: Seat | null = null;
  alive = true;
  /** It has left the battle. */
  gone = false;
  /** The tick of its tree's next decision. */
  thinkAt = 0;
  /** It has, or has had, a graph or poses, which every tick must look at. */
  acts = false;
  /** Nothing moves or steers it, so ticks pass over it. Any change ends that. */
  still = false;
  /** These three follow from `answering`: a bit for each act that is blocked, its phase, and whether anything hides it. */
  blocked = 0;
  /** Empty in the common one. */
  phase = "";
  veiled = false;
  hp: number;
  readonly body: Body;
  /** Kept by the battle's `Space`, for as long as the unit is in it. */
  trail: Trail | null = null;
  disc: Disc | null = null;
  readonly action: ActionState;
  readonly mind: Mind;
  /** The newest of the effects that compel it. */
  compulsion: LiveEffect | null = null;
  /** What it is when nothing transforms it. */
  ownForm: Form;
  readonly answering = new Answering();
  readonly stats: StatSheet;
  /** Oldest first. */
  readonly buffs: Buff[] = [];

  gridKey = -1;
  gridIndex = 0;
  name: string;
  /** Its team when nothing compels it or its summoner. */
  homeTeam: number;
  /** The unit that summoned it and gets its kills. */
  summoner: Unit | null = null;
  /** It was summoned, so its corpse does not stay. */
  summoned = false;
  /** The summons that its template's buffs brought with it. */
  litter: Unit[] = [];
  /** Goes up when it dies or resets, which ends what was bound to its life. */
  life = 0;
  /** Despawns it when its time as a summon is up. */
  departure: Timer<Unit> | null = null;
  /** Despawns its corpse. */
  burial: Timer<Unit> | null = null;

  /** All that `setHp` has added and taken, which leaves out what hp does to follow `maxHp`. */
  hpMoved = 0;
  /** The stat, as the whole number that hp can reach. */
  maxHp: number;
  /** What rounding left out when hp last followed `maxHp`, so that a change that comes and goes costs nothing. */
  private hpRest = 0;
  mana: number;
  resources: Map<ResourceConfig, number> | null = null;
  /** Its death has yet to be settled. */
  dying = false;
  /** Set if it was revived before its last death was settled. */
  revival: Revival | null = null;
  kills = 0;
  /** The killing hit and the death being settled, which its triggers still hear. */
  lastEvents: GameEvent[] = [];

  /** Buffs, on anyone, that end with it. */
  readonly bound = new Set<Buff>();
  worn: Worn | null = null;
  readonly cooldowns: Cooldowns = new Cooldowns(this);
  readonly diminishing: Diminishing = new Diminishing(this);
  readonly critDice: Dice;
  readonly threat: ThreatTable = new ThreatTable(this);

  /** What mechanics keep on it: see `defineSlot`. */
  slots: Map<string, unknown> | null = null;

  // Indexes of the effects that hold on it.
  readonly outgoing = new OrderedList<Handler>();
  readonly incoming = new OrderedList<Handler>();
  readonly outgoingHeals = new OrderedList<Handler>();
  readonly incomingHeals = new OrderedList<Handler>();

  readonly listeners = new Listeners();
  readonly watchers = new OrderedList<Watcher>();
  /** Its effects' `while`s that read something whose changes nobody announces. */
  readonly polledGuards = new OrderedList<Watcher>();

  /** How many calls of `holdPools` are open. */
  private holds = 0;
  private changedWhileHeld = false;
  private readonly instances = new Map<BuffConfig, readonly Buff[]>();

  constructor(battle: Battle, id: number, form: Form, options: UnitOptions) {
    const { template, bases } = form;
    this.battle = battle;
    this.id = id;
    this.name = options.name ?? template.name;
    this.team = this.homeTeam = options.team ?? 1;
    this.template = template;
    this.body = createBody(options.x ?? 0, options.y ?? 0);
    this.ownForm = form;
    this.stats = new StatSheet(battle.pack.stats.list, bases, (index) => this.statChanged(index));
    this.hp = this.maxHp = this.wholeMaxHp();
    this.mana = this.maxMana;
    this.critDice = new Dice(battle.stream("crit"), battle.pack.settings.smoothCrit);
    this.action = new ActionState(this);
    this.mind = new Mind(this);
  }

  get maxMana(): number {
    return this.stats.value(STAT.maxMana);
  }

  /** Its bar: its template's skills or its character's, as the effects that grant others have changed them. */
  get skills(): readonly SkillConfig[] {
    const grants = this.answering.of("grants");
    const character = this.seat?.character;
    const own = (character?.template === this.template && character.skills) || this.template.skills;
    return grants.length === 0 ? own : withGrants(own, grants);
  }

  /** Its newest transformation, or else its own. */
  get form(): Form {
    const effect = this.answering.newest("form");
    return effect ? effect.hooks.form!(effect) : this.ownForm;
  }

  get shield(): number {
    let sum = 0;
    for (const { effect } of this.answering.of("shield")) sum += effect.hooks.shield!(effect);
    return sum;
  }

  get hidden(): boolean {
    return this.phase !== "" || this.veiled;
  }

  /** The newest of its taunters that it can aim at. */
  get taunter(): Unit | null {
    const taunts = this.answering.of("taunter");
    for (let i = taunts.length - 1; i >= 0; i--) {
      const { effect } = taunts[i]!;
      const taunter = effect.hooks.taunter!(effect);
      if (taunter && canAim(this, taunter, "enemies")) return taunter;
    }
    return null;
  }

  stat(stat: StatConfig | number): number {
    return this.stats.value(typeof stat === "number" ? stat : stat.index);
  }

  can(act: Act | "none"): boolean {
    return this.alive && (this.blocked === 0 || act === "none" || (this.blocked & actBit(act)) === 0);
  }

  /** Oldest first. */
  instancesOf(config: BuffConfig): readonly Buff[] {
    return this.instances.get(config) ?? NO_BUFFS;
  }

  carry(buff: Buff): void {
    this.buffs.push(buff);
    this.index(buff);
  }

  /** Lists a buff that it has under its config. */
  index(buff: Buff): void {
    this.instances.set(buff.config, [...this.instancesOf(buff.config), buff]);
  }

  drop(buff: Buff): void {
    this.buffs.splice(this.buffs.indexOf(buff), 1);
    this.instances.set(
      buff.config,
      this.instancesOf(buff.config).filter((other) => other !== buff),
    );
  }

  /** Sets a living unit's hp, from 1 to its maximum. */
  setHp(hp: number): void {
    if (Number.isNaN(hp)) return;
    this.hpRest = 0;
    this.addHp(hp - this.hp);
  }

  /** Changes a living unit's hp, within the same bounds. */
  addHp(amount: number): void {
    const whole = Math.max(1, Math.min(this.maxHp, roundHalfUp(this.hp + amount)));
    if (!this.alive || whole === this.hp || Number.isNaN(whole)) return;
    if (whole === this.maxHp) this.hpRest = 0;
    this.hpMoved += whole - this.hp;
    this.hp = whole;
    this.changed(Change.hp);
  }

  setMana(mana: number): void {
    const clamped = Math.max(0, Math.min(this.maxMana, mana));
    if (clamped === this.mana || Number.isNaN(clamped)) return;
    this.mana = clamped;
    this.changed(Change.mana);
  }

  /** Until `releasePools`, hp and mana do not follow their maximums and no formula looks: what comes is one change. */
  holdPools(): void {
    this.holds++;
  }

  releasePools(): void {
    if (this.holds === 1) this.fitPools();
    if (--this.holds > 0 || !this.changedWhileHeld) return;
    this.changedWhileHeld = false;
    this.battle.watchers.wake(this.watchers.items);
  }

  /** Announces a change: `what` holds bits of `Change`. */
  changed(what: number): void {
    if (this.gone) return;
    const { battle } = this;
    this.still = false;
    if (this.id !== 0) for (const observer of battle.observers) observer.unitChanged?.(this, what);
    if ((what & ~UNWATCHED) === 0) return;
    if (this.holds > 0) this.changedWhileHeld = true;
    else battle.watchers.wake(this.watchers.items);
  }

  private wholeMaxHp(): number {
    return Math.floor(this.stats.value(STAT.maxHp) + 1e-6);
  }

  private statChanged(index: number): void {
    if (this.holds === 0 && (index === STAT.maxHp || index === STAT.maxMana)) this.fitPools();
    this.changed(Change.stats);
  }

  private fitPools(): void {
    const maxHp = this.wholeMaxHp();
    if (maxHp !== this.maxHp) {
      if (this.alive) {
        const exact = ((this.hp + this.hpRest) / this.maxHp) * maxHp;
        this.hp = Math.max(1, Math.min(maxHp, roundHalfUp(exact)));
        this.hpRest = exact - this.hp;
      }
      this.maxHp = maxHp;
      this.changed(Change.stats | Change.hp);
    }
    this.setMana(this.mana);
  }
}
