import {
  connect,
  FrayError,
  signInAsGuest,
  type BattleClient,
  type FrayClient,
  type JoinOptions,
  type NetworkConditions,
} from "../../client-sdk/src/index.ts";
import { messageOf } from "../../shared/message-of.ts";
import { BEHAVIOURS, type Behaviour, type BehaviourName } from "./behaviours.ts";
import { record } from "./histogram.ts";
import { addExample, count, emptyTally, type Tally } from "./tally.ts";

/** Times are in milliseconds. */
export interface BotOptions {
  name?: string;
  /** Play as this player. Without it the bot signs in as a guest. */
  token?: string;
  /** Makes the guest free of the per-address limits. */
  adminToken?: string;
  behaviour?: BehaviourName | Behaviour;
  /** The average time between two decisions. */
  think?: number;
  /** The average time between two checks against the server's state; 0 checks only on leaving. */
  checkEvery?: number;
  /** The average time between two dropped connections, and how long each lasts. */
  dropEvery?: number;
  dropFor?: number;
  /** Predict and interpolate, as a player's client does. It costs the bot's CPU, not the server's. */
  smooth?: boolean;
  simulate?: NetworkConditions;
  random?: () => number;
}

export const THINK_MS = 200;
const FRAME_MS = 16;

/** One simulated player: a client, a behaviour, and a tally of what it saw. */
export class Bot {
  readonly client: FrayClient;
  #battle: BattleClient | null = null;
  readonly #options: BotOptions;
  readonly #random: () => number;
  #tally = emptyTally();
  #hasJoined = false;
  #dropping = false;
  #undo: (() => void)[] = [];
  #lastPatchAt = 0;
  #bytesCounted = 0;
  #timeCountedTo = 0;

  constructor(client: FrayClient, options: BotOptions = {}) {
    this.client = client;
    this.#options = options;
    this.#random = options.random ?? Math.random;
  }

  static async connect(url: string, options: BotOptions = {}): Promise<Bot> {
    const { name, adminToken, simulate, smooth = false } = options;
    const token = options.token ?? (await signInAsGuest(url, { name, token: adminToken })).token;
    return new Bot(await connect(url, { token, simulate, smooth, storage: null }), options);
  }

  /** The battle that it is in. */
  get battle(): BattleClient | null {
    return this.#battle;
  }

  /** Joins a battle and starts playing. */
  async join(options?: JoinOptions): Promise<BattleClient> {
    return this.play(await this.client.join(options));
  }

