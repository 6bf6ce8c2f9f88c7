import { z } from "zod";
import type { Battle, Command } from "../engine/index.ts";
import { ByteReader, ByteWriter } from "./bytes.ts";

// A journal is a run of records, each led by one of these bytes. Every tick is a record, so commands need no stamp.
const COMMAND = 0;
const INPUT = 1;
const PLAYER = 2;
const HASH = 3;
/** With the tick's fingerprint in its low seven bits. */
const TICK = 128;

const HASH_EVERY = 150;

type Input = Required<Extract<Command, { type: "input" }>>;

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

export class JournalWriter {
  #taken = 0;
  #bytes = new ByteWriter();
  #players = new Map<string, number>();

  get size(): number {
    return this.#taken + this.#bytes.length;
  }

  /** Writes a command, and returns it as a replay will read it. Apply that one: JSON does not keep -0. */
  command(command: Command): Command {
    const bytes = this.#bytes;
    if (command.type !== "input") {
      const text = JSON.stringify(command);
      bytes.byte(COMMAND);
      bytes.text(text);
      return JSON.parse(text) as Command;
    }
    const player = this.#players.get(command.player) ?? this.#introduce(command.player);
    bytes.byte(INPUT);
    bytes.count(player);
    bytes.number(command.x);
    bytes.number(command.y);
    bytes.number(command.presses);
    bytes.number(command.held);
    bytes.number(command.lag);
    return command;
  }

  /** Call after each step. */
  tick(battle: Battle): void {
    this.#bytes.byte(TICK | fingerprint(battle));
    if (battle.tick % HASH_EVERY !== 0) return;
    this.#bytes.byte(HASH);
    this.#bytes.text(battle.hash());
  }

  /** The bytes written since the last call, and where in the whole they begin. */
  take(): { position: number; bytes: Uint8Array } {
    const position = this.#taken;
    this.#taken = this.size;
    return { position, bytes: this.#bytes.take() };
  }

  #introduce(player: string): number {
    this.#bytes.byte(PLAYER);
    this.#bytes.text(JSON.stringify(player));
    this.#players.set(player, this.#players.size);
    return this.#players.size - 1;
  }
}

// Other rules may have other commands, so only the battle that plays one can judge the rest of it.
const anyCommand = z.looseObject({ type: z.string() });

export class JournalReader {
  #bytes: ByteReader;
  #players: string[] = [];

  constructor(journal: Uint8Array) {
    this.#bytes = new ByteReader(journal);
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
    for (; lead === PLAYER; lead = bytes.byte()) this.#players.push(String(bytes.json()));
    if (lead >= TICK) return { kind: "tick", fingerprint: lead - TICK };
    if (lead === HASH) return { kind: "hash", hash: bytes.text() };
    if (lead === INPUT) return { kind: "command", command: this.#input() };
    if (lead !== COMMAND) throw bytes.damaged(`record type ${lead} is unknown`);
    const command = bytes.json();
    if (!anyCommand.safeParse(command).success) throw bytes.damaged("a command has no type");
    return { kind: "command", command: command as Command };
  }

  #input(): Input {
    const bytes = this.#bytes;
    const player = this.#players[bytes.count()];
    if (player === undefined) throw bytes.damaged("an input names no player");
    return {
      type: "input",
      player,
      x: bytes.number(),
      y: bytes.number(),
      presses: bytes.number(),
      held: bytes.number(),
      lag: bytes.number(),
    };
  }
}

/** Reads a whole journal, which checks its form, and counts what it holds. */
export function measureJournal(journal: Uint8Array): { ticks: number; commands: number } {
  const counts = { tick: 0, command: 0, hash: 0 };
  for (const reader = new JournalReader(journal); !reader.done;) counts[reader.next().kind]++;
  return { ticks: counts.tick, commands: counts.command };
}
