import type { SkillConfig } from "../skills/config.ts";
import type { Targets } from "../steps/targets.ts";

/** What the steps in one place need their caster to aim at. Filled in as they are linked. */
export interface AimUse {
  target: boolean;
  point: boolean;
  /** Whom its only step acts on, if that is no use without someone. */
  someone?: Targets;
  /** Skills that are cast on at the same target. */
  readonly passedTo: SkillConfig[];
}

/** What formulas and steps may say at one place in a pack. */
export interface Scope {
  /** The local variables that exist here. */
  readonly variables: readonly string[];
  /** Whom a step without `to` acts on. */
  readonly to: "owner" | "target" | "recipient";
  /** It is part of an encounter's script, whose owner has no body. */
  readonly script: boolean;
  /** Onlookers work its formulas out too, so they may roll no dice. */
  readonly steady: boolean;
  /** The names under `vars` of the buff that this is part of. */
  readonly vars: readonly string[];
  readonly aim: AimUse;
  /** That of the steps whose `target` is `outer` here. */
  readonly outerAim: AimUse | null;
  /** Set in the fields of a step that has a `to` or a search: the scope around that step. */
  readonly outside: Scope | null;
  /** That step has a search, beside which `target` could mean two things. */
  readonly ambiguous: boolean;
}

export interface ScopeChange {
  /** Variables that come to exist. Adding `target` gives it a new meaning, and `outer` needs it to have had one. */
  readonly add?: readonly string[];
  readonly drop?: readonly string[];
  readonly script?: boolean;
  readonly steady?: boolean;
  /** For the fields of a step: it has a search (`beside`) or a plain `to`. `outside` goes back to the scope around it,
   * and `inside` is for a step within one of those fields. */
  readonly search?: "beside" | "none" | "outside" | "inside";
  readonly to?: Scope["to"];
  readonly vars?: readonly string[];
}

export function emptyScope(): Scope {
  return {
    variables: [],
    to: "owner",
    script: false,
    steady: false,
    vars: [],
    aim: { target: false, point: false, passedTo: [] },
    outerAim: null,
    outside: null,
    ambiguous: false,
  };
}

export function changeScope(from: Scope, change: ScopeChange): Scope {
  const scope = (change.search === "outside" && from.outside) || from;
  const {
    add = [],
    drop = [],
    to = scope.to,
    vars = scope.vars,
    script = scope.script,
    steady = scope.steady,
  } = change;
  const retargets = add.includes("target");
  const beside = change.search === "beside";
  const stale = retargets ? [...drop, "aimed", "outer"] : drop;
  const kept = scope.variables.filter((name) => !stale.includes(name));
  const added = add.filter((name) => name !== "outer" || kept.includes("target"));
  return {
    variables: [...kept, ...added, ...(beside && kept.includes("target") ? ["aimed"] : [])],
    // Only a step that has a `to` has a recipient for the steps inside it.
    to: change.to === "recipient" && !(scope.outside && kept.includes("recipient")) ? scope.to : to,
    script,
    steady,
    vars,
    aim: retargets ? emptyScope().aim : scope.aim,
    outerAim: retargets ? scope.aim : scope.outerAim,
    outside:
      beside || change.search === "none"
        ? scope
        : retargets || change.search === "inside"
          ? null
          : scope.outside,
    ambiguous: beside || (scope.ambiguous && !retargets),
  };
}