  /** Starts playing a battle that `client` has entered in any other way. */
  play(battle: BattleClient): BattleClient {
    const { think = THINK_MS, checkEvery = 10_000, dropEvery, dropFor, smooth } = this.#options;
    this.#stop();
    this.#battle = battle;
    this.joined();
    this.#observe(battle);
    this.#timePauses(battle);
    this.#repeat(think, () => this.#think(battle));
    if (checkEvery) this.#repeat(checkEvery, () => void this.check());
    if (dropEvery)
      this.#repeat(dropEvery, () => {
        this.#dropping = true;
        battle.drop(dropFor);
        this.#dropping = false;
      });
    if (smooth) this.#repeat(FRAME_MS, () => battle.update());
    return battle;
  }

  /** Compares the client's state with the server's, and tallies a difference. */
  async check(): Promise<void> {
    const battle = this.#battle;
    if (battle?.status !== "connected" || battle.outcome) return;
    try {
      const result = await battle.checkSync();
      if (!result) return;
      this.#tally.counts.checks++;
      if (result.same) return;
      this.#tally.counts.desyncs++;
      addExample(this.#tally, `Desync in room ${battle.roomId} at tick ${result.tick}.`);
    } catch (error) {
      this.#failedUnlessOffline("check", error);
    }
  }

  /** Checks its state one last time, and leaves. */
  async leave(): Promise<void> {
    const battle = this.#battle;
    const checked = this.check();
    this.#stop();
    await checked;
    await battle?.leave();
  }

  /** Tallies an entry into a battle. */
  joined(): void {
    this.#tally.counts.joins++;
    if (!this.#hasJoined) this.#tally.counts.joined++;
    this.#hasJoined = true;
  }

  /** Tallies a failure under its cause. */
  failed(during: string, error: unknown): void {
    tallyFailure(this.#tally, during, error);
  }

  /** What it has seen since this was last called. */
  takeTally(): Tally {
    this.#countTraffic(this.#battle?.status === "connected");
    const tally = this.#tally;
    this.#tally = emptyTally();
    return tally;
  }

  #observe(battle: BattleClient): void {
    this.#lastPatchAt = 0;
    this.#countTraffic(false);
    if (battle.me) count(this.#tally.hitsByRoom, battle.roomId, 0);
    let connected = true;
    this.#undo.push(
      battle.on("tick", () => {
        const now = performance.now();
        this.#tally.counts.patches++;
        if (this.#lastPatchAt > 0) record(this.#tally.patchGap, now - this.#lastPatchAt);
        this.#lastPatchAt = now;
      }),
      battle.on("acknowledged", (milliseconds) => {
        this.#tally.counts.inputs++;
        record(this.#tally.inputAck, milliseconds);
      }),
      battle.on("combat", (event) => {
        if (event.type !== "damage" || event.periodic || event.outcome !== "landed") return;
        if (event.source && event.source === battle.me) count(this.#tally.hitsByRoom, battle.roomId);
      }),
      battle.on("status", (status) => {
        this.#countTraffic(connected);
        this.#lastPatchAt = 0;
        connected = status === "connected";
        if (connected) this.#tally.counts.reconnects++;
      }),
      battle.on("ended", () => {
        this.#countTraffic(true);
        this.#tally.counts.battlesFinished++;
      }),
      battle.on("closed", (error) => {
        if (error) this.failed("connection", error);
        this.#stop();
      }),
    );
  }

  /** From the last tick before a connection was lost, not by the bot's own doing, to the first new one. */
  #timePauses(battle: BattleClient): void {
    let [tick, tickedAt, cutOff] = [battle.tick, performance.now(), false];
    this.#undo.push(
      battle.on("status", (status) => {
        if (status === "reconnecting") cutOff ||= !this.#dropping && !battle.lobby;
        // After a crash the battle goes on from an earlier tick.
        else tick = battle.tick;
      }),
      battle.on("tick", (latest) => {
        if (latest <= tick) return;
        const now = performance.now();
        if (cutOff) record(this.#tally.pause, now - tickedAt);
        [tick, tickedAt, cutOff] = [latest, now, false];
      }),
    );
  }

  /** Rates are over the time spent connected to a running battle, so the download on joining is left out. */
  #countTraffic(wasConnected: boolean): void {
    if (!this.#battle) return;
    const now = performance.now();
    const bytes = this.#battle.network.bytesReceived;
    if (wasConnected) {
      this.#tally.counts.bytes += bytes - this.#bytesCounted;
      this.#tally.counts.clientSeconds += (now - this.#timeCountedTo) / 1000;
    }
    this.#bytesCounted = bytes;
    this.#timeCountedTo = now;
  }

  #think(battle: BattleClient): void {
    if (battle.status !== "connected" || battle.outcome) return;
    const { behaviour = "fight" } = this.#options;
    const act: Behaviour = typeof behaviour === "string" ? BEHAVIOURS[behaviour] : behaviour;
    const decision = act(battle, this.#random);
    if (!decision) return;
    battle.move(decision.x, decision.y);
    if (decision.press) battle.press(decision.press);
    if (!decision.cast) return;
    const { skill, target, x, y } = decision.cast;
    const point = x === undefined || y === undefined ? undefined : { x, y };
    battle.cast(skill, target ?? point).then(
      (code) => count(this.#tally.casts, code),
      (error: unknown) => this.#failedUnlessOffline("cast", error),
    );
  }

  /** Calls `act` at uneven intervals, so that a crowd of bots does not act in step. */
  #repeat(average: number, act: () => void): void {
    let due = performance.now();
    const schedule = (): NodeJS.Timeout => {
      // Counted from when it was due, so that late timers do not lighten the load on the server.
      const now = performance.now();
      due = Math.max(now, due + average * (0.5 + this.#random()));
      return setTimeout(run, due - now);
    };
    const run = (): void => {
      timer = schedule();
      try {
        act();
      } catch (error) {
        this.failed("behaviour", error);
      }
    };
    let timer = schedule();
    this.#undo.push(() => clearTimeout(timer));
  }

  #failedUnlessOffline(during: string, error: unknown): void {
    if (!(error instanceof FrayError && error.code === "offline")) this.failed(during, error);
  }

  #stop(): void {
    this.#countTraffic(this.#battle?.status === "connected");
    for (const undo of this.#undo.splice(0)) undo();
    this.#battle = null;
  }
}

export function tallyFailure(tally: Tally, during: string, error: unknown): void {
  count(tally.failures, `${during}: ${error instanceof FrayError ? error.code : "error"}`);
  addExample(tally, `Failed in ${during}: ${messageOf(error)}`);
}
