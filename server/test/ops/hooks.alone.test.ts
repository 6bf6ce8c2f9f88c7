// A studio's own code beside Fray's rooms, in its own Colyseus server.
import { rmSync } from "node:fs";
import { defineServer, matchMaker } from "colyseus";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { connect, type BattleClient } from "../../../client-sdk/src/index.ts";
import { collect } from "../../../client-sdk/test/support/play.ts";
import { type BattleHandle, createFray, type Fray, z } from "../../src/index.ts";
import { PACK, winWithLoot } from "../moving/support.ts";
import { tempFolder } from "../support/server.ts";
import { freePort } from "../support/services.ts";
import { eventually, writePack } from "./support.ts";

const [data, pack] = [tempFolder(), writePack(PACK)];
const handles = new Map<string, BattleHandle>();
let heard: unknown[][];
let fray: Fray;
let url: string;
let stop: () => Promise<void>;

beforeEach(() => void (heard = []));

beforeAll(async () => {
  fray = await createFray({
    data,
    pack,
    logLevel: "silent",
    linger: "1s",
    shedLoad: false,
    authenticate: async (token) => ({ id: token!, name: token!, role: "player" }),
    hooks: {
      onBattle(battle) {
        handles.set(battle.roomId, battle);
        heard.push(["battle", battle.id, battle.encounter, battle.resumed]);
        battle.custom = { votes: 0 };
        battle.onMessage("vote", z.int(), (from, votes) => {
          if (votes < 0) throw new Error("the studio's bug");
          battle.custom = { votes };
          battle.send("voted", from.name);
          battle.send("thanks", votes, from.id);
          return votes + 1;
        });
      },
      onJoin(battle, { id, seat }) {
        heard.push(["join", battle.id, id, seat]);
        throw new Error("the studio's bug");
      },
      onLeave: async (battle, { id }) => {
        heard.push(["leave", battle.id, id]);
        throw new Error("the studio's bug");
      },
      onResult: (battle, result) => heard.push(["result", battle.id, result]),
      onClose: (battle) => heard.push(["close", battle.id]),
    },
  });
  const server = defineServer({
    rooms: fray.rooms,
    express: (app) => void app.use(fray.routes),
    greet: false,
  });
  const port = await freePort();
  await server.listen(port, "127.0.0.1");
  url = `http://127.0.0.1:${port}`;
  stop = () => server.gracefullyShutdown(false);
});

afterAll(async () => {
  await fray.close();
  await stop();
  for (const folder of [data, pack]) rmSync(folder, { recursive: true });
});

const as = (token: string) => connect(url, { token, storage: null });
const about = ({ id }: BattleClient) =>
  heard.filter(([, battle]) => battle === id).map(([what, , ...rest]) => [what, ...rest]);
const contextOf = (token: string) => ({ token, headers: new Headers(), ip: "" });

function kept(battle: BattleClient) {
  onTestFinished(() => battle.leave());
  return battle;
}

test("hooks hear of a battle from its opening to its stored result, and a drop is no leaving", async () => {
  const ann = kept(await (await as("ann")).create({ encounter: "raid" }));
  const fan = await (await as("fan")).spectate(ann.roomId);
  ann.drop();
  await eventually(() => expect(ann.status).toBe("reconnecting"));
  await eventually(() => expect(ann.status).toBe("connected"));
  expect(handles.get(ann.roomId)!.visitors.map(({ id }) => id)).toEqual(["ann", "fan"]);
  await fan.leave();
  await winWithLoot(ann);
  await eventually(() => expect(about(ann).map(([what]) => what)).toContain("result"));
  await ann.leave();
  await eventually(() => expect(about(ann).at(-1)).toEqual(["close"]));
  const stored = (await fray.results()).results.find(({ battle }) => battle === ann.id);
  expect(stored).toMatchObject({ reason: "victory", players: [{ id: "ann", won: true }] });
  expect(about(ann)).toEqual([
    ["battle", "raid", false],
    ["join", "ann", 0],
    ["join", "fan", null],
    ["leave", "fan"],
    ["result", stored],
    ["leave", "ann"],
    ["close"],
  ]);
});

