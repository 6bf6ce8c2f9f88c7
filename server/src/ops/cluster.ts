import { ServerError, matchMaker, requestFromIPC, subscribeIPC } from "@colyseus/core";
import type { Logger } from "pino";
import { type Admission, type Obstacle } from "./admission.ts";
import type { TickReport } from "./metrics.ts";
import type { Reload } from "./packs.ts";
import { waitUntil } from "./wait.ts";

const CHANNEL = "fray:nodes";
export const BEAT_MS = 1000;
/** Beats that a node may miss before Colyseus is asked to check it and clear its rooms from the listing. */
const SUSPECT_AFTER = 3;
/** Beats after which its players, as they try to reconnect, are told that their room is gone. */
const FORGET_AFTER = 10;
/** How long a new room waits for a node to measure those before it. The proxy gives a request 8 s. */
const RAMP_WAIT_MS = 5000;
const ANSWER_MS = { promise: 1000, report: 5000, drain: 5000, reload: 50_000, endBattle: 20_000 };

export interface NodeReport extends TickReport {
  id: string;
  address: string;
  ready: boolean;
  draining: boolean;
  /** Why it would refuse a battle now. */
  refusal: Obstacle | null;
  battles: number;
  clients: number;
  /** The hash of the pack that it serves. */
  pack: string;
  heapBytes: number;
  /** All of the process's memory: buffers, the store's thread and native code too. */
  residentBytes: number;
  cpuSeconds: number;
}

/** What one node can be asked to do by any other. */
interface NodeActions {
  promise(weight?: number): Obstacle | null;
  report(collectGarbage: boolean): Promise<NodeReport>;
  reload(): Promise<Reload>;
  drain(): boolean;
  endBattle(roomId: string): Promise<boolean>;
}

type Action = keyof NodeActions;
type Answer<A extends Action> = Awaited<ReturnType<NodeActions[A]>>;

interface Beat {
  id: string;
  address: string;
  load: number;
  refusal: Obstacle | null;
  leaving?: boolean;
  /** The number of its Redis database, since channels are common to them all. Version 0.1.0 gives none. */
  database?: number;
}

interface Peer extends Beat {
  /** Counted in this node's own beats, so neither clocks nor a stall of its own make a peer look dead. */
  missed: number;
}

interface ClusterOptions {
  admission: Admission;
  actions: NodeActions;
  connected(): boolean;
  database: number;
  log: Logger;
}

/** The nodes that share this one's presence; without Redis, that is itself alone. */
export class Cluster {
  address = "";
  readonly #options: ClusterOptions;
  readonly #peers = new Map<string, Peer>();
  #timer: NodeJS.Timeout | undefined;

  constructor(options: ClusterOptions) {
    this.#options = options;
  }

  get id(): string {
    return matchMaker.processId;
  }

  get connected(): boolean {
    return this.#options.connected();
  }

