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
  /** Set beside a search, where `target` could mean two things: the scope around that step. */
  readonly outside: Scope | null;
}

export interface ScopeChange {
  /** Variables that come to exist. Adding `target` gives it a new meaning. */
  readonly add?: readonly string[];
  readonly drop?: readonly string[];
  /** `beside` is for the fields of a step that has a search, and `outside` goes back to the scope around that step. */
  readonly search?: "beside" | "outside";
  readonly to?: Scope["to"];
  readonly vars?: readonly string[];
}

export function emptyScope(): Scope {
  return {
    variables: [],
    to: "owner",
    vars: [],
    aim: { target: false, point: false, passedTo: [] },
    outside: null,
  };
}

export function changeScope(from: Scope, change: ScopeChange): Scope {
  const scope = (change.search === "outside" && from.outside) || from;
  const { add = [], drop = [], to = scope.to, vars = scope.vars } = change;
  const retargets = add.includes("target");
  const beside = change.search === "beside";
  const kept = scope.variables.filter((name) => !drop.includes(name) && !(retargets && name === "aimed"));
  return {
    variables: [...kept, ...add, ...(beside && kept.includes("target") ? ["aimed"] : [])],
    to,
    vars,
    aim: retargets ? emptyScope().aim : scope.aim,
    outside: beside ? scope : retargets ? null : scope.outside,
  };
}
