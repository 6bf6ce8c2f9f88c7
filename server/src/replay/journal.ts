import { z } from "zod";
import type { Battle, Command } from "../engine/index.ts";
import { ByteReader, ByteWriter } from "./bytes.ts";

// A journal is a run of records, each led by one of these bytes. Every tick is a record, so commands need no stamp.
const COMMAND = 0;
const INPUT = 1;
const NAME = 2;
const HASH = 3;
const CAST = 4;
/** With the tick's fingerprint in its low seven bits. */
const TICK = 128;

type Input = Required<Extract<Command, { type: "input" }>>;
type Cast = Extract<Command, { type: "cast" }>;

/** A cast may leave any of these out. */
const CAST_FIELDS = ["target", "x", "y", "lag"] as const;

export type JournalRecord =
  | { kind: "command"; command: Command }
  | { kind: "tick"; fingerprint: number }
  | { kind: "hash"; hash: string };

/**
 * Seven bits of a battle's state, cheap enough to keep for every tick. They show the very tick at which a
 * replay parts from its battle; the full hash, less often, shows that nothing else differs.
 */
export function fingerprint(battle: Battle): number {
  let mixed = 0;
  for (const { hp, body, buffs } of battle.units) {
    const sample = (hp + buffs.length * 7919 + body.x * 104_729 + body.y * 1_299_709) | 0;
    mixed = Math.imul(mixed ^ sample ^ (mixed >>> 15), 0x2c1b3c6d);
  }
  return mixed >>> 25;
}

/** A part of a journal, and where in the whole it begins. */
export interface JournalPiece {
  position: number;
  bytes: Uint8Array;
}

/** All that it takes to read or write a journal from the middle. */
export interface JournalMark {
  position: number;
  names: readonly string[];
}

export const JOURNAL_START: JournalMark = { position: 0, names: [] };

export class JournalWriter {
  #taken: number;
  readonly #bytes = new ByteWriter();
  readonly #names: Map<string, number>;

  constructor({ position, names }: JournalMark = JOURNAL_START) {
    this.#taken = position;
    this.#names = new Map(names.map((name, index) => [name, index]));
  }

  get mark(): JournalMark {
    return { position: this.size, names: [...this.#names.keys()] };
  }

  get size(): number {
    return this.#taken + this.#bytes.length;
  }

  /**
   * Writes a command, and returns it as a replay will read it. Apply that one: JSON does not keep -0. Those
   * that a player can send many times a second have short records of their own.
   */
  command(command: Command): Command {
    if (command.type === "input") return this.#input(command);
    if (command.type === "cast") return this.#cast(command);
    const text = JSON.stringify(command);
    this.#bytes.byte(COMMAND);
    this.#bytes.text(text);
    return JSON.parse(text) as Command;
  }

  /** Call after each step. */
  tick(battle: Battle): void {
    this.#bytes.byte(TICK | fingerprint(battle));
  }

  hash(hash: string): void {
    this.#bytes.byte(HASH);
    this.#bytes.text(hash);
  }

  /** The bytes from `start` on that have not been taken. They stay. */
  peek(start: number): JournalPiece {
    const position = Math.max(start, this.#taken);
    return { position, bytes: this.#bytes.copy(position - this.#taken) };
  }

  /** The bytes written since the last call. */
  take(): JournalPiece {
    const position = this.#taken;
    this.#taken = this.size;
    return { position, bytes: this.#bytes.take() };
  }

  #input(input: Input): Input {
    const bytes = this.#bytes;
    const player = this.#indexOf(input.player);
    bytes.byte(INPUT);
    bytes.count(player);
    bytes.number(input.x);
    bytes.number(input.y);
    bytes.number(input.presses);
    bytes.number(input.held);
    bytes.number(input.lag);
    return input;
  }

  #cast(cast: Cast): Cast {
    const bytes = this.#bytes;
    const player = this.#indexOf(cast.player);
    const skill = this.#indexOf(cast.skill);
    const values = CAST_FIELDS.map((field) => cast[field]);
    bytes.byte(CAST);
    bytes.count(player);
    bytes.count(skill);
    bytes.byte(values.reduce<number>((given, value, bit) => given | (value === undefined ? 0 : 1 << bit), 0));
    for (const value of values) if (value !== undefined) bytes.number(value);
    return cast;
  }

  /** A name is written in full once, before the first record that uses it. */
  #indexOf(name: string): number {
    const known = this.#names.get(name);
    if (known !== undefined) return known;
    this.#bytes.byte(NAME);
    this.#bytes.text(JSON.stringify(name));
    this.#names.set(name, this.#names.size);
    return this.#names.size - 1;
  }
}

// Other rules may have other commands, so only the battle that plays one can judge the rest of it.
const anyCommand = z.looseObject({ type: z.string() });

export class JournalReader {
  #bytes: ByteReader;
  #names: string[];

  constructor(journal: Uint8Array, { position, names }: JournalMark = JOURNAL_START) {
    this.#bytes = new ByteReader(journal.subarray(position));
    this.#names = [...names];
  }

  /** Those that it has met so far. */
  get names(): readonly string[] {
    return this.#names;
  }

  get done(): boolean {
    return this.#bytes.done;
  }

  get atTick(): boolean {
    return (this.#bytes.peek() ?? 0) >= TICK;
  }

  next(): JournalRecord {
    const bytes = this.#bytes;
    let lead = bytes.byte();
    for (; lead === NAME; lead = bytes.byte()) this.#names.push(String(bytes.json()));
    if (lead >= TICK) return { kind: "tick", fingerprint: lead - TICK };
    if (lead === HASH) return { kind: "hash", hash: bytes.text() };
    if (lead === INPUT) return { kind: "command", command: this.#input() };
    if (lead === CAST) return { kind: "command", command: this.#cast() };
    if (lead !== COMMAND) throw bytes.damaged(`record type ${lead} is unknown`);
    const command = bytes.json();
    if (!anyCommand.safeParse(command).success) throw bytes.damaged("a command has no type");
    return { kind: "command", command: command as Command };
  }

  #name(): string {
    const name = this.#names[this.#bytes.count()];
    if (name === undefined) throw this.#bytes.damaged("a command uses a name that was never given");
    return name;
  }

  #cast(): Cast {
    const cast = { type: "cast", player: this.#name(), skill: this.#name() } as const;
    const given = this.#bytes.byte();
    const fields = CAST_FIELDS.filter((_field, bit) => given & (1 << bit));
    return { ...cast, ...Object.fromEntries(fields.map((field) => [field, this.#bytes.number()])) };
  }

  #input(): Input {
    const bytes = this.#bytes;
    return {
      type: "input",
      player: this.#name(),
      x: bytes.number(),
      y: bytes.number(),
      presses: bytes.number(),
      held: bytes.number(),
      lag: bytes.number(),
    };
  }
}

/** A command, and the tick after which it was applied. */
export interface TimedCommand {
  tick: number;
  command: Command;
}

/** Reads a whole journal, which checks its form. It yields the commands, and returns the number of ticks. */
export function* commandsIn(journal: Uint8Array): Generator<TimedCommand, number> {
  let tick = 0;
  for (const reader = new JournalReader(journal); !reader.done;) {
    const record = reader.next();
    if (record.kind === "tick") tick++;
    else if (record.kind === "command") yield { tick, command: record.command };
  }
  return tick;
}
