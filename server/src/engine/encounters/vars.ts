import type { Battle } from "../battle.ts";
import { Context, type Point } from "../context.ts";
import type { VarConfig } from "./script-config.ts";

/** The encounter's own vars are kept as those of this team. */
const BATTLE = -1;

function configsOf({ encounter }: Battle, team: number): ReadonlyMap<string, VarConfig> | undefined {
  return team === BATTLE ? encounter?.vars : encounter?.teamVars;
}

/** A var of the encounter, or of a team. One that this encounter does not have starts at 0. */
export function battleVar(battle: Battle, name: string, team = BATTLE): number {
  return battle.vars.get(team)?.get(name) ?? configsOf(battle, team)?.get(name)?.start ?? 0;
}

export function changeBattleVar(
  battle: Battle,
  name: string,
  change: (value: number) => number,
  team = BATTLE,
): void {
  const before = battleVar(battle, name, team);
  const value = change(before);
  if (!Number.isFinite(value) || value === before || !Number.isInteger(team) || team > 255) return;
  battle.vars.set(team, (battle.vars.get(team) ?? new Map<string, number>()).set(name, value));
  for (const observer of battle.observers) observer.varsChanged?.();
  battle.watchers.poll();
}

export interface BattleVars {
  readonly vars: Record<string, number>;
  /** By team: those of the seats, and any other that a step has given a value. */
  readonly teamVars: Record<string, Record<string, number>>;
}

/** The vars that the encounter declares. Clients are not sent those that are `secret`. */
export function varsOf(battle: Battle, { secret = false } = {}): BattleVars {
  const of = (team: number): Record<string, number> =>
    Object.fromEntries(
      [...(configsOf(battle, team) ?? [])].flatMap(([name, config]) =>
        secret || !config.secret ? [[name, battleVar(battle, name, team)]] : [],
      ),
    );
  const sides = battle.encounter?.teamVars.size
    ? [...new Set([...battle.seats.map(({ team }) => team), ...battle.vars.keys()])]
    : [];
  return {
    vars: of(BATTLE),
    teamVars: Object.fromEntries(sides.filter((team) => team >= 0).map((team) => [team, of(team)])),
  };
}

export interface Objective {
  readonly id: string;
  readonly at: Point | null;
  /** From 0 to 1, or null if it has none. */
  readonly progress: number | null;
  /** 0 for nobody's. */
  readonly team: number;
}

/** The objectives that are shown now. Asking changes nothing. */
export function objectivesOf(battle: Battle): Objective[] {
  // The end clears the areas and buffs that their formulas may read.
  if (battle.outcome) return [];
  const ctx = new Context(battle);
  return Object.entries(battle.encounter?.objectives ?? {}).flatMap(([id, objective]) => {
    if (objective.while && !objective.while(ctx)) return [];
    const at = objective.at?.(ctx);
    const progress = objective.progress ? Math.max(0, Math.min(1, objective.progress(ctx) || 0)) : null;
    return [{ id, at: at ? { x: at.x, y: at.y } : null, progress, team: objective.team?.(ctx) || 0 }];
  });
}
