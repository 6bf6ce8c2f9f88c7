import type { BattleClient, FrayClient, JoinOptions } from "../../client-sdk/src/index.ts";
import { inLanes } from "../../shared/lanes.ts";
import { Bot, THINK_MS, tallyFailure } from "./bot.ts";
import { LightBot } from "./light-bot.ts";
import type { Misbehaviour } from "./misbehaviour.ts";
import { pause } from "./pause.ts";
import type { Group } from "./script.ts";
import { addTally, emptyTally, type Tally } from "./tally.ts";

export interface Target {
  url: string;
  /** An admin's token. */
  token?: string;
}

/** A room's worth of bots. */
export interface Troop {
  /** Plays until `signal` aborts. It calls `arrived` once every bot has joined or failed to. */
  run(signal: AbortSignal, arrived: () => void): Promise<void>;
  takeTally(): Tally;
}

const RETRY_MS = 1000;
/** The bots of one room that join at a time. Hundreds at once would outwait their own seats' reservations. */
const AT_ONCE = 24;

/** Well-behaved bots that enter a battle together, and another each time one ends. */
export class Party implements Troop {
  readonly #group: Group;
  readonly #name: string;
  readonly #target: Target;
  readonly #admin: FrayClient | null;
  readonly #bots: (Bot | undefined)[] = [];
  #tally = emptyTally();

  constructor(group: Group, name: string, target: Target, admin: FrayClient | null) {
    this.#group = group;
    this.#name = name;
    this.#target = target;
    this.#admin = admin;
  }

  async run(signal: AbortSignal, arrived: () => void): Promise<void> {
    const { bots, spectators, join } = this.#group;
    const everyone = Array.from({ length: bots + spectators }, (_, index) => index);
    // Matchmaking may part them, and then one's battle ending is no reason for the others to leave theirs.
    const teams = join === "private" ? [everyone] : everyone.map((index) => [index]);
    let waiting = teams.length;
    await Promise.all(
      teams.map(async (team) => {
        for (let round = 0; !signal.aborted; round++) {
          const { playing, light } = await this.#enter(team, signal);
          if (round === 0 && --waiting === 0) arrived();
          if (playing.length === 0) await pause(RETRY_MS, signal);
          await Promise.all([
            this.#follow(light, playing[0]?.battle),
            ...playing.map((bot) => this.#stay(bot, signal)),
          ]);
        }
      }),
    );
  }

  takeTally(): Tally {
    const tally = this.#tally;
    this.#tally = emptyTally();
    for (const bot of this.#bots) if (bot) addTally(tally, bot.takeTally());
    return tally;
  }

  async #enter(team: number[], signal: AbortSignal): Promise<{ playing: Bot[]; light: LightBot[] }> {
    const { encounter, join, bots, class: classes } = this.#group;
    // The first bot is never light: the others see through it.
    const isLight = (index: number): boolean =>
      index >= Math.max(1, bots - this.#group.light) && index < bots;
    const optionsOf = (index: number): JoinOptions => ({ encounter, class: classes[index % classes.length] });
    const light: LightBot[] = [];
    let room: Promise<string> | undefined;
    let host: Promise<BattleClient> | undefined;
    const enter = async (client: FrayClient, index: number): Promise<BattleClient> => {
      const options = optionsOf(index);
      if (join === "queue") return client.queue({ ...options, encounter, signal });
      if (join === "matchmaking") return client.join(options);
      if (!room) {
        if (index >= bots) throw new Error("there is no battle to watch, since no player signed in");
        // Only staff may open some encounters, so there the admin opens the room and watches until the bots are in.
        if (this.#group.staffOnly) host = this.#admin?.create({ encounter, private: true, spectate: true });
        const created = host ?? client.create({ ...options, private: true });
        room = created.then((battle) => battle.code ?? battle.roomId);
        room.catch(() => undefined);
        if (!host) return created;
      }
      return index < bots ? client.joinByCode(await room, options) : client.spectate(await room);
    };

    // A queue lets nobody in until all are there.
    const atOnce = join === "private" ? AT_ONCE : team.length;
    await inLanes(atOnce, team, (index) => this.#signIn(index));
    const playing = await inLanes(atOnce, team, async (index) => {
      const bot = this.#bots[index];
      try {
        if (bot && room && isLight(index)) {
          light.push(await LightBot.join(bot.client, await room, optionsOf(index)));
          bot.joined();
        } else if (bot) bot.play(await enter(bot.client, index));
      } catch (error) {
        if (!signal.aborted) bot?.failed("join", error);
      }
      return bot?.battle ? [bot] : [];
    });
    await host?.then((battle) => battle.leave()).catch(() => undefined);
    return { playing: playing.flat(), light };
  }

  /** Light bots play for as long as the bot that they see through does. */
  async #follow(light: LightBot[], guide: BattleClient | null | undefined): Promise<void> {
    const { think = THINK_MS } = this.#group;
    await Promise.all(light.map((bot) => (guide ? bot.play(guide, think, () => this.#tally) : bot.leave())));
  }

  async #signIn(index: number): Promise<void> {
    const { behaviour, think, checkEvery, dropEvery, dropFor, smooth, latency, jitter } = this.#group;
    try {
      this.#bots[index] ??= await Bot.connect(this.#target.url, {
        name: `Bot ${this.#name}.${index + 1}`,
        adminToken: this.#target.token,
        behaviour: behaviour as Exclude<typeof behaviour, Misbehaviour>,
        simulate: latency + jitter > 0 ? { latency, jitter } : undefined,
        think,
        checkEvery,
        dropEvery,
        dropFor,
        smooth,
      });
    } catch (error) {
      tallyFailure(this.#tally, "sign-in", error);
    }
  }

  async #stay(bot: Bot, signal: AbortSignal): Promise<void> {
    const { battle } = bot;
    const { stay } = this.#group;
    if (battle && !battle.outcome) {
      const over = new AbortController();
      battle.on("ended", () => over.abort());
      battle.on("closed", () => over.abort());
      await pause(stay ? stay * (0.5 + Math.random()) : Infinity, signal, over.signal);
    }
    await bot.leave();
  }
}
