import type { Battle } from "../battle.ts";
import { COST } from "../budget.ts";
import { applyBuff } from "../buffs/apply.ts";
import type { BuffConfig } from "../buffs/config.ts";
import { removeBuff } from "../buffs/lifecycle.ts";
import { addBaseHandlers } from "../damage/base-handlers.ts";
import { EVENTS } from "../events/built-in.ts";
import { GameEvent } from "../events/event.ts";
import { raise } from "../events/raise.ts";
import { discardGear } from "../gear/wear.ts";
import { LIMITS } from "../limits.ts";
import { grantResources } from "../resources/pools.ts";
import type { StatConfig } from "../stats/config.ts";
import { Timer } from "../support/schedule.ts";
import type { UnitConfig } from "./config.ts";
import { Form } from "./form.ts";
import { bodyOf } from "./relations.ts";
import { Unit, type UnitOptions } from "./unit.ts";

export interface SpawnOptions extends UnitOptions {
  /** The plain unit by default. */
  template?: UnitConfig;
  /** Bases in place of the template's. */
  stats?: Iterable<readonly [StatConfig, number]>;
}

/** Adds a unit with full hp and mana and its template's buffs. Gives null when the battle is at its limit. */
export function spawn(battle: Battle, options: SpawnOptions = {}): Unit | null {
  return admit(battle, options, () => {});
}

/** `prepare` comes before anyone hears of the unit, and before its buffs run any step. */
function admit(battle: Battle, options: SpawnOptions, prepare: (unit: Unit) => void): Unit | null {
  const { template = battle.pack.plainUnit } = options;
  if (battle.units.length >= LIMITS.units) clearCorpse(battle);
  if (battle.units.length >= LIMITS.units) {
    battle.report("limit", `units.${template.id}`, `a battle may have ${LIMITS.units} units`);
    return null;
  }
  const form = new Form(battle.pack, template);
  for (const [stat, value] of options.stats ?? []) form.bases[stat.index] = value;
  const unit = new Unit(battle, battle.nextUnitId(), form, options);
  battle.budget.chargeEvent();
  battle.budget.charge(battle.units.length * COST.copy);
  addBaseHandlers(unit);
  prepare(unit);
  battle.enlist(unit);
  battle.space.add(unit);
  unit.action.reset();
  unit.mind.reset();
  for (const observer of battle.observers) observer.spawned?.(unit);
  endow(unit);
  return unit;
}

/** Makes room for a unit. The corpses that go first are those that nothing is waiting to revive. */
function clearCorpse({ units }: Battle): void {
  const corpses = units.filter((unit) => !unit.alive && !unit.dying && !unit.seat);
  const corpse = corpses.find((unit) => unit.summoned && unit.buffs.length === 0) ?? corpses[0];
  if (corpse) despawn(corpse);
}

/** Gives a unit with full hp and mana what it is born with. */
export function endow(unit: Unit): void {
  const { mana } = unit;
  grantResources(unit);
  applyTemplateBuffs(unit);
  // Its buffs may have raised the maximum, or chosen how much it starts with.
  if (unit.mana === mana) unit.setMana(Infinity);
}

export function applyTemplateBuffs(unit: Unit): void {
  const buffs = [...unit.template.buffs, ...((unit.seat && unit.battle.encounter?.everySeat.buffs) || [])];
  for (const { buff } of unit.seat?.character?.buffs ?? []) if (!buffs.includes(buff)) buffs.push(buff);
  // One that outlasted a death is not stacked up again.
  const missing = buffs.filter(
    (config) => !unit.instancesOf(config).some((buff) => buff.origin?.kind === "unit"),
  );
  const youngest = unit.battle.units.at(-1)?.id ?? 0;
  for (const config of missing) applyInnate(unit, config);
  const { units } = unit.battle;
  const brought = units.slice(units.findLastIndex((other) => other.id <= youngest) + 1);
  if (brought.length > 0) unit.litter = [...unit.litter.filter(({ gone }) => !gone), ...brought];
}

export function applyInnate(unit: Unit, config: BuffConfig): void {
  const { level, stacks } = unit.seat?.character?.buffs.find(({ buff }) => buff === config) ?? {};
  const origin = { kind: "unit", id: unit.template.id, skill: null } as const;
  applyBuff(unit, config, { source: unit, origin, level, stacks });
}

export interface SummonOptions extends SpawnOptions {
  /** In ticks. */
  lifetime?: number;
  /** It follows the summoner's side, who gets its kills. By default it does, unless it has a `team` of its own. */
  owned?: boolean;
  /** Runs before it appears and before its buffs do. */
  prepare?(unit: Unit): void;
}

/** Spawns a unit on the summoner's team, and where it stands unless told otherwise. */
export function summon(summoner: Unit, options: SummonOptions): Unit | null {
  const { battle, team, body } = summoner;
  const unit = admit(battle, { x: body.x, y: body.y, ...options, team: options.team ?? team }, (fresh) => {
    fresh.summoned = true;
    options.prepare?.(fresh);
    if ((options.owned ?? options.team === undefined) && bodyOf(summoner)) {
      const master = (fresh.summoner = summoner.summoner ?? summoner);
      fresh.team = master.team;
      fresh.homeTeam = master.homeTeam;
    }
    if (options.lifetime !== undefined) fresh.departure = departAt(fresh, battle.tick + options.lifetime);
  });
  if (unit) raise(EVENTS.summoned, new GameEvent(bodyOf(summoner), unit));
  return unit;
}

function departAt(unit: Unit, tick: number): Timer<Unit> {
  const timer = new Timer(unit.id, unit);
  unit.battle.departures.set(timer, tick);
  return timer;
}

/** Takes a unit out of the battle without a death. It keeps its last stats for the buffs that it gave. */
export function despawn(unit: Unit): void {
  if (unit.gone || !bodyOf(unit)) return;
  const { battle } = unit;
  unit.stats.freeze();
  unit.alive = false;
  for (const buff of unit.buffs.slice()) removeBuff(buff, "despawned");
  discardGear(unit);
  unit.mind.reset();
  unit.threat.leave();
  for (const timer of [unit.departure, unit.burial]) if (timer) battle.departures.cancel(timer);
  unit.gone = true;
  battle.space.remove(unit);
  battle.discharge(unit);
  for (const observer of battle.observers) observer.despawned?.(unit);
  battle.watchers.wake(unit.watchers.items);
  for (const buff of unit.bound) removeBuff(buff, "sourceGone");
}

/** Clears away a dead summon after a while, unless it has been revived by then. */
export function clearCorpseLater(unit: Unit): void {
  const { battle } = unit;
  // A buff that it keeps may revive it on expiring.
  const expiries = unit.buffs.map(({ endsAt }) => endsAt).filter(Number.isFinite);
  const at = Math.max(battle.tick + battle.pack.settings.corpseTime, ...expiries);
  if (unit.burial) battle.departures.cancel(unit.burial);
  unit.burial = departAt(unit, at);
}
