import { FormulaError } from "../../../../shared/formula/index.ts";
import { unknownName } from "../support/names.ts";
import { canAim } from "../units/relations.ts";
import type { FormulaProperty, FormulaVariable } from "./vocabulary.ts";

function local(
  name: string,
  type: string,
  description: string,
  read: FormulaVariable["read"],
): FormulaVariable {
  return { name, type, description, read, local: true, tracked: true };
}

export const VARIABLES: readonly FormulaVariable[] = [
  local(
    "owner",
    "unit",
    "Who carries the buff, runs the tree or graph, or casts the skill.",
    (ctx) => ctx.owner,
  ),
  local(
    "source",
    "unit",
    "Who applied the buff; in a skill, a hit or an area, the caster.",
    (ctx) => ctx.source,
  ),
  local("target", "unit", "The one aimed at, struck or found.", (ctx) => ctx.target),
  local("recipient", "unit", "In a step with a `to`, each unit that it acts on.", (ctx) => ctx.recipient),
  local("aimed", "unit", "Beside a search, the `target` of the steps around it.", (ctx) => ctx.target),
  local(
    "outer",
    "unit",
    "Where `target` has a new meaning, as in `each`, a `where` or an area's steps: the `target` outside.",
    (ctx) => ctx.outer,
  ),
  local("stacks", "number", "The buff's stacks.", (ctx) => ctx.buff!.stacks),
  local("level", "number", "The level of the buff, or of the skill.", (ctx) => ctx.buff?.level ?? ctx.level),
  local("event", "event", "What a trigger or a damage effect is hearing.", (ctx) => ctx.event),
  {
    ...local("reason", "string", "In `onRemove`, why the buff ended.", (ctx) => ctx.buff!.reason),
    gives: "reason",
  },
  local("found", "number", "In `each`, how many units were found.", (ctx) => ctx.found),
  local("jump", "number", "In `chain`, the jumps made so far, from 0.", (ctx) => ctx.jump),
  {
    ...local("vars", "set of vars", "The instance's own numbers, as `vars.NAME`.", () => null),
    member(name, { scope }) {
      if (!scope.vars.includes(name)) throw new FormulaError(unknownName("var", name, scope.vars));
      return { type: "number", run: (ctx) => ctx.buff!.readVar(name) };
    },
  },
  {
    name: "time",
    type: "number",
    description: "Seconds since the battle began.",
    read: ({ battle }) => battle.tick / battle.pack.settings.tickRate,
  },
];

export const PLACE_VARIABLES: readonly FormulaVariable[] = [
  {
    name: "point",
    type: "place",
    description:
      "The ground aimed at, else where `target` is. In an area's steps, its place; in a buff, its `at`.",
    read: (ctx) => ctx.point ?? ctx.target?.body ?? null,
  },
  {
    name: "area",
    type: "area",
    local: true,
    description:
      "An area's own, or the one that `eachArea` found. It has `x`, `y`, `radius`, `team`, `source`, `age` and its vars.",
    read: (ctx) => ctx.area,
  },
];

function tracked(
  name: string,
  type: string,
  description: string,
  read: FormulaProperty["read"],
): FormulaProperty {
  return { name, type, description, read, tracked: true };
}

export const PROPERTIES: readonly FormulaProperty[] = [
  tracked("hp", "number", "Its hit points.", (unit) => unit.hp),
  tracked("mana", "number", "Its mana.", (unit) => unit.mana),
  tracked("alive", "boolean", "It has hp and is in the battle.", (unit) => unit.alive),
  tracked("shield", "number", "The total left on its shields.", (unit) => unit.shield),
  tracked("kills", "number", "The enemies that it or its summons have killed.", (unit) => unit.kills),
  tracked("team", "number", "The team that it fights for now.", (unit) => unit.team),
  {
    ...tracked("template", "string", "The id of its template, as transformed.", (unit) => unit.template.id),
    gives: "unit",
  },
  tracked("hidden", "boolean", "A `hidden` effect is on it.", (unit) => unit.hidden),
  tracked("summoner", "unit", "The unit that summoned and owns it.", (unit) => unit.summoner),
  { name: "x", type: "number", description: "Its place, in metres.", read: (unit) => unit.body.x },
  { name: "y", type: "number", description: "Its place, in metres.", read: (unit) => unit.body.y },
  {
    name: "topThreat",
    type: "unit",
    description: "Whom its threat table has it attack.",
    read: (unit) => unit.threat.top((enemy) => canAim(unit, enemy, "enemies")),
  },
];