  get nodeIds(): string[] {
    return [this.id, ...this.#livePeers().map((peer) => peer.id)];
  }

  /** Whether a node of version 0.1.0 is about, as it is during a rolling upgrade. */
  get hasFirstVersion(): boolean {
    return [...this.#peers.values()].some((peer) => peer.database === undefined);
  }

  /** Whether a node has stopped, or has missed a beat. One that was never heard of may only just have started. */
  isSilent(id: string): boolean {
    const peer = this.#peers.get(id);
    return peer !== undefined && (peer.missed >= 2 || peer.leaving === true);
  }

  async join(address: string): Promise<void> {
    this.address = address;
    await subscribeIPC(matchMaker.presence, `${CHANNEL}:${this.id}`, (action, args) =>
      Reflect.apply(this.#options.actions[action as Action], undefined, args),
    );
    await matchMaker.presence.subscribe(CHANNEL, (beat: Beat) => this.#hear(beat));
    this.#timer = setInterval(() => this.#tick(), BEAT_MS).unref();
    this.#beat();
  }

  leave(): void {
    clearInterval(this.#timer);
    this.#beat(true);
  }

  /** Where the proxy finds a node. It is answered from memory, so reconnects outlive an outage of Redis. */
  async addressOf(id: string): Promise<string> {
    // One of the two may have only just started.
    await waitUntil(() => id === this.id || this.#peers.has(id), BEAT_MS);
    // For a node that is gone, this one tells the client that its room is.
    const peer = this.#peers.get(id);
    return peer && !peer.leaving ? peer.address : this.address;
  }

  /**
   * The node for a new room: the least busy one that says yes. Colyseus would take the one with the fewest
   * rooms, which is just the one that is draining or dead, and would not try another.
   */
  async choose(weight = 1): Promise<string> {
    const { admission } = this.#options;
    const deadline = performance.now() + RAMP_WAIT_MS;
    const rampingUp = (): number =>
      [admission.obstacle(weight), ...this.#livePeers().map((peer) => peer.refusal)].filter(
        (obstacle) => obstacle === "rampingUp",
      ).length;
    for (;;) {
      const willing = await this.#firstWilling(weight);
      if (willing) return willing;
      // One that has just taken a draining node's battles soon says yes again.
      const waitingFor = rampingUp();
      // All said no. A battle is then refused here, with this node's reason; a queue may still open.
      if (waitingFor === 0 || performance.now() >= deadline) return this.id;
      await waitUntil(() => rampingUp() < waitingFor, deadline - performance.now());
    }
  }

  /** This node's reason, if it is too busy for a battle and by their last word no other would take one. */
  get refusal(): Obstacle | null {
    const own = this.#options.admission.obstacle();
    if (own !== "overloaded" && own !== "full") return null;
    return this.#livePeers().every((peer) => peer.refusal) ? own : null;
  }

  async ask<A extends Action>(
    id: string,
    action: A,
    ...args: Parameters<NodeActions[A]>
  ): Promise<Answer<A>> {
    if (id === this.id) return Reflect.apply(this.#options.actions[action], undefined, args) as Answer<A>;
    if (!this.connected) throw new ServerError(503, `node ${id} cannot be reached while Redis is down`);
    const answer: Promise<unknown> = requestFromIPC(
      matchMaker.presence,
      `${CHANNEL}:${id}`,
      action,
      args,
      ANSWER_MS[action],
    ).catch(() => Promise.reject(new ServerError(504, `node ${id} did not answer`)));
    return (await answer) as Answer<A>;
  }

  async #firstWilling(weight: number): Promise<string | undefined> {
    const { admission } = this.#options;
    const own = this.#ownBeat();
    const candidates = [own, ...this.#livePeers()].sort(
      (a, b) => Number(!!a.refusal) - Number(!!b.refusal) || a.load - b.load,
    );
    for (const node of candidates) {
      node.load += weight;
      if (node === own ? !admission.obstacle(weight) : await this.#accepts(node as Peer, weight))
        return node.id;
    }
    return undefined;
  }

  async #accepts(peer: Peer, weight: number): Promise<boolean> {
    try {
      const refusal = await this.ask(peer.id, "promise", weight);
      // It may still take a lighter one.
      if (refusal && weight > 1) return false;
      peer.refusal = refusal;
    } catch {
      // It goes to the back until it is heard from again.
      peer.refusal = "overloaded";
    }
    return !peer.refusal;
  }

  #livePeers(): Peer[] {
    return [...this.#peers.values()].filter((peer) => peer.missed < SUSPECT_AFTER && !peer.leaving);
  }

  #ownBeat(): Beat {
    const { admission, database } = this.#options;
    return {
      id: this.id,
      address: this.address,
      database,
      load: admission.load,
      refusal: admission.obstacle(),
    };
  }

  #beat(leaving = false): void {
    if (!this.connected) return;
    // Another beat follows, and the link to Redis reports its own faults.
    Promise.resolve(matchMaker.presence.publish(CHANNEL, { ...this.#ownBeat(), leaving })).catch(() => {});
  }

  #hear(beat: Beat): void {
    const { database } = this.#options;
    if (beat.id === this.id || (beat.database ?? database) !== database) return;
    const known = this.#peers.has(beat.id);
    this.#peers.set(beat.id, { ...beat, missed: 0 });
    if (known) return;
    this.#options.log.info({ peer: beat.id, address: beat.address }, "found a node");
    // A newcomer must know every node before the proxy asks it for one.
    this.#beat();
  }

  #tick(): void {
    if (!this.connected) return;
    this.#beat();
    for (const peer of this.#peers.values()) {
      peer.missed++;
      if (peer.missed >= FORGET_AFTER) this.#peers.delete(peer.id);
      if (peer.missed !== SUSPECT_AFTER || peer.leaving) continue;
      this.#options.log.warn({ peer: peer.id }, "a node has gone silent");
      void matchMaker.healthCheckProcessId(peer.id);
    }
  }
}
