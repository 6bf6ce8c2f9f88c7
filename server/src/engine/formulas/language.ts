import {
  asCondition,
  asNumber,
  describeType,
  FormulaError,
  MATH_FUNCTIONS,
  type Expression,
  type Language,
} from "../../../../shared/formula/index.ts";
import type { Context } from "../context.ts";
import type { Linker } from "../pack/linker.ts";
import type { Scope } from "../pack/scope.ts";
import { expectWord, type WordKind } from "../pack/words.ts";
import { resourceProperty } from "../resources/pools.ts";
import { unknownName } from "../support/names.ts";
import type { Unit } from "../units/unit.ts";
import { EVENT_MEMBERS, eventMember } from "./event-members.ts";
import { areaMember, asPlace, placeMember } from "./places.ts";
import type { Argument, FormulaFunction } from "./vocabulary.ts";

type Part = Expression<Context>;

const OF_NOBODY: Record<string, unknown> = { number: NaN, boolean: false, string: "" };

/** A formula's use of a name that the pack could define, and does not. */
export class UndefinedName extends FormulaError {}

function ambiguousTarget({ variables }: Scope): string {
  const each = variables.includes("recipient") ? "write `recipient`" : "move it into the search's `where`";
  const aimed = variables.includes("aimed") ? ", or write `aimed` for the one aimed at" : "";
  return `\`target\` is ambiguous beside a search: ${each} for each unit found${aimed}`;
}

/** The names that formulas may use at one place in a pack. It notes what one formula reads. */
export class PackLanguage implements Language<Context> {
  readonly tickRate: number;
  /** It reads a unit, or something else outside its own buff. */
  readsUnit = false;
  /** It reads something whose changes nobody announces. */
  untracked = false;
  /** It draws a random number. */
  rolls = false;
  readonly variables: string[] = [];
  readonly properties: string[] = [];
  private link: Linker;

  constructor(link: Linker) {
    this.link = link;
    this.tickRate = link.pack.settings.tickRate;
  }

  variable(name: string): Part {
    const { pack, scope } = this.link;
    if (name === "target" && scope.ambiguous) throw new FormulaError(ambiguousTarget(scope));
    const found = pack.registry.variables.get(name);
    if (!found || (found.local && !scope.variables.includes(name))) {
      const here = this.variablesHere();
      if (found)
        throw new FormulaError(`"${name}" does not exist here; there is ${here.join(", ") || "no variable"}`);
      const ofUnit = pack.stats.get(name) ?? pack.registry.properties.get(name);
      const unit = here.find((other) => pack.registry.variables.get(other)?.type === "unit");
      if (ofUnit && unit)
        throw new FormulaError(`"${name}" belongs to a unit; did you mean "${unit}.${name}"?`);
      throw new FormulaError(unknownName("name", name, here));
    }
    this.variables.push(name);
    if (name === "target" || name === "aimed") scope.aim.target = true;
    if (name === "outer" && scope.outerAim) scope.outerAim.target = true;
    if (name === "point") scope.aim.point = true;
    this.readsUnit ||= found.type === "unit" || !found.tracked;
    this.untracked ||= !found.tracked || (found.type === "unit" && !found.local);
    return { type: found.type, run: found.read, variable: name, comparedWith: this.expecting(found.gives) };
  }

  inside(name: string, compile: () => Part[]): Part[] {
    const { link } = this;
    const binds = link.pack.registry.functions.get(name)?.binds;
    if (binds) this.link = link.within({ add: [binds] });
    const args = compile();
    this.link = link;
    return args;
  }

  convert(value: Part, type: string): Part | undefined {
    return type === "place" ? asPlace(value) : undefined;
  }

  member(object: Part, name: string): Part {
    if (object.type === "place" || object.type === "area") {
      this.readsUnit = this.untracked = true;
      return object.type === "place" ? placeMember(object, name) : areaMember(object, name, this.link);
    }
    if (object.type === "unit") return this.unitMember(object, name);
    if (object.type === "event")
      return {
        ...eventMember(name, this.link),
        comparedWith: this.expecting(EVENT_MEMBERS.get(name)?.gives),
      };
    const variable = this.link.pack.registry.variables.get(object.variable ?? "");
    if (!variable?.member) throw new FormulaError(`${describeType(object.type)} has no ".${name}"`);
    return variable.member(name, this.link);
  }

