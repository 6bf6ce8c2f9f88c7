// The engine, and the API that mechanics are written against: Fray's own and a plug-in's alike.

export { z } from "zod";
export * from "../../../shared/codes.ts";
export { FormulaError, roundDown, roundHalfUp } from "../../../shared/formula/index.ts";
export * from "../../../shared/motion/index.ts";

// Packs
export { compilePack, compilePackInSlices, type CompiledPack } from "./pack/compile.ts";
export { displayFields, displayOf, type Display, type Fields, type Linked } from "./pack/custom-field.ts";
export { field } from "./pack/field.ts";
export type { Linker, Path, Problem, ProblemCode } from "./pack/linker.ts";
export type { Pack, PackData, Sections } from "./pack/pack.ts";
export { definePlugin, type Plugin, type Registry, type System, yieldingly } from "./pack/registry.ts";
export type { ScenarioConfig } from "./pack/scenarios.ts";
export { defineSection, type Config, type Section, type Table } from "./pack/section.ts";
export { settingsSchema, type Settings } from "./pack/settings.ts";
export { declareWord, expectWord, requireWord, type WordKind } from "./pack/words.ts";
export { COST } from "./budget.ts";
export { LIMITS, RULES_VERSION } from "./limits.ts";
export { nearest, unknownName } from "./support/names.ts";

// Defining mechanics
export type { Answerer } from "./effects/answering.ts";
export { type Charged, endIfSpent, fullCharges, recharge, spendOn } from "./effects/charges.ts";
export { type Effect, listed } from "./effects/closure.ts";
export type { Answers, Hooks, Pipeline } from "./effects/hooks.ts";
export type { LiveEffect } from "./effects/live-effect.ts";
export { defineEffect, effectFields, effectSchema, type EffectType } from "./effects/type.ts";
export { Context, type Fractions, type Origin, type Point } from "./context.ts";
export { defineEvent, GameEvent, type EventType } from "./events/event.ts";
export { EVENT_MEMBERS } from "./formulas/event-members.ts";
export { wholeTicks, type Formula } from "./formulas/fields.ts";
export { AREA_MEMBERS } from "./formulas/places.ts";
export * from "./formulas/vocabulary.ts";
export * from "./players.ts";
export { defineSlot, defineState, type Slot } from "./state.ts";
export { runLater } from "./steps/later.ts";
export { stepFields, stepSchema } from "./steps/link.ts";
export { searchSchema } from "./steps/search.ts";
export { defineStep, type Steps, type StepType } from "./steps/step.ts";
export type { Targets } from "./steps/targets.ts";
export { Dice, smoothStep } from "./support/dice.ts";
export { Hasher } from "./support/hasher.ts";
export { OrderedList, type Ordered } from "./support/ordered-list.ts";
export { Random } from "./support/random.ts";

// Running a battle
export { Battle, type BattleOptions, type RestoreOptions } from "./battle.ts";
export { hashOf, type Snapshot, SNAPSHOT_VERSION, SnapshotError } from "./snapshot/format.ts";
export type { Command, CommandResult } from "./commands.ts";
export type { EncounterConfig } from "./encounters/config.ts";
export { FURTHEST_SIGHT, WHOLE_VIEW, type ViewConfig } from "./encounters/view-config.ts";
export { noteAct } from "./encounters/part.ts";
export type { Outcome, Reward } from "./encounters/outcome.ts";
export {
  battleVar,
  type BattleVars,
  changeBattleVar,
  type Objective,
  objectivesOf,
  varsOf,
} from "./encounters/vars.ts";
export type { Seat } from "./encounters/seats.ts";
export { type EntrantInput, type Setup } from "./encounters/setup-config.ts";
export { type Signal, signalEvent } from "./encounters/signal.ts";
export { compileQuery, type Query, type QueryValue } from "./formulas/query.ts";
export { Change, type BattleProblem, type Observer } from "./observer.ts";

// Units and stats
export { STAT } from "./stats/built-in.ts";
export { checkShare, type StatConfig } from "./stats/config.ts";
export { explainStat, type StatExplanation } from "./stats/explain.ts";
export { SCALINGS, type ScalingKind } from "./stats/scaling.ts";
export type { Modifier } from "./stats/sheet.ts";
export type { UnitConfig } from "./units/config.ts";
export { kill, revive } from "./units/death.ts";
export { Form } from "./units/form.ts";
export { hasCorpse, useUpCorpse } from "./units/corpse.ts";
export { become, changeSide, followCompulsion } from "./units/overrides.ts";
export {
  AIMABLE,
  type Aimable,
  type Audience,
  AUDIENCES,
  bodyOf,
  isInAudience,
  isTangible,
  canAim,
  canSee,
  canSeeBuff,
  distanceBetween,
  isOnSide,
  isRelated,
  RELATIONS,
  type Relation,
} from "./units/relations.ts";
export { inPickOrder, pickField } from "./units/pick.ts";
export { despawn, spawn, summon, type SpawnOptions } from "./units/roster.ts";
export type { Unit } from "./units/unit.ts";

// Buffs
export { applyBuff, findInstance, type Application } from "./buffs/apply.ts";
export { noteApplication } from "./buffs/applications.ts";
export type { Buff } from "./buffs/buff.ts";
export type { Cause } from "./buffs/cause.ts";
export type { BuffConfig } from "./buffs/config.ts";
export { adjustBuff, changeVar, dispel, handOver } from "./buffs/edit.ts";
export { removeBuff } from "./buffs/lifecycle.ts";

// Damage, events and skills
export { explainHit, type HitExplanation, type TraceLine } from "./damage/explain.ts";
export { SKIPS, type Handler, type Hit, type Skip } from "./damage/hit.ts";
export { dealDamage, dealShared, heal, type DamageOptions, type HitOptions } from "./damage/pipeline.ts";
export type { SchoolConfig } from "./damage/schools.ts";
export { EVENTS } from "./events/built-in.ts";
export { isHeard, raise, type Listener } from "./events/raise.ts";
export type { ResourceConfig } from "./resources/config.ts";
export { resourceMax, setResource } from "./resources/pools.ts";
export { type Grant, skillLevel } from "./skills/bar.ts";
export { cast } from "./skills/cast.ts";
export type { SkillConfig } from "./skills/config.ts";
export type { CooldownView } from "./skills/cooldowns.ts";
export { gate, isUnmet, type CastOptions } from "./skills/gate.ts";

// Gear
export type { ItemConfig, SetBonus, SetConfig } from "./gear/config.ts";
export { activeSets, itemStats, tierOf, type ActiveSet, type OwnedItem } from "./gear/items.ts";
export { equip, unequip } from "./gear/wear.ts";

// Space, acting and thinking
export * from "./areas/index.ts";
export * from "./graphs/index.ts";
export * from "./poses/index.ts";
export * from "./space/index.ts";
export * from "./trees/index.ts";
