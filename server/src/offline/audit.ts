import { ZodError } from "zod";
import type { RunTerms } from "../../../shared/offline.ts";
import type { LoadedPack } from "../content/index.ts";
import { messageOf } from "../content/problems.ts";
import { type Command, RULES_VERSION, SNAPSHOT_VERSION } from "../engine/index.ts";
import {
  type BattleResult,
  decodeReplay,
  MAX_REPLAY_BYTES,
  type Replay,
  ReplayError,
} from "../replay/index.ts";
import { JournalReader } from "../replay/journal.ts";
import { SoloBattle } from "./solo-battle.ts";

/** `result` is worked out afresh; nothing in it comes from the file. */
export type Audit = { ok: true; result: BattleResult } | { ok: false; reason: string };

export interface AuditOptions {
  /** The longest run that is played, in seconds of the battle. It bounds the work that a file can cause. */
  maxSeconds?: number;
}

/** Twenty times what a busy player makes. A small file can unpack to far more, and all of that would be read. */
const BYTES_PER_SECOND = 2048;
const SPARE_BYTES = 1 << 20;

class Unfair extends Error {}

/** The message with which a client causes this command, in the tick after `tick`. */
function messageFor(command: Command, tick: number): [type: string, payload: unknown] | null {
  const viewFor = (behind: number): number => (behind < 0 ? 0 : tick - behind);
  if (command.type === "input") return ["input", { ...command, view: viewFor(command.lag - 1) }];
  if (command.type === "cast") return ["cast", { ...command, view: viewFor(command.lag ?? -1) }];
  return command.type === "player" ? ["command", command] : null;
}

function checkClaims(
  { header, ticks }: Replay,
  loaded: LoadedPack,
  terms: RunTerms,
  maxSeconds: number,
): void {
  const claims = [
    ["version of the rules", header.rules, RULES_VERSION],
    ["format of snapshots", header.snapshot, SNAPSHOT_VERSION],
    ["pack", header.packHash, loaded.hash],
    ["encounter", header.encounter, terms.encounter],
    ["seed", header.seed, terms.seed],
  ] as const;
  for (const [what, claimed, due] of claims)
    if (claimed !== due) throw new Unfair(`it was played with another ${what} than ${due}`);
  if (ticks > maxSeconds * loaded.pack.settings.tickRate)
    throw new Unfair(`it is longer than ${maxSeconds} s`);
}

function playAgain({ journal, result: claimed }: Replay, solo: SoloBattle): BattleResult {
  const { battle, recorder } = solo;
  const differs = (): Unfair =>
    new Unfair(`at tick ${battle.tick} it is not what a player could make of this pack and these terms`);
  const compare = (): number => {
    const { position, bytes } = recorder.takeJournal();
    if (Buffer.compare(bytes, journal.subarray(position, position + bytes.length)) !== 0) throw differs();
    return position + bytes.length;
  };
  compare();
  const reader = new JournalReader(journal);
  // The first record takes the seat, which the terms have done.
  reader.next();
  while (!reader.done && !battle.outcome) {
    const record = reader.next();
    if (record.kind === "tick") {
      if (solo.step()) solo.projection.flush();
      compare();
    }
    if (record.kind !== "command") continue;
    if (record.command.type === "end") break;
    const message = messageFor(record.command, battle.tick);
    const type = JSON.stringify(record.command.type.slice(0, 20));
    if (!message)
      throw new Unfair(`after tick ${battle.tick} it has a ${type} command, which no player can give`);
    try {
      solo.receive(...message);
    } catch (error) {
      throw error instanceof ZodError ? differs() : error;
    }
  }
  const result = recorder.finish();
  if (compare() !== journal.length || result.hash === null || result.hash !== claimed?.hash) throw differs();
  return result;
}

/**
 * Judges a replay that a player has sent. Only their inputs, casts and commands are taken from it, and those pass
 * a room's checks again, on your pack and your terms; the journal that comes of it must be the file's, byte for byte.
 * It throws only if the terms do not fit the pack.
 */
export function auditRun(
  file: Uint8Array,
  loaded: LoadedPack,
  terms: RunTerms,
  { maxSeconds = 3600 }: AuditOptions = {},
): Audit {
  const solo = new SoloBattle(loaded, terms, "audit");
  try {
    const most =
      Buffer.byteLength(JSON.stringify(loaded.data)) + SPARE_BYTES + Math.ceil(maxSeconds * BYTES_PER_SECOND);
    const replay = decodeReplay(file, Math.min(most, MAX_REPLAY_BYTES));
    checkClaims(replay, loaded, terms, maxSeconds);
    return { ok: true, result: playAgain(replay, solo) };
  } catch (error) {
    const known = error instanceof Unfair || error instanceof ReplayError;
    return { ok: false, reason: known ? error.message : `the battle threw: ${messageOf(error)}` };
  }
}