  call(name: string, args: Part[]): Part {
    const { functions } = this.link.pack.registry;
    const found = functions.get(name);
    if (!found)
      throw new FormulaError(unknownName("function", name, [...functions.keys(), ...MATH_FUNCTIONS]));
    const required = found.parameters.filter((parameter) => !parameter.endsWith("?")).length;
    if (args.length < required || args.length > found.parameters.length) {
      throw new FormulaError(`${name} takes (${found.parameters.join(", ")})`);
    }
    if (found.rolls && this.link.scope.steady)
      throw new FormulaError(
        `this is worked out whenever someone looks, so it cannot use ${name}; roll into a var`,
      );
    this.rolls ||= found.rolls === true;
    this.readsUnit = true;
    this.untracked ||= !found.tracked || found.returns === "unit";
    const linked = args.map((arg, i) => this.argument(arg, found.parameters[i]!.replace("?", ""), name));
    const run = found.compile(linked as Parameters<FormulaFunction["compile"]>[0], this.link);
    return { type: found.returns, run, comparedWith: this.expecting(found.gives) };
  }

  protected variablesHere(): string[] {
    return [...this.link.pack.registry.variables.values()]
      .filter(({ name, local }) => !local || this.link.scope.variables.includes(name))
      .map(({ name }) => name);
  }

  private expecting(kind: WordKind | undefined): Part["comparedWith"] {
    return kind && ((value) => expectWord(kind, value, this.link));
  }

  private argument(given: Part, parameter: string, functionName: string): Argument<unknown> {
    const arg = this.convert(given, parameter) ?? given;
    const section = this.link.pack.registry.sections.get(parameter);
    if (section) {
      if (typeof arg.constant !== "string")
        throw new FormulaError(`${functionName} takes a ${section.noun}'s id in quotes`);
      const table = this.link.pack.table(parameter);
      const config = table.get(arg.constant);
      if (!config) throw new UndefinedName(this.link.unknownId(parameter, arg.constant));
      return Object.assign(() => config, { constant: config });
    }
    if (!["number", "boolean", "any"].includes(parameter) && parameter !== arg.type) {
      throw new FormulaError(
        `${functionName} takes ${describeType(parameter)} where it got ${describeType(arg.type)}`,
      );
    }
    const run = parameter === "number" ? asNumber(arg) : parameter === "boolean" ? asCondition(arg) : arg.run;
    return arg.constant === undefined ? run : Object.assign(run, { constant: arg.constant });
  }

  private unitMember(object: Part, name: string): Part {
    const { stats, resources, registry } = this.link.pack;
    // Most formulas are about the owner, who is reached without a call.
    const unitOf = object.variable === "owner" ? null : (object.run as (ctx: Context) => Unit | null);
    this.properties.push(name);

    const stat = stats.get(name);
    if (stat) {
      const { index } = stat;
      const live = (ctx: Context): number => {
        const unit = unitOf === null ? ctx.owner : unitOf(ctx);
        return unit === null ? NaN : ctx.plain ? unit.stats.plain(index) : unit.stats.value(index);
      };
      if (object.variable !== "source") return { type: "number", run: live };
      const ofSource = (ctx: Context): number => {
        const frozen = ctx.buff?.source === ctx.source ? ctx.buff.sourceStats : null;
        return frozen ? (ctx.plain ? frozen.plain : frozen.full)[index]! : live(ctx);
      };
      return { type: "number", run: ofSource };
    }

    const resource = resources.get(name);
    const property = resource ? resourceProperty(resource) : registry.properties.get(name);
    if (!property) {
      const known = [...stats.ids(), ...resources.ids(), ...registry.properties.keys()];
      throw new UndefinedName(unknownName("stat", name, known));
    }
    // Only the owner, the source and their summoners announce their changes to what reads them.
    this.untracked ||= !property.tracked || (property.type === "unit" && name !== "summoner");
    const { read, type } = property;
    const ofNobody = OF_NOBODY[type] ?? null;
    const run = (ctx: Context): unknown => {
      const unit = unitOf === null ? ctx.owner : unitOf(ctx);
      return unit === null ? ofNobody : read(unit, ctx);
    };
    return { type, run, comparedWith: this.expecting(property.gives) };
  }
}
