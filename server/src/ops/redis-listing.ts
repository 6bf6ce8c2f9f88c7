import { matchMaker, type IRoomCache } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import type { Redis } from "ioredis";
import { forgetFailedReads, listingOf, redisOf } from "../rooms/internals.ts";

/** The cluster's list of rooms, which recovers from any failure of Redis. */
export class Listing extends RedisDriver {
  /** Whether Redis may have missed a change. */
  stale = false;
  readonly #reads = new Set<(error: Error) => void>();

  constructor(...args: ConstructorParameters<typeof RedisDriver>) {
    super(...args);
    forgetFailedReads(this);
  }

  get client(): Redis {
    return redisOf(this);
  }

  override query(...args: Parameters<RedisDriver["query"]>): Promise<IRoomCache[]> {
    return this.#read(super.query(...args));
  }

  override findOne(...args: Parameters<RedisDriver["findOne"]>): Promise<IRoomCache> {
    return this.#read(super.findOne(...args));
  }

  override update(...args: Parameters<RedisDriver["update"]>): Promise<boolean> {
    return this.#write(super.update(...args));
  }

  override persist(...args: Parameters<RedisDriver["persist"]>): Promise<boolean> {
    return this.#write(super.persist(...args));
  }

  override remove(roomId: string): Promise<boolean> {
    return this.#write(super.remove(roomId));
  }

  /** Fails the joins that wait for a Redis that has stopped answering. */
  abandonReads(why: Error): void {
    for (const reject of this.#reads) reject(why);
    this.#reads.clear();
  }

  /** Lists this node's rooms as they are. Redis may have come back empty, or as a replica that lagged. */
  async restore(): Promise<void> {
    this.stale = false;
    await matchMaker.restoreMissingRoomCaches();
    const listed = await this.query({ processId: matchMaker.processId });
    await Promise.all(
      listed.map(({ roomId }) => {
        const room = matchMaker.getLocalRoomById(roomId);
        return room ? this.persist(listingOf(room)) : this.remove(roomId);
      }),
    );
  }

  #read<Result>(reading: PromiseLike<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#reads.add(reject);
      void reading.then(resolve, reject).then(() => this.#reads.delete(reject));
    });
  }

  /** A failure would break off a player's leaving, or a room's disposal, halfway. */
  #write(writing: Promise<boolean>): Promise<boolean> {
    return writing.catch(() => {
      this.stale = true;
      return false;
    });
  }
}
