import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished } from "vitest";
import { connect, type ConnectOptions } from "../../../client-sdk/src/index.ts";
import type { Backend, MadeMatch, MatchEnded } from "../../src/backend/index.ts";
import { packagePath } from "../../src/paths.ts";
import { kept } from "../moving/site.ts";
import { call, eventually } from "../ops/support.ts";
import { freePort } from "../support/services.ts";

export const SECRET = `whsec_${Buffer.from("a secret of twenty-four bytes").toString("base64")}`;
export const EXAMPLE_PACK = packagePath("server", "examples", "backend", "pack.yaml");

/** Nothing happens in it unless a player or the backend does it. */
export const PACK = `
resources:
  potions: { max: 9 }
buffs:
  veteran: { effects: [{ type: stat, stat: maxHp, add: 100 * level }] }
skills:
  jab: { do: [{ type: damage, amount: 1, school: pure }] }
  slay: { cost: { potions: 1 }, do: [{ type: damage, amount: 1000000, school: pure }] }
units:
  knight: { skills: [jab] }
  cleric: { skills: [jab] }
  ogre: { stats: { maxHp: 1000000 } }
items:
  charm: { slot: neck, stats: { maxHp: 10 } }
encounters:
  raid: &raid
    access: backend
    vars: { difficulty: 1 }
    classes: [knight, cleric]
    seats: [&seat { class: knight }, *seat, *seat]
    spawns: [{ unit: ogre, name: boss, team: 2, x: 5 }]
    loot: { table: [{ item: charm }] }
    effects:
      - { type: trigger, event: signal, if: event.name == "harder", do: [{ type: setVar, var: difficulty, add: event.number1 }] }
      - { type: trigger, event: signal, if: event.name == "win", do: [{ type: endBattle, winner: 1 }] }
  open: { seats: [*seat], spawns: [{ unit: ogre, name: boss, team: 2, x: 5 }] }
  plaza: { endless: true, seats: [*seat] }
`;

export const ADA = {
  id: "ada",
  name: "Ada",
  class: "cleric",
  stats: { maxHp: 4000 },
  skills: ["slay"],
  buffs: [{ buff: "veteran", level: 3 }],
  items: [
    { item: "charm", quality: 2 },
    {
      slot: "ring",
      stats: { maxHp: 1 },
      effects: [
        {
          type: "periodic",
          every: "3t",
          do: [{ type: "damage", amount: 1, school: "pure", to: { of: "enemies" } }],
        },
      ],
    },
  ],
  resources: { potions: 2 },
};

export async function joinWith(
  url: string,
  { roomId, tickets }: MadeMatch,
  player: string,
  loading?: boolean,
  options: ConnectOptions = {},
) {
  const fray = await connect(url, { token: tickets[player], storage: null, ...options });
  return kept(await fray.joinById(roomId, { loading }));
}

export const resultOf = (backend: Backend, id: string) =>
  eventually(
    async () => (await backend.getMatch(id)).result ?? Promise.reject(new Error(`${id} has no result`)),
  );

/** A server on one port, which a test can take down and bring back. */
export async function listening(listener: RequestListener) {
  const port = await freePort();
  const server = createServer(listener);
  const up = async () =>
    void (server.listening || (await once(server.listen(port, "127.0.0.1"), "listening")));
  const down = async () => {
    if (!server.listening) return;
    const closed = once(server.close(), "close");
    server.closeAllConnections();
    await closed;
  };
  await up();
  onTestFinished(down);
  return { url: `http://127.0.0.1:${port}`, up, down };
}

/** Verifies each post, and answers it as `answer` does. */
export async function receiver(
  answer = (_event: MatchEnded, response: ServerResponse): unknown => response.end(),
) {
  const posts: { id: string; event: MatchEnded }[] = [];
  const server = await listening(async (request: IncomingMessage, response) => {
    const headers = request.headers as Record<string, string>;
    const event = new Webhook(SECRET).verify(await text(request), headers) as MatchEnded;
    posts.push({ id: headers["webhook-id"]!, event });
    answer(event, response);
  });
  return { ...server, posts, about: (match: string) => posts.filter(({ event }) => event.data.id === match) };
}

/** What docs/backend.md has its reader do, with players. */
export async function expectExampleToPay(frayUrl: string, studioUrl: string) {
  const fight = {
    body: { id: "fight-1", party: ["ada", "bob"] },
    headers: { "content-type": "application/json" },
  };
  const match = (await call(studioUrl, "POST /fights", fight)).json as MadeMatch;
  expect((await call(studioUrl, "POST /fights", fight)).json.roomId).toBe(match.roomId);
  const party = await Promise.all(["ada", "bob"].map((player) => joinWith(frayUrl, match, player)));
  expect(party.map(({ me }) => [me!.name, me!.maxHp])).toEqual([
    ["Ada", 165],
    ["Bob", 145],
  ]);
  await eventually(async () => {
    for (const battle of party)
      await battle.cast(
        "strike",
        battle.units.find(({ name }) => name === "troll")!,
      );
    expect(party[0]!.outcome?.winner).toBe(1);
  });
  await eventually(async () => expect(await goldOf(studioUrl)).toEqual([100, 100]));
}

export const goldOf = (studioUrl: string) =>
  Promise.all(["ada", "bob"].map(async (id) => (await call(studioUrl, `GET /characters/${id}`)).json.gold));
