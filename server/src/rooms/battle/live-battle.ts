import { randomInt, randomUUID } from "node:crypto";
import type { Client } from "@colyseus/core";
import type { Logger } from "pino";
import type { BattleState } from "../../../../shared/wire/index.ts";
import { runLine } from "../../console/index.ts";
import type { LoadedPack } from "../../content/index.ts";
import { Battle, type BattleOptions, type Command, type CommandResult } from "../../engine/index.ts";
import { Recorder } from "../../replay/recorder.ts";
import type { Turnout } from "../../replay/turnout.ts";
import type { Totals } from "../../replay/totals.ts";
import type { Recording, Settlement, Standing, Tenant } from "../../store/index.ts";
import { logBattle } from "./battle-log.ts";
import { DrivenBattle } from "./driven-battle.ts";
import { limitsOf, playerOf, type RoomHost } from "../host.ts";
import type { Arrival } from "../moving/adoption.ts";
import { Projection } from "../sync/projection/projection.ts";
import { Rewind } from "../seats/rewind.ts";

/** A battle that has not begun. */
export function freshBattle(
  loaded: LoadedPack,
  encounter: string,
  {
    seed = randomInt(2 ** 32),
    setup,
    linked,
  }: Partial<Pick<BattleOptions, "seed" | "setup" | "linked">> = {},
): Recorder {
  const battle = new Battle(loaded.pack, { seed, encounter, setup, linked, console: runLine });
  return new Recorder({ id: randomUUID(), loaded, seed, setup, battle });
}

/** A battle with players in it: their inputs go in through the journal, and its state comes out. */
export class LiveBattle extends DrivenBattle {
  readonly id: string;
  readonly loaded: LoadedPack;
  readonly battle: Battle;
  readonly recording: Recording;
  readonly turnout: Turnout;
  readonly projection: Projection;
  readonly totals: Totals;
  readonly log: Logger;
  /** The tick at which a player last moved, pressed or cast, or a game master typed; null if none has. */
  playedAt: number | null;
  /** It has had a command or a tick, or is a backend's. */
  private touched: boolean;

  constructor(
    host: RoomHost,
    { recorder, claim, record }: Pick<Arrival, "recorder"> & Partial<Arrival>,
    tenant: Tenant,
    state: BattleState,
    log: Logger,
  ) {
    super();
    this.id = recorder.header.id;
    this.loaded = recorder.loaded;
    this.battle = recorder.battle;
    this.turnout = recorder.turnout;
    this.totals = recorder.totals;
    this.playedAt = record?.playedAt ?? null;
    this.touched = claim !== undefined || recorder.header.setup !== undefined;
    this.log = log.child({ battle: this.id });
    this.projection = new Projection(this.battle, state, limitsOf(host).reconnectSeconds);
    state.battle = this.id;
    state.pack = this.loaded.hash;
    logBattle(this.battle, this.log, host.metrics);
    this.recording = host.keeper.record(recorder, {
      tenant: host.durable ? tenant : undefined,
      claim,
      unplayed: true,
    });
  }

  apply(command: Command): CommandResult {
    if (this.battle.outcome) return { code: "ended" };
    this.touched = true;
    // What is refused is not play. What throws is, so that its replay is kept.
    let play = command.type === "cast" || command.type === "player" || command.type === "console";
    try {
      const result = this.recording.apply(command);
      play &&= result.code === "ok" || command.type === "console";
      return result;
    } finally {
      if (play) this.played();
    }
  }

  /** Gives a seated player's connection the controls, in place of any earlier one. */
  connect(client: Client, index: number): void {
    const rewind = new Rewind(client, this.battle.pack.settings.tickRate);
    this.drive(playerOf(client), client.sessionId, index, rewind);
  }

  step(): void {
    this.takeInputs();
    this.touched = true;
    this.recording.step();
  }

  /** Closes the journal and grants the rewards. Null if nobody ever took a seat and no tick was run. */
  finish(error?: unknown, standings?: Standing[]): Settlement | null {
    const cause = this.battle.outcome?.cause ?? (this.projection.state.cause || undefined);
    const settlement = this.recording.finish(error, standings, cause);
    return this.touched ? settlement : null;
  }

  protected played(): void {
    this.playedAt = this.battle.tick;
    this.recording.played();
  }
}
