import {
  FrayError,
  type BattleClient,
  type FrayClient,
  type JoinOptions,
} from "../../client-sdk/src/index.ts";
import { sayGoodbye, type BattleSocket } from "../../client-sdk/src/link.ts";
import { BattleState, CLIENT_MESSAGES, PROTOCOL_VERSION } from "../../shared/wire/index.ts";
import { tallyFailure } from "./bot.ts";
import { decide } from "./fighter.ts";
import { pause } from "./pause.ts";
import type { Tally } from "./tally.ts";

/**
 * A fighter that costs the server what any player does, but decodes no patch: it sees the battle through another
 * bot of its room. Decoding is most of what a bot costs.
 */
export class LightBot {
  readonly #socket: BattleSocket;

  private constructor(socket: BattleSocket) {
    this.#socket = socket;
    socket.serializer.patch = () => [];
  }

  static async join(client: FrayClient, room: string, options: JoinOptions): Promise<LightBot> {
    const joining = client.colyseus.joinById(room, { ...options, protocol: PROTOCOL_VERSION }, BattleState);
    return new LightBot((await joining) as BattleSocket);
  }

  /** Fights until `guide` has left, and leaves. `tally` gives the tally of the moment. */
  async play(guide: BattleClient, think: number, tally: () => Tally): Promise<void> {
    const socket = this.#socket;
    const playing = (): boolean => guide.status !== "closed" && !guide.outcome;
    socket.listen({
      patched: () => tally().counts.patches++,
      message() {},
      closed(code) {
        if (!playing()) return;
        tallyFailure(tally(), "connection", new FrayError("network", `The connection closed with ${code}`));
      },
    });
    let [countedAt, bytes] = [performance.now(), socket.bytesReceived];
    const over = new AbortController();
    guide.on("closed", () => over.abort());
    while (socket.connection.isOpen && playing()) {
      if (this.#act(guide)) tally().counts.inputs++;
      await pause(think * (0.5 + Math.random()), over.signal);
      const now = performance.now();
      tally().counts.clientSeconds += (now - countedAt) / 1000;
      tally().counts.bytes += socket.bytesReceived - bytes;
      [countedAt, bytes] = [now, socket.bytesReceived];
    }
    await this.leave();
  }

  leave(): Promise<void> {
    return sayGoodbye(this.#socket);
  }

  /** Whether it had a unit to send an input for. */
  #act(guide: BattleClient): boolean {
    const socket = this.#socket;
    const { state, units, areas, catalog, tick } = guide;
    const me = guide.seats[state.seats.findIndex((seat) => seat.session === socket.sessionId)]?.unit;
    if (!me) return false;
    const bar = [...state.units.values()].find(({ id }) => id === me.id)?.skills.values() ?? [];
    const skills = [...bar]
      .filter(({ readyAt }) => readyAt <= tick)
      .map(({ skill }) => catalog.skills[skill]!);
    const { x, y, press = "", cast } = decide({ me, units, skills, areas }, Math.random);
    const button = catalog.buttons.indexOf(press);
    socket.send(CLIENT_MESSAGES.input, { x, y, presses: button < 0 ? 0 : 1 << button });
    // A lost connection is tallied once, when it closes.
    if (cast) socket.request(CLIENT_MESSAGES.cast, cast).catch(() => undefined);
    return true;
  }
}
