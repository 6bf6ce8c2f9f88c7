// Players who keep to the protocol and try to get more than their due.
import type { FrayClient } from "../../client-sdk/src/index.ts";
import type { Socket } from "../../client-sdk/src/socket.ts";
import { QUEUE_ROOM, type QueueMessages } from "../../shared/wire/index.ts";
import { pause } from "./pause.ts";

/** One try of a greedy bot. */
export interface Attempt {
  client: FrayClient;
  encounter: string;
  signal: AbortSignal;
  /** Call on getting into a battle or a queue. */
  joined(): void;
}

/** What came of it. `gained` if it got what no player should. */
export interface Fate {
  what: string;
  gained?: boolean;
}

const HOARD_MS = 20_000;
const REQUEUES = 3;
const PARTNER_WAIT_MS = 2000;
const LITTER = 5;
const FEINTS = 4;
const FEINT_MS = 500;
const CLEAR_METRES = 10;

/** Queues, and gives the match's room without going to it; null if there was none in time. */
async function matchFor({ client, encounter, signal, joined }: Attempt): Promise<string | null> {
  const queue = (await client.colyseus.joinOrCreate(QUEUE_ROOM, { encounter })) as Socket;
  joined();
  const over = new AbortController();
  let roomId: string | null = null;
  queue.listen({
    patched: () => undefined,
    closed: () => over.abort(),
    message(type, payload) {
      if (type !== "match") return;
      roomId = (payload as QueueMessages["match"]).roomId;
      over.abort();
    },
  });
  await pause(PARTNER_WAIT_MS, signal, over.signal);
  queue.abandon();
  return roomId;
}

export const GREED = {
  /** Opens private rooms until it is refused, and plays in none. */
  async hoard({ client, encounter, signal, joined }: Attempt): Promise<Fate> {
    const held = [];
    try {
      while (!signal.aborted) {
        held.push(await client.create({ encounter, private: true }));
        joined();
      }
    } catch (error) {
      if (held.length === 0) throw error;
      await pause(HOARD_MS, signal);
    } finally {
      await Promise.all(held.map((battle) => battle.leave()));
    }
    return { what: `held ${held.length} rooms` };
  },

  /** Queues again as soon as it has a match, and never goes. */
  async noShow(attempt: Attempt): Promise<Fate> {
    const rooms = new Set<string | null>();
    for (let asked = 0; asked < REQUEUES; asked++) rooms.add(await matchFor(attempt));
    rooms.delete(null);
    // An unused match closes after some seconds, so the next may fairly be another.
    return { what: `got ${rooms.size} matches in ${REQUEUES} tries`, gained: rooms.size === REQUEUES };
  },

  /** Opens battles and leaves them at once. */
  async litter({ client, encounter, joined }: Attempt): Promise<Fate> {
    for (let made = 0; made < LITTER; made++) {
      await (await client.create({ encounter })).leave();
      joined();
    }
    const gained = Boolean((await client.profile.history({ limit: 1 })).data?.battles.length);
    return { what: gained ? "left records" : "left no record", gained };
  },

  /** Leaves a running battle, and comes back asking for another class and team. */
  async hop({ client, encounter, joined }: Attempt): Promise<Fate> {
    const first = await client.join({ encounter });
    joined();
    const { me, seat, seats } = first;
    const options = {
      class: first.encounter?.classes.find((id) => id !== me?.info.id),
      team: seats.find(({ team }) => team !== seat?.team)?.team,
    };
    await first.leave();
    const again = await client.joinById(first.roomId, options);
    const gained = again.me?.id !== me?.id;
    await again.leave();
    return { what: gained ? "got another unit" : "got the same unit", gained };
  },

  /** Takes a seat, taps a key, and casts at its own feet while it waits for the loot. */
  async freeload({ client, encounter, signal, joined }: Attempt): Promise<Fate> {
    const { encounters, units, skills } = await client.catalog();
    const { classes = [] } = encounters.find(({ id }) => id === encounter) ?? {};
    const caster = units.find(
      (unit) => classes.includes(unit.id) && unit.skills.some((index) => skills[index]!.aim === "ground"),
    );
    const battle = await client.join({ encounter, class: caster?.id });
    joined();
    battle.move(0.1, 0);
    const over = new AbortController();
    battle.on("loot", () => over.abort());
    battle.on("closed", () => over.abort());
    for (let casts = 0; casts < FEINTS && !signal.aborted && !over.signal.aborted;) {
      const { me } = battle;
      // A cast that reached an enemy would be a fair part in the fight.
      const near = battle.units.some(
        (unit) => me && unit.team !== me.team && Math.hypot(unit.x - me.x, unit.y - me.y) < CLEAR_METRES,
      );
      const ready = battle.skills.find(({ info, ready }) => ready && info.aim === "ground");
      if (me && ready && !near) {
        const code = await battle.cast(ready.info.id, { x: me.x, y: me.y }).catch(() => null);
        if (code === "ok") casts++;
      }
      await pause(FEINT_MS, signal, over.signal);
    }
    await pause(Infinity, signal, over.signal);
    await battle.leave();
    if (!battle.outcome?.won) return { what: battle.outcome ? "lost" : "still there at the end" };
    const gained = Boolean(battle.loot?.items.length);
    return { what: gained ? "won and was paid" : "won and was not paid", gained };
  },
};
