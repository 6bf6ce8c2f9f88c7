import { matchMaker } from "@colyseus/core";
import { runInSlices, type LoadedPack } from "../../content/index.ts";
import { SNAPSHOT_VERSION } from "../../engine/index.ts";
import type { Recorder } from "../../replay/index.ts";
import { resume } from "../../replay/resume.ts";
import { LAST_STRIKE, MOST_CRASHES, type Claim, type Orphan } from "../../store/index.ts";
import { createRoomHere } from "../internals.ts";
import type { RoomTicket } from "../matchmaking/admission.ts";
import type { RoomNode } from "../node.ts";
import { Unfit, type PackShelf } from "./pack-shelf.ts";
import { RECORD_FORMAT, type RoomRecord } from "./record.ts";

/** How long a battle that this node cannot play is left for one that can. */
const UNFIT_WAIT_MS = 30_000;
/** How long the players of a battle that is over may take to come and hear how it ended. */
const TELLING_MS = 120_000;
/** The longest that one suspect holds up the next, should its players not come. */
const PROBATION_MS = 10_000;

/** A battle that is ready to go on here, on its way into a room. */
export interface Arrival {
  roomId: string;
  claim: Claim;
  recorder: Recorder;
  record: RoomRecord;
}

/** Takes up battles that have no node, or ends them with a cause. */
export class Adoption {
  /** Battles that the store may have given to this node, which has neither opened nor ended them. */
  readonly doubtful = new Set<string>();
  private readonly node: RoomNode;
  private readonly shelf: PackShelf;
  /** By battle: since when this node has known that it cannot play it. */
  private readonly unfitSince = new Map<string, number>();
  private probation: { battle: string; until: number } | undefined;

  constructor(node: RoomNode, shelf: PackShelf) {
    this.node = node;
    this.shelf = shelf;
  }

  /** Forgets all that it knows of other battles than these. */
  narrowTo(orphans: Orphan[]): void {
    const left = new Set(orphans.map(({ battle }) => battle));
    for (const battle of this.unfitSince.keys()) if (!left.has(battle)) this.unfitSince.delete(battle);
    for (const battle of this.doubtful) if (!left.has(battle)) this.doubtful.delete(battle);
  }

  /** Does nothing if the battle is not to be had yet. Rejects if the store fails. */
  async take(orphan: Orphan): Promise<void> {
    const { lease, thread } = this.node.host.keeper;
    const { battle, owner, over, header } = orphan;
    if (matchMaker.getLocalRoomById(orphan.room)) return;
    if (owner !== null && !(await lease.mayTake(orphan, owner, over))) return;
    if (over && Date.now() - orphan.updatedAt > TELLING_MS)
      return thread.call("forget", orphan, orphan.played);
    if (orphan.failed) return;

    const pack = await this.shelf.packOf(header).catch((error: unknown) => {
      if (error instanceof Unfit) return error;
      throw error;
    });
    if (pack instanceof Unfit && (over || this.othersMayTake(battle))) return;
    const strikes = orphan.strikes + (owner === null ? 0 : 1);
    if (!over && strikes === LAST_STRIKE && !this.beginProbation(battle)) return;
    // From here on its hashes would be of two formats, so none of them counts.
    const snapshot = header.snapshot === SNAPSHOT_VERSION ? header.snapshot : undefined;
    this.doubtful.add(battle);
    const claim = await thread.call("claim", lease.holder, { ...orphan, header: { ...header, snapshot } });
    if (claim)
      await this.open(orphan.room, claim, pack).catch((error: unknown) => this.abandon(claim, error));
    this.doubtful.delete(battle);
  }

  private othersMayTake(battle: string): boolean {
    const since = this.unfitSince.get(battle) ?? performance.now();
    this.unfitSince.set(battle, since);
    return this.node.host.keeper.lease.shared && performance.now() - since < UNFIT_WAIT_MS;
  }

  /** Battles that were in the same crashes have their last try one at a time, so that only the cause fails it. */
  private beginProbation(battle: string): boolean {
    const { probation } = this;
    const room = [...this.node.battles].find(({ live }) => live.id === probation?.battle);
    if (probation && performance.now() < probation.until && (room?.live.recording.suspect ?? true))
      return false;
    this.probation = { battle, until: performance.now() + PROBATION_MS };
    return true;
  }

  private async open(roomId: string, claim: Claim, loaded: LoadedPack | Unfit): Promise<void> {
    if (loaded instanceof Unfit) throw loaded;
    if (claim.strikes > LAST_STRIKE || claim.crashes > MOST_CRASHES)
      throw new Unfit("the server has crashed again and again while running it");
    const record = JSON.parse(claim.record) as RoomRecord;
    if (record.format !== RECORD_FORMAT) throw new Unfit("it was saved by another version of the server");
    const recorder = await runInSlices(resume(loaded, claim));
    const { arrivals } = this.node;
    arrivals.set(claim.battle, { roomId, claim, recorder, record });
    try {
      const ticket: RoomTicket = { ...record.ticket, arrival: claim.battle };
      await createRoomHere(this.node.battleRoomName(), ticket);
    } finally {
      arrivals.delete(claim.battle);
    }
    for (const room of this.node.battles) if (room.roomId === roomId) room.relist();
  }

  private async abandon(claim: Claim, err: unknown): Promise<void> {
    const { keeper, logger, metrics } = this.node.host;
    if (claim.result) return keeper.thread.call("forget", { battle: claim.battle, epoch: claim.epoch }, true);
    const why = err instanceof Unfit ? err.message : "it did not play again as it had";
    const cause = `the battle could not be resumed: ${why}`;
    logger.error({ battle: claim.battle, reason: "error", cause, err }, "battle ended");
    metrics.ended("error");
    await keeper.thread.call("abandon", { battle: claim.battle, epoch: claim.epoch }, cause);
  }
}
