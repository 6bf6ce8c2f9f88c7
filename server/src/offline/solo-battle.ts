import { z } from "zod";
import { OFFLINE_SESSION, type RunTerms } from "../../../shared/offline.ts";
import { BattleState, CLIENT_MESSAGES, type CommandReply } from "../../../shared/wire/index.ts";
import { anyInput, castMessage, commandMessage, consoleMessage } from "../../../shared/wire/messages.ts";
import type { LoadedPack } from "../content/index.ts";
import { Battle, type Command, type CommandResult, runLine, unknownName } from "../portable.ts";
import { Recorder } from "../replay/recorder.ts";
import { DrivenBattle } from "../rooms/battle/driven-battle.ts";
import { ROOM_LIMITS } from "../rooms/host.ts";
import { Projection } from "../rooms/sync/projection/projection.ts";
import type { Viewer } from "../rooms/sync/projection/viewer.ts";

/** What a room allows a client that is no distance away. */
const REWIND = { allow: (claimed: number): number => Math.min(claimed, 2), echoed(): void {} };

// The battle checks the rest, against its pack.
const termsSchema = z.strictObject({
  encounter: z.string(),
  seed: z.uint32(),
  player: z
    .looseObject({ id: z.string().default("player"), name: z.string().default("Player") })
    .prefault({}),
  vars: z.record(z.string(), z.number()).default({}),
});

/**
 * One player's battle, under a room's rules and with no clock. A worker drives it as the player plays, and an
 * audit drives it again from their replay.
 */
export class SoloBattle extends DrivenBattle {
  readonly battle: Battle;
  readonly recorder: Recorder;
  readonly projection: Projection;
  readonly viewer: Viewer;
  readonly #player: string;
  #casts = { second: 0, count: 0 };

  constructor(loaded: LoadedPack, terms: RunTerms, id: string) {
    super();
    const parsed = termsSchema.safeParse(terms);
    if (!parsed.success) throw new Error(`The run's terms are wrong: ${z.prettifyError(parsed.error)}`);
    const { encounter, seed, player, vars } = parsed.data;
    const { encounters } = loaded.pack;
    if (!encounters.get(encounter)) throw new Error(unknownName("encounter", encounter, encounters.ids()));
    const setup = { vars, players: [player] };
    this.#player = player.id;
    this.battle = new Battle(loaded.pack, { seed, encounter, setup, console: runLine });
    this.recorder = new Recorder({ id, loaded, seed, setup, battle: this.battle });
    this.recorder.header.offline = true;
    this.apply({ type: "takeSeat", player: player.id, name: player.name });
    this.projection = new Projection(this.battle, new BattleState({ battle: id, pack: loaded.hash }));
    this.viewer = this.projection.addViewer(player.id);
    this.drive(player.id, OFFLINE_SESSION, this.battle.seatOf(player.id)!.index, REWIND);
    this.projection.flush();
  }

  apply(command: Command): CommandResult {
    return this.battle.outcome ? { code: "ended" } : this.recorder.apply(command);
  }

  /** Throws a `ZodError` at a malformed message. Null is for one that does not play the battle. */
  receive(type: string, payload: unknown): CommandReply | null {
    const player = this.#player;
    if (type === CLIENT_MESSAGES.input) {
      this.input(player, anyInput.parse(payload));
      return { code: "ok" };
    }
    if (type === CLIENT_MESSAGES.console)
      return this.apply({ type: "console", line: consoleMessage.parse(payload).line, by: player });
    if (type !== CLIENT_MESSAGES.cast && type !== CLIENT_MESSAGES.command) return null;
    if (this.projection.state.paused) return { code: "cannotAct" };
    if (type === CLIENT_MESSAGES.cast) {
      const { view, ...aim } = castMessage.parse(payload);
      return this.#mayCast() ? this.cast(player, aim, view) : { code: "tooFast" };
    }
    const { name, message } = commandMessage.parse(payload);
    return this.command(player, name, message);
  }

  /** Runs a tick, and says whether a patch is due. */
  step(): boolean {
    if (!this.battle.outcome) this.takeInputs();
    this.recorder.step();
    return this.battle.outcome !== null || this.battle.tick % this.projection.every === 0;
  }

  protected played(): void {}

  /** A room would close the connection of a client that sent more. */
  #mayCast(): boolean {
    const second = Math.floor(this.battle.tick / this.battle.pack.settings.tickRate);
    if (this.#casts.second !== second) this.#casts = { second, count: 0 };
    return ++this.#casts.count <= ROOM_LIMITS.messagesPerSecond;
  }
}
