import { z } from "zod";
import { isMap } from "../../../../shared/is-map.ts";
import { unknownName } from "../support/names.ts";
import { closestOption, describeIssue, describeValue } from "./issues.ts";
import type { Pack, PackData, Sections } from "./pack.ts";
import { changeScope, emptyScope, type Scope, type ScopeChange } from "./scope.ts";

export type Path = (string | number)[];

/** For the problems that other code must recognise. `undefinedName`: a name that the pack could define, and does not. */
export type ProblemCode = "undefinedName";

export interface Problem {
  severity: "error" | "warning";
  path: Path;
  message: string;
  code?: ProblemCode;
}

/** The state of one compilation, shared by all its linkers. */
export interface LinkJob {
  readonly pack: Pack;
  readonly data: PackData;
  readonly problems: Problem[];
  readonly finishers: [Linker, () => void][];
  errors: number;
}

const MOST_SUGGESTIONS = 200;

/** A field that zod has accepted, and that still has to learn its place to be compiled. */
export class Deferred {
  readonly link: (link: Linker) => unknown;

  constructor(link: (link: Linker) => unknown) {
    this.link = link;
  }
}

/** Validates and compiles the values at one place in a pack, and reports their mistakes there. */
export class Linker {
  readonly path: Path;
  readonly scope: Scope;
  private readonly job: LinkJob;

  constructor(job: LinkJob, path: Path, scope: Scope) {
    this.job = job;
    this.path = path;
    this.scope = scope;
  }

  /** Its configs have only `id` and `index` until linking ends. */
  get pack(): Pack {
    return this.job.pack;
  }

  get data(): PackData {
    return this.job.data;
  }

  /** How many errors the whole pack has had so far. */
  get errors(): number {
    return this.job.errors;
  }

  get place(): string {
    return this.path.join(".");
  }

  /** Such as `buffs.poison`. Random streams go by it, so that moving things about inside it changes no roll. */
  get definition(): string {
    return this.path.slice(0, 2).join(".");
  }

  /** What the pack says at this place, or under `keys` from here, as it was written. */
  raw(...keys: Path): unknown {
    return [...this.path, ...keys].reduce<unknown>(
      (value, key) => (value as PackData | undefined)?.[key],
      this.data,
    );
  }

  at(...keys: Path): Linker {
    return new Linker(this.job, [...this.path, ...keys], this.scope);
  }

  within(change: ScopeChange): Linker {
    return new Linker(this.job, this.path, changeScope(this.scope, change));
  }

  /** The same place, with no local variable in scope. */
  alone(): Linker {
    return new Linker(this.job, this.path, emptyScope());
  }

  error(message: string, code?: ProblemCode): void {
    this.job.errors++;
    this.job.problems.push({ severity: "error", path: this.path, message, ...(code && { code }) });
  }

  warn(message: string, code?: ProblemCode): void {
    this.job.problems.push({ severity: "warning", path: this.path, message, ...(code && { code }) });
  }

  /** Runs once every definition is linked, so that it can look inside the ones it refers to. */
  afterAll(finish: () => void): void {
    this.job.finishers.push([this, finish]);
  }

  /** The config with this id, or an error that names the nearest one. */
  find<S extends keyof Sections>(section: S, id: string): Sections[S] | undefined {
    const table = this.pack.table(section);
    const found = table.get(id);
    if (!found) this.error(this.unknownId(section, id), "undefinedName");
    return found;
  }

  unknownId(section: string, id: string): string {
    // Each suggestion looks through the whole section, so a flood of errors goes without.
    const known = this.job.errors < MOST_SUGGESTIONS ? this.pack.table(section).ids() : [];
    return unknownName(this.pack.registry.sections.get(section)!.noun, id, known);
  }

  /** The entry of `types` that the `type` of `raw` names. */
  typeOf<T>(noun: string, types: ReadonlyMap<string, T>, raw: unknown): T | undefined {
    if (!isMap(raw))
      return void this.error(`expected a map with a ${noun} \`type\`, got ${describeValue(raw)}`);
    if (typeof raw.type !== "string") return void this.error(`missing field "type": which ${noun} is this?`);
    const found = types.get(raw.type);
    if (!found) this.at("type").error(unknownName(noun, raw.type, types.keys()));
    return found;
  }

  /** Validates and links `raw`. Gives undefined if anything in it is wrong, having reported all of it. */
  parse<T>(schema: z.ZodType<T>, raw: unknown): T | undefined {
    const errors = this.job.errors;
    const input = withoutBlanks(raw);
    const parsed = schema.safeParse(input);
    if (!parsed.success) {
      // Options make every parse slower, so they are given only once there is something to describe.
      const { error = parsed.error } = schema.safeParse(input, { error: describeIssue, reportInput: true });
      for (const issue of error.issues) this.report(issue);
      this.linkValidParts(schema, input);
      return undefined;
    }
    const linked = this.resolve(parsed.data) as T;
    return this.job.errors === errors ? linked : undefined;
  }

  /** Replaces each deferred field under `value` with what it compiles to. */
  resolve(value: unknown): unknown {
    if (value instanceof Deferred) return value.link(this);
    if (typeof value !== "object" || value === null) return value;
    const container = value as Record<Path[number], unknown>;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const child = container[key];
      if (typeof child !== "object" || child === null) continue;
      const linked = this.at(key).resolve(child);
      if (linked !== child) container[key] = linked;
    }
    return value;
  }

  private report(issue: z.core.$ZodIssue): void {
    const here = this.at(...(issue.path as Path));
    const option = closestOption(issue);
    if (option) return option.forEach((inner) => here.report(inner));
    if (issue.code !== "unrecognized_keys") return here.error(issue.message);
    const lines = issue.message.split("\n");
    issue.keys.forEach((key, i) => here.at(key).error(lines[i] ?? issue.message));
  }

  /** One bad field must not hide the mistakes inside its neighbours. */
  private linkValidParts(schema: z.core.$ZodType, raw: unknown): void {
    const visit = (key: string | number, part: z.core.$ZodType | undefined, value: unknown): void => {
      if (!part) return;
      const parsed = z.safeParse(part, value);
      if (parsed.success) this.at(key).resolve(parsed.data);
      else this.at(key).linkValidParts(part, value);
    };
    if (
      schema instanceof z.ZodOptional ||
      schema instanceof z.ZodDefault ||
      schema instanceof z.ZodPrefault
    ) {
      this.linkValidParts(schema.unwrap(), raw);
    } else if (schema instanceof z.ZodArray && Array.isArray(raw)) {
      raw.forEach((value, i) => visit(i, schema.element, value));
    } else if (schema instanceof z.ZodRecord && isMap(raw)) {
      for (const [key, value] of Object.entries(raw)) visit(key, schema.valueType, value);
    } else if (schema instanceof z.ZodObject && isMap(raw)) {
      for (const [key, part] of Object.entries<z.ZodType>(schema.shape))
        if (key in raw) visit(key, part, raw[key]);
    }
  }
}

/** A key with nothing after it, as YAML lets one write, counts as left out. */
function withoutBlanks(raw: unknown): unknown {
  if (!isMap(raw) || !Object.values(raw).includes(null)) return raw;
  return Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null));
}
