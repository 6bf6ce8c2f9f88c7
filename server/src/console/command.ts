import type { ResultCode } from "../../../shared/codes.ts";
import type { Battle, Plugin } from "../engine/index.ts";

/** A line that makes no sense, such as one with an unknown name. It changes nothing, and fails a scenario. */
export class ConsoleError extends Error {}

/** One word of a command, and how to read and complete it. */
export interface Parameter<T> {
  /** Stands for it in a usage line, such as `NAME`. */
  readonly label: string;
  /** Throws a `ConsoleError` for a wrong word. */
  parse(word: string, battle: Battle): T;
  /** `before` holds the arguments typed so far. */
  complete?(battle: Battle, before: readonly string[]): Iterable<string>;
  readonly optional?: boolean;
  /** It takes the rest of the line as it is written. */
  readonly rest?: boolean;
}

export type Parameters = Record<string, Parameter<unknown>>;
type Values<P extends Parameters> = { [K in keyof P]: P[K] extends Parameter<infer T> ? T : never };

export interface Reply {
  /** `ok` unless given. A refusal is an answer, not a mistake. */
  code?: ResultCode;
  output?: string;
  /** A check did not hold, which fails a scenario. */
  failed?: boolean;
}

/** How a battle starts. With no encounter it is empty, unbounded and endless. */
export interface Setting {
  seed: number;
  encounter?: string;
}

/** What a command can ask of whoever owns the battle's clock. */
export interface Driver {
  readonly battle: Battle;
  readonly setting: Setting;
  wait(ticks: number): void;
  restart(setting: Setting): void;
}

export interface CommandDefinition<A extends Parameters, O extends Parameters> {
  readonly name: string;
  readonly description: string;
  /** Its words, in order. */
  readonly args?: A;
  /** Written `name=value`, in any order, and never required. */
  readonly options?: O;
  /** Accepts further `name=value` words, whose values are numbers. */
  readonly extras?: { readonly label: string; names(battle: Battle): Iterable<string> };
  /** A check counts as a scenario's expectation, and leaves `result` alone. */
  readonly check?: boolean;
  /** It still runs once the battle has ended, when other commands answer `ended`. A check does too. */
  readonly afterEnd?: boolean;
  /** It runs inside the simulation, so it must be deterministic. */
  run(values: Values<A> & Partial<Values<O>>, battle: Battle, call: Call): ResultCode | Reply | void;
}

export interface Call {
  readonly extras: ReadonlyMap<string, number>;
  /** Throws a `ConsoleError` in a battle that runs by itself. */
  driver(): Driver;
}

export interface ConsoleCommand extends CommandDefinition<Parameters, Parameters> {
  readonly args: Parameters;
  readonly options: Parameters;
  readonly usage: string;
}

/** A plug-in that may also add console commands. */
export interface ConsolePlugin extends Plugin {
  readonly commands?: readonly ConsoleCommand[];
}

export function defineCommand<A extends Parameters = {}, O extends Parameters = {}>(
  definition: CommandDefinition<A, O>,
): ConsoleCommand {
  const args: Parameters = definition.args ?? {};
  const options: Parameters = definition.options ?? {};
  const usage = [
    definition.name,
    ...Object.values(args).map(({ label, optional }) => (optional ? `[${label}]` : label)),
    ...Object.entries(options).map(([name, { label }]) => `[${name}=${label}]`),
    ...(definition.extras ? [`[${definition.extras.label}=N ...]`] : []),
  ].join(" ");
  return { ...definition, args, options, usage } as ConsoleCommand;
}

export function definePlugin(plugin: ConsolePlugin): ConsolePlugin {
  return plugin;
}
