import { isDeepStrictEqual } from "node:util";
import { runLine } from "../console/index.ts";
import { type LoadedPack, type LoadedPlugin, packFromData } from "../content/index.ts";
import { messageOf } from "../content/problems.ts";
import { Battle, type Command, type CommandResult, RULES_VERSION } from "../engine/index.ts";
import { ReplayError } from "./error.ts";
import type { Replay } from "./format.ts";
import { fingerprint, JournalReader } from "./journal.ts";

export interface PlayerOptions {
  explain?: boolean;
  /** The replay's own pack, if the caller has linked it already. */
  loaded?: LoadedPack;
  /** Called for each fresh battle, before its first command: attach observers here. */
  onBattle?(battle: Battle): void;
  /** Called just before each command is applied, and with its result just after. */
  onCommand?(command: Command, result?: CommandResult): void;
}

/** Why this Fray cannot be expected to play a replay as it was played. */
export interface Obstacle {
  status: "otherRules" | "otherPlugins";
  message: string;
}

export function obstacleTo({ header }: Replay, plugins: readonly LoadedPlugin[]): Obstacle | null {
  if (header.rules !== RULES_VERSION) {
    const message = `it was played under version ${header.rules} of the rules, and this Fray has version ${RULES_VERSION}`;
    return { status: "otherRules", message };
  }
  const absent = header.plugins.filter(({ hash }) => !plugins.some((plugin) => plugin.hash === hash));
  if (absent.length === 0) return null;
  const names = absent.map(({ name, hash }) => `${name} (${hash.slice(0, 12)})`).join(", ");
  return {
    status: "otherPlugins",
    message: `it was played with plug-ins that are not loaded, or have changed: ${names}`,
  };
}

/** Those of the loaded plug-ins that a replay was played with, in its order. */
export function pluginsFor({ header }: Replay, plugins: readonly LoadedPlugin[]): LoadedPlugin[] {
  return header.plugins.flatMap(({ hash }) => plugins.find((plugin) => plugin.hash === hash) ?? []);
}

/** Plays a replay tick by tick, checking it as it goes. Plug-ins come from the caller, never from the replay. */
export class ReplayPlayer {
  readonly loaded: LoadedPack;
  /** The first tick whose state differs from the recorded one. Playing can go on past it. */
  mismatch: number | null = null;
  /** What the battle threw, which ends the playing. */
  error: string | null = null;
  readonly #replay: Replay;
  readonly #options: PlayerOptions;
  #battle!: Battle;
  #journal!: JournalReader;
  #tick = 0;
  #done = false;

  constructor(replay: Replay, plugins: readonly LoadedPlugin[], options: PlayerOptions = {}) {
    const obstacle = obstacleTo(replay, plugins);
    if (obstacle) throw new ReplayError(`the replay cannot be played: ${obstacle.message}`);
    this.loaded = options.loaded ?? packFromData(replay.pack, pluginsFor(replay, plugins));
    this.#replay = replay;
    this.#options = options;
    this.#restart();
  }

  /** As it was after `tick`, and after the commands that followed that tick. */
  get battle(): Battle {
    return this.#battle;
  }

  get tick(): number {
    return this.#tick;
  }

  get length(): number {
    return this.#replay.ticks;
  }

  get done(): boolean {
    return this.#done;
  }

  step(): void {
    if (!this.#done) this.#play(true);
  }

  /** Moves towards a tick by at most `maxSteps`, and says whether it is there. Going back starts a fresh battle. */
  seek(tick: number, maxSteps = Infinity): boolean {
    const goal = Math.max(0, Math.floor(tick));
    if (goal < this.#tick) this.#restart();
    for (let steps = 0; steps < maxSteps && this.#tick < goal && !this.#done; steps++) this.step();
    return this.#tick === goal || this.#done;
  }

  #restart(): void {
    const { seed, encounter } = this.#replay.header;
    const { explain, onBattle } = this.#options;
    this.#battle = new Battle(this.loaded.pack, {
      seed,
      encounter: encounter ?? undefined,
      explain,
      console: runLine,
    });
    this.#journal = new JournalReader(this.#replay.journal);
    this.#tick = 0;
    this.#done = false;
    this.error = null;
    onBattle?.(this.#battle);
    this.#play(false);
  }

  #play(withTick: boolean): void {
    const journal = this.#journal;
    const { result } = this.#replay;
    try {
      if (withTick) this.#playRecord();
      while (!journal.done && !journal.atTick) this.#playRecord();
      if (!journal.done) return;
      // A tick that threw left no record. Run it, to see it throw again.
      if (result?.reason === "error" && !result.outgrown && result.ticks > this.#tick) this.#battle.step();
    } catch (error) {
      this.error = messageOf(error);
    }
    this.#done = true;
    this.#expect(this.#endsAsRecorded());
  }

  #playRecord(): void {
    const battle = this.#battle;
    const record = this.#journal.next();
    if (record.kind === "command") {
      this.#options.onCommand?.(record.command);
      const result = battle.apply(record.command);
      this.#options.onCommand?.(record.command, result);
    } else if (record.kind === "tick") {
      this.#tick++;
      battle.step();
      this.#expect(fingerprint(battle) === record.fingerprint);
    } else this.#expect(battle.hash() === record.hash);
  }

  #endsAsRecorded(): boolean {
    const { result } = this.#replay;
    const battle = this.#battle;
    if (result?.reason === "error" && !result.outgrown) {
      return this.#journal.done && battle.tick === result.ticks && result.rewards.length === 0;
    }
    if (this.error !== null) return false;
    if (!result || result.outgrown) return true;
    const { reason, winner } = battle.outcome ?? {};
    return (
      battle.hash() === result.hash &&
      isDeepStrictEqual(
        [battle.tick, reason, winner, battle.rewards()],
        [result.ticks, result.reason, result.winner, result.rewards],
      )
    );
  }

  #expect(same: boolean): void {
    if (!same) this.mismatch ??= this.#tick;
  }
}
