import type { WhatIfState } from "../../../shared/workbench.ts";
import type { LoadedPack, LoadedPlugin } from "../content/index.ts";
import {
  type Fork,
  type PlayerOptions,
  type Replay,
  ReplayError,
  ReplayPlayer,
  WhatIf,
} from "../replay/index.ts";
import { progressUnder } from "../replay/verify.ts";

function ending({ reason, winner }: { reason: string; winner: number | null }, tick: number): string {
  return `${winner === null ? reason : `team ${winner} wins`} at tick ${tick}`;
}

/** An open replay: its record, and the what-if that may be shown in its place. */
export class Viewing {
  readonly id: string;
  readonly recorded: Replay;
  /** It waits at the fork while a what-if is shown. */
  readonly player: ReplayPlayer;
  whatIf: WhatIf | null = null;
  private readonly options: PlayerOptions;
  private misfit = "";
  private servedHash = "";

  constructor(id: string, recorded: Replay, plugins: readonly LoadedPlugin[], options: PlayerOptions) {
    this.id = id;
    this.recorded = recorded;
    this.options = options;
    this.player = new ReplayPlayer(recorded, plugins, options);
  }

  get shown(): ReplayPlayer | WhatIf {
    return this.whatIf ?? this.player;
  }

  get notice(): string | null {
    const { player, whatIf } = this;
    if (whatIf) return whatIf.error && `The what-if threw: ${whatIf.error}`;
    return player.obstacle ? `${progressUnder(player.obstacle, player)}.` : player.error;
  }

  get whatIfState(): WhatIfState | null {
    const { whatIf, misfit } = this;
    if (!whatIf) return null;
    const { header, result, ticks } = this.recorded;
    const { fork, first, differsAt, tick, battle } = whatIf;
    const notes = [
      fork.undeclared.length > 0 &&
        `It could not start at tick ${fork.tick}, since a snapshot cannot see into ${fork.undeclared.join(" or ")}.`,
      header.packHash !== this.servedHash &&
        "The served pack has changed since the recording, and those changes count too.",
      tick > ticks && "The record has run out, so trees play every seat.",
      battle.outcome && `Here: ${ending(battle.outcome, tick)}.`,
      battle.outcome && result && `On record: ${ending(result, result.ticks)}.`,
    ];
    return { from: first, differsAt, notes: notes.filter((note) => typeof note === "string"), misfit };
  }

  /** Starts a what-if at the record's present tick. */
  *branch(draft: LoadedPack, served: LoadedPack): Generator<void, void> {
    const fork = this.player.fork();
    const misfit = yield* this.play(fork, draft, served, fork.tick);
    if (misfit) throw new ReplayError(misfit);
  }

  /** Plays the what-if again on another draft: up to this tick if `whole`, else up to its fork. */
  *redraft(draft: LoadedPack, served: LoadedPack, whole: boolean): Generator<void, void> {
    const { fork, tick, loaded } = this.whatIf!;
    this.misfit =
      draft.hash === loaded.hash ? "" : yield* this.play(fork, draft, served, whole ? tick : fork.tick);
  }

  leaveWhatIf(): void {
    this.whatIf = null;
  }

  /** Gives why the draft does not fit, if it does not. */
  private *play(fork: Fork, draft: LoadedPack, served: LoadedPack, goal: number): Generator<void, string> {
    let next: WhatIf;
    try {
      next = new WhatIf(fork, draft, this.options);
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      const cure = fork.checkpoint ? " Undo that change, or start the what-if at tick 0." : "";
      return `The draft does not fit the battle at tick ${fork.checkpoint?.tick ?? 0}: ${error.message}.${cure}`;
    }
    while (!next.seek(goal, 1)) yield;
    this.whatIf = next;
    this.misfit = "";
    this.servedHash = served.hash;
    return "";
  }
}
