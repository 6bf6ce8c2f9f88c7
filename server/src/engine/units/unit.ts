import type { Act } from "../../../../shared/codes.ts";
import { roundHalfUp } from "../../../../shared/formula/index.ts";
import { createBody, type Body } from "../../../../shared/motion/index.ts";
import type { Battle } from "../battle.ts";
import type { Buff } from "../buffs/buff.ts";
import type { BuffConfig } from "../buffs/config.ts";
import { Diminishing } from "../buffs/diminishing.ts";
import type { Watcher } from "../buffs/watch.ts";
import type { Handler } from "../damage/hit.ts";
import type { Seat } from "../encounters/seats.ts";
import type { GameEvent } from "../events/event.ts";
import { Listeners } from "../events/raise.ts";
import type { Worn } from "../gear/wear.ts";
import { ActionState } from "../graphs/index.ts";
import { Change } from "../observer.ts";
import type { SkillConfig } from "../skills/config.ts";
import { Cooldowns } from "../skills/cooldowns.ts";
import type { Whereabouts } from "../space/space.ts";
import { STAT } from "../stats/built-in.ts";
import type { StatConfig } from "../stats/config.ts";
import { StatSheet } from "../stats/sheet.ts";
import { Dice } from "../support/dice.ts";
import { OrderedList, type Ordered } from "../support/ordered-list.ts";
import type { Timer } from "../support/schedule.ts";
import { Mind, type TreeConfig } from "../trees/index.ts";
import type { UnitConfig } from "./config.ts";
import type { Revival } from "./death.ts";
import { canAim } from "./relations.ts";
import { ThreatTable } from "./threat.ts";

export interface Shield extends Ordered {
  readonly buff: Buff;
  /** The hp that it can still absorb. */
  left: number;
}

export interface Compulsion extends Ordered {
  readonly tree: TreeConfig;
  readonly source: Unit | null;
  /** The team that the unit fights for meanwhile, if not its own. */
  readonly team: number | null;
}

/** A template with the base stats that the unit has in it. */
export interface Form extends Ordered {
  readonly template: UnitConfig;
  readonly bases: number[];
}

export interface UnitOptions {
  name?: string;
  team?: number;
  x?: number;
  y?: number;
}

/** Changes that no watched formula is promised to hear of, and that come too often to wake them for. */
const UNWATCHED = Change.body | Change.clip | Change.pose | Change.cooldowns;

const NO_BUFFS: readonly Buff[] = [];

export function baseStatsOf(battle: Battle, template: UnitConfig): number[] {
  const bases = battle.pack.stats.list.map((stat) => stat.default);
  for (const [stat, value] of template.stats) bases[stat.index] = value;
  return bases;
}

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
  hp: number;
  readonly body: Body;
  /** Kept by the battle's `Space`, for as long as the unit is in it. */
  whereabouts: Whereabouts | null = null;
  readonly action: ActionState;
  readonly mind: Mind;
  /** The newest of `compulsions`. */
  compulsion: Compulsion | null = null;
  /** How many effects block each act. */
  readonly blocks: Record<Act, number> = { move: 0, attack: 0, cast: 0 };
  readonly stats: StatSheet;
  /** Oldest first. */
  readonly buffs: Buff[] = [];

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
  departure: Timer | null = null;
  /** Despawns its corpse. */
  burial: Timer | null = null;

  /** All that `setHp` has added and taken, which leaves out what hp does to follow `maxHp`. */
  hpMoved = 0;
  /** The stat, as the whole number that hp can reach. */
  maxHp: number;
  /** What rounding left out when hp last followed `maxHp`, so that a change that comes and goes costs nothing. */
  private hpRest = 0;
  mana: number;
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

  // What effects have put on it.
  readonly outgoing = new OrderedList<Handler>();
  readonly incoming = new OrderedList<Handler>();
  readonly outgoingHeals = new OrderedList<Handler>();
  readonly incomingHeals = new OrderedList<Handler>();
  /** Each may send a skill that is aimed at the unit elsewhere, or with null nowhere. */
  readonly deflectors = new OrderedList<Ordered & { deflect(event: GameEvent): Unit | null }>();
  readonly listeners = new Listeners();
  readonly watchers = new OrderedList<Watcher>();
  readonly shields = new OrderedList<Shield>();
  readonly buffImmunities = new OrderedList<Ordered & { readonly tags: readonly string[] }>();
  readonly taunts = new OrderedList<Ordered & { readonly buff: Buff; life: number | undefined }>();
  readonly veils = new OrderedList<Ordered & { revealWithin(): number }>();
  readonly compulsions = new OrderedList<Compulsion>();
  /** Its own form, then each transformation. The newest counts. */
  readonly forms = new OrderedList<Form>();
  /** How many effects make it immune to displacement. */
  immovable = 0;

  /** How many calls of `holdPools` are open. */
  private holds = 0;
  private changedWhileHeld = false;
  private readonly instances = new Map<BuffConfig, readonly Buff[]>();

  constructor(battle: Battle, id: number, template: UnitConfig, bases: number[], options: UnitOptions) {
    this.battle = battle;
    this.id = id;
    this.name = options.name ?? template.name;
    this.team = this.homeTeam = options.team ?? 1;
    this.template = template;
    this.body = createBody(options.x ?? 0, options.y ?? 0);
    this.forms.add({ order: 0, age: 0, template, bases });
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

  get skills(): readonly SkillConfig[] {
    return this.template.skills;
  }

  get shield(): number {
    const { items } = this.shields;
    return items.length === 0 ? 0 : items.reduce((sum, shield) => sum + shield.left, 0);
  }

  get hidden(): boolean {
    return this.veils.items.length > 0;
  }

  /** How near an enemy must be to see it. */
  get revealWithin(): number {
    return this.veils.items.reduce((least, veil) => Math.min(least, veil.revealWithin()), Infinity);
  }

  /** The source of the newest taunt, of those whose source it can aim at and has not died since. */
  get taunter(): Unit | null {
    const { items } = this.taunts;
    if (items.length === 0) return null;
    const binding = items.findLast(
      ({ buff: { source }, life }) => !!source && source.life === life && canAim(this, source, "enemies"),
    );
    return binding?.buff.source ?? null;
  }

  stat(stat: StatConfig | number): number {
    return this.stats.value(typeof stat === "number" ? stat : stat.index);
  }

  can(act: Act | "none"): boolean {
    return this.alive && (act === "none" || this.blocks[act] === 0);
  }

  /** Oldest first. */
  instancesOf(config: BuffConfig): readonly Buff[] {
    return this.instances.get(config) ?? NO_BUFFS;
  }

  carry(buff: Buff): void {
    this.buffs.push(buff);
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
    for (const observer of battle.observers) observer.unitChanged?.(this, what);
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