test("a studio's messages and state travel beside Fray's, and its faults harm no battle", async () => {
  const ann = kept(await (await as("ann")).create({ encounter: "raid" }));
  const bo = kept(await (await as("bo")).joinById(ann.roomId));
  const [changes, told] = [collect(bo, "custom"), [] as unknown[]];
  for (const [name, battle] of Object.entries({ ann, bo }))
    for (const type of ["voted", "thanks"])
      battle.onMessage(type, (message) => told.push(`${name} ${type} ${message}`));
  expect(bo.custom).toEqual({ votes: 0 });
  ann.send("vote", 2);
  await eventually(() => expect(changes).toEqual([{ votes: 2 }]));
  await eventually(() => expect(told.toSorted()).toEqual(["ann thanks 2", "ann voted ann", "bo voted ann"]));
  expect(await bo.request("vote", 5)).toBe(6);
  await expect(bo.request("vote", "many")).rejects.toThrow("badMessage");
  await expect(bo.request("vote", -1)).rejects.toThrow("Try again");
  ann.send("vote", -1);
  expect(await ann.checkSync()).toMatchObject({ same: true });

  const handle = handles.get(ann.roomId)!;
  expect(() => handle.onMessage("input", z.unknown(), () => {})).toThrow("Fray's own");
  expect(() => handle.send("reward")).toThrow("Fray's own");
  expect(() => (handle.custom = "x".repeat(9000))).toThrow("8192 characters");
  expect([handle.custom, ann.status]).toEqual([{ votes: 5 }, "connected"]);
});

test("a player who is removed does not come back, and cannot", async () => {
  const ann = kept(await (await as("ann")).create({ encounter: "raid" }));
  const client = await as("bo");
  const bo = await client.joinById(ann.roomId);
  const [statuses, closed] = [collect(bo, "status"), bo.next("closed")];
  expect(await handles.get(ann.roomId)!.remove("bo")).toBe(true);
  expect([await closed, statuses]).toMatchObject([{ code: "removed" }, ["closed"]]);
  await expect(client.joinById(ann.roomId)).rejects.toMatchObject({ code: "forbidden" });
  await eventually(() => expect(about(ann).at(-1)).toEqual(["leave", "bo"]));
});

test.each<[string, (roomId: string) => ReturnType<typeof matchMaker.joinById>]>([
  ["joinById with a token", (roomId) => matchMaker.joinById(roomId, {}, contextOf("bo"))],
  ["joinById, with the token that the client brings", (roomId) => matchMaker.joinById(roomId)],
  ["joinOrCreate", () => matchMaker.joinOrCreate("battle", { encounter: "raid" }, contextOf("bo"))],
  ["join, with the token that the client brings", () => matchMaker.join("battle", { encounter: "raid" })],
  [
    "reserveSeatFor, whose options cannot say who it is for",
    async (roomId) => {
      const request = { identity: { id: "eve", name: "eve", role: "admin" } };
      return matchMaker.reserveSeatFor(
        await matchMaker.getRoomById(roomId),
        { request },
        { id: "bo", name: "bo" },
      );
    },
  ],
])("Colyseus hands out a seat by %s", async (_name, reserve) => {
  await eventually(async () => expect(await matchMaker.query({ name: "battle" })).toEqual([]));
  kept(await (await as("cy")).create({ encounter: "raid", private: true }));
  const { roomId } = await matchMaker.createRoom("battle", { encounter: "raid" });
  const bo = kept(await (await as("bo")).enter(await reserve(roomId)));
  expect([bo.roomId, bo.seat?.name, bo.me?.alive]).toEqual([roomId, "bo", true]);
  expect(handles.get(roomId)!.visitors).toMatchObject([{ id: "bo", role: "player" }]);
  await winWithLoot(bo);
});

test("a reservation that names nobody, or a class that there is not, is refused with the cause", async () => {
  const ann = kept(await (await as("ann")).create({ encounter: "raid" }));
  const [room, bo] = [await matchMaker.getRoomById(ann.roomId), await as("bo")];
  await expect(bo.enter(await matchMaker.reserveSeatFor(room, {}, { user: 7 }))).rejects.toThrow(
    "{ id, name, role }",
  );
  const unfit = await matchMaker.reserveSeatFor(room, { class: "bard" }, { id: "bo" });
  await expect(bo.enter(unfit)).rejects.toThrow("bard");
});
