import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { ResultCode } from "../../../shared/codes.ts";
import { runLine } from "../console/index.ts";
import { lastResults } from "../console/memory.ts";
import { Battle, type Pack, type Snapshot } from "../engine/index.ts";

/** Ticks between checkpoints at first, and what all of one battle's may take. */
export const CHECKPOINTS = { every: 300, bytes: 32 * 1024 * 1024 };

/** Carries what a battle's observers have gathered over to a battle that is restored from it. */
export interface Observations<Saved = unknown> {
  /** Must give plain JSON. */
  save(battle: Battle): Saved;
  /** Attaches observers to a restored battle, as they were when `saved` was. */
  restore(battle: Battle, saved: Saved): void;
}

interface Contents {
  snapshot: Snapshot;
  /** The console's `result`, which is no part of a battle. */
  result?: ResultCode;
  observed?: unknown;
}

/** A battle and its observers at one tick, and `place`, which says where its driver had got to. */
export class Checkpoint<Place> {
  readonly tick: number;
  readonly place: Place;
  readonly #packed: Buffer;
  readonly #observations: Observations | undefined;

  constructor(battle: Battle, snapshot: Snapshot, place: Place, observations?: Observations) {
    const contents: Contents = {
      snapshot,
      result: lastResults.get(battle),
      observed: observations?.save(battle),
    };
    this.tick = battle.tick;
    this.place = place;
    // Copied, since zlib gives a slice that keeps a larger buffer alive.
    this.#packed = Buffer.from(deflateRawSync(JSON.stringify(contents), { level: 1 }));
    this.#observations = observations;
  }

  get bytes(): number {
    return this.#packed.length;
  }

  /** Throws a `SnapshotError` if `pack` is another, and does not fit. */
  restore(pack: Pack, options: { explain?: boolean; changedPack?: boolean }): Battle {
    const { snapshot, result, observed } = JSON.parse(inflateRawSync(this.#packed).toString()) as Contents;
    const battle = Battle.restore(pack, snapshot, { ...options, console: runLine });
    if (result) lastResults.set(battle, result);
    this.#observations?.restore(battle, observed);
    return battle;
  }
}

/** Evenly spaced checkpoints of one battle. When they outgrow their memory, every other one goes. */
export class Checkpoints<Place> {
  readonly #observations: Observations | undefined;
  #list: Checkpoint<Place>[] = [];
  #every = CHECKPOINTS.every;
  /** The last tick that was offered and due. */
  #reached = 0;

  constructor(observations?: Observations) {
    this.#observations = observations;
  }

  get bytes(): number {
    return this.#list.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Call between ticks. A battle with state that a snapshot cannot see is never kept, so never restored. */
  offer(battle: Battle, place: Place): void {
    if (battle.tick <= this.#reached || battle.tick % this.#every !== 0) return;
    this.#reached = battle.tick;
    const snapshot = battle.snapshot();
    if (snapshot.undeclared.length > 0) return;
    this.#list.push(new Checkpoint(battle, snapshot, place, this.#observations));
    while (this.bytes > CHECKPOINTS.bytes) {
      this.#every *= 2;
      this.#list = this.#list.filter(({ tick }) => tick % this.#every === 0);
    }
  }

  /** The latest before a tick. Never one at it: what a tree did in the last tick is known only by running that. */
  before(tick: number): Checkpoint<Place> | undefined {
    return this.#list.findLast((checkpoint) => checkpoint.tick < tick);
  }

  /** For when the battle takes another course from this tick on. */
  forgetAfter(tick: number): void {
    this.#list = this.#list.filter((checkpoint) => checkpoint.tick <= tick);
    this.#reached = Math.min(this.#reached, tick);
  }
}
