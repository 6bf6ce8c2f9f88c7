import { runLine } from "../console/index.ts";
import type { LoadedPack } from "../content/index.ts";
import { Battle, SNAPSHOT_VERSION } from "../engine/index.ts";
import type { ReplayHeader } from "./format.ts";
import { fingerprint, JournalReader } from "./journal.ts";
import { type ResumePoint, Recorder } from "./recorder.ts";
import { Totals } from "./totals.ts";
import { Turnout } from "./turnout.ts";

/** What is stored of a battle that is under way. */
export interface BattleTrace {
  header: ReplayHeader;
  journal: Uint8Array;
  /** A `ResumePoint` as JSON, if it has had one. */
  checkpoint: string | null;
  /** It is known to have run at least this many. */
  ticks: number;
}

/**
 * Brings a battle to the end of its journal, from its checkpoint or else from its start. It yields after each
 * record. Throws unless every fingerprint and hash on the way is the recorded one.
 */
export function* resume(loaded: LoadedPack, trace: BattleTrace): Generator<void, Recorder> {
  if (trace.checkpoint !== null) {
    try {
      return yield* playFrom(JSON.parse(trace.checkpoint) as ResumePoint, loaded, trace);
    } catch {
      // The snapshot is of another format, or left something out. The journal needs neither.
    }
  }
  return yield* playFrom(null, loaded, trace);
}

function* playFrom(
  checkpoint: ResumePoint | null,
  loaded: LoadedPack,
  { header, journal, ticks }: BattleTrace,
): Generator<void, Recorder> {
  const { seed, encounter, setup } = header;
  const battle = checkpoint
    ? Battle.restore(loaded.pack, checkpoint.snapshot, { console: runLine })
    : new Battle(loaded.pack, { seed, encounter: encounter ?? undefined, setup, console: runLine });
  const expect = (same: boolean): void => {
    if (!same) throw new Error(`played again, it differs at tick ${battle.tick}`);
  };
  if (checkpoint) expect(battle.hash() === checkpoint.hash && checkpoint.journal.position <= journal.length);

  const totals = new Totals(battle, checkpoint?.totals);
  const turnout = new Turnout(battle, checkpoint?.turnout);
  const reader = new JournalReader(journal, checkpoint?.journal);
  while (!reader.done) {
    yield;
    const record = reader.next();
    if (record.kind === "command") turnout.apply(record.command);
    else if (record.kind === "hash")
      expect(header.snapshot !== SNAPSHOT_VERSION || battle.hash() === record.hash);
    else {
      const before = battle.tick;
      turnout.step();
      expect(battle.tick > before && fingerprint(battle) === record.fingerprint);
    }
  }
  if (battle.tick < ticks) throw new Error(`its journal stops at tick ${battle.tick} of ${ticks}`);
  const mark = { position: journal.length, names: reader.names };
  return new Recorder({ header, loaded, battle, totals, turnout, journal: mark });
}
