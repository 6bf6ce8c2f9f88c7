import type { SkillConfig } from "../skills/config.ts";

/** What the steps in one place need their caster to aim at. Filled in as they are linked. */
export interface AimUse {
  target: boolean;
  point: boolean;
  /** Skills that are cast on at the same target. */
  readonly passedTo: SkillConfig[];
}

/** What formulas and steps may say at one place in a pack. */
export interface Scope {
  /** The local variables that exist here. */
  readonly variables: readonly string[];
  /** Whom a step without `to` acts on. */
  readonly to: "owner" | "target";
  /** The names under `vars` of the buff that this is part of. */
  readonly vars: readonly string[];
  readonly aim: AimUse;
}

export interface ScopeChange {
  /** Variables that come to exist. Adding `target` gives it a new meaning. */
  readonly add?: readonly string[];
  readonly to?: Scope["to"];
  readonly vars?: readonly string[];
}

export function emptyScope(): Scope {
  return { variables: [], to: "owner", vars: [], aim: { target: false, point: false, passedTo: [] } };
}

export function changeScope(
  scope: Scope,
  { add = [], to = scope.to, vars = scope.vars }: ScopeChange,
): Scope {
  const aim = add.includes("target") ? emptyScope().aim : scope.aim;
  return { variables: [...scope.variables, ...add], to, vars, aim };
}
