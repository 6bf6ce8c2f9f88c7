import type { BattleClient, FrayClient, JoinOptions } from "../../client-sdk/src/index.ts";
import { Link, sayGoodbye, type BattleSocket } from "../../client-sdk/src/link.ts";
import { BattleState, CLIENT_MESSAGES, PROTOCOL_VERSION } from "../../shared/wire/index.ts";
import { tallyFailure } from "./bot.ts";
import { decide } from "./fighter.ts";
import { pause } from "./pause.ts";
import type { Tally } from "./tally.ts";

const RECONNECT_FOR_MS = 60_000;

/**
 * A fighter that costs the server what any player does, but decodes no patch: it sees the battle through another
 * bot of its room. Decoding is most of what a bot costs.
 */
export class LightBot {
  readonly #first: BattleSocket;
  readonly #rejoin: () => Promise<BattleSocket>;

  private constructor(first: BattleSocket, rejoin: () => Promise<BattleSocket>) {
    this.#first = first;
    this.#rejoin = rejoin;
  }

  static async join(client: FrayClient, room: string, options: JoinOptions): Promise<LightBot> {
    const enter = async (resumes?: string): Promise<BattleSocket> => {
      const asked = { ...options, resumes, protocol: PROTOCOL_VERSION };
      const socket = (await client.colyseus.joinById(room, asked, BattleState)) as BattleSocket;
      socket.serializer.patch = () => [];
      return socket;
    };
    const first = await enter();
    return new LightBot(first, () => enter(first.sessionId));
  }

  /** Fights until `guide` has left, and leaves. `tally` gives the tally of the moment. */
  async play(guide: BattleClient, think: number, tally: () => Tally): Promise<void> {
    const playing = (): boolean => guide.status !== "closed" && !guide.outcome;
    const link = new Link(
      this.#first,
      { rejoin: this.#rejoin, patience: RECONNECT_FOR_MS, keepPinging: false },
      {
        resumed: () => tally().counts.reconnects++,
        patched: () => tally().counts.patches++,
        message() {},
        pinged() {},
        interrupted() {},
        closed: (error) => error && playing() && tallyFailure(tally(), "connection", error),
      },
    );
    link.start();
    let [countedAt, bytes] = [performance.now(), link.bytesReceived];
    const over = new AbortController();
    guide.on("closed", () => over.abort());
    while (link.status !== "closed" && playing()) {
      const connected = link.status === "connected";
      if (connected && this.#act(link, guide)) tally().counts.inputs++;
      await pause(think * (0.5 + Math.random()), over.signal);
      const now = performance.now();
      if (connected) {
        tally().counts.clientSeconds += (now - countedAt) / 1000;
        tally().counts.bytes += link.bytesReceived - bytes;
      }
      [countedAt, bytes] = [now, link.bytesReceived];
    }
    await link.leave();
  }

  /** For one that will not play. */
  leave(): Promise<void> {
    return sayGoodbye(this.#first);
  }

  /** Whether it had a unit to send an input for. */
  #act(link: Link, guide: BattleClient): boolean {
    const { state, units, areas, catalog, tick } = guide;
    const me = guide.seats[state.seats.findIndex((seat) => seat.session === link.socket.sessionId)]?.unit;
    if (!me) return false;
    const bar = [...state.units.values()].find(({ id }) => id === me.id)?.skills.values() ?? [];
    const skills = [...bar]
      .filter(({ readyAt }) => readyAt <= tick)
      .map(({ skill }) => catalog.skills[skill]!);
    const { x, y, press = "", cast } = decide({ me, units, skills, areas }, Math.random);
    const button = catalog.buttons.indexOf(press);
    link.send(CLIENT_MESSAGES.input, { x, y, presses: button < 0 ? 0 : 1 << button });
    // A lost connection is tallied once, when it closes.
    if (cast) link.request(CLIENT_MESSAGES.cast, cast).catch(() => undefined);
    return true;
  }
}
