// Mistakes that only plain JavaScript can make, hence the casts to `never`.
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { connect, type BattleClient, type FrayClient } from "../../src/index.ts";
import { SDK_PACK } from "../support/play.ts";

let server: TestServer;
let fray: FrayClient;
let battle: BattleClient;

beforeAll(async () => {
  server = await startTestServer({ pack: SDK_PACK });
  fray = await connect(server.url);
  battle = await fray.create({ encounter: "yard" });
});

afterAll(async () => {
  await battle.leave();
  await server.stop();
});

const badRequest = (cause: string) => ({
  name: "FrayError",
  code: "badRequest",
  message: expect.stringContaining(cause),
});

test.each<[string, () => Promise<unknown>]>([
  ["address must be a string, not an object", () => connect({ name: "Ann" } as never)],
  ['not "Ann"', () => connect(server.url, "Ann" as never)],
  ['no option "tokn"', () => connect(server.url, { tokn: "a.b.c" } as never)],
  [
    '"token" must be a string or a function',
    () => connect(server.url, { token: Promise.resolve("") as never }),
  ],
  ['"simulate" must be { latency, jitter }, not 100', () => connect(server.url, { simulate: 100 as never })],
  ['no option "jiter"', () => connect(server.url, { simulate: { latency: 1, jiter: 1 } as never })],
  ['such as { encounter, class, team, loading }, not "bout"', () => fray.join("bout" as never)],
  ['no option "encouter"; expected one of encounter', () => fray.join({ encouter: "yard" } as never)],
  ['no option "private"', () => fray.join({ private: true } as never)],
  ['"private" must be true or false', () => fray.create({ private: "yes" as never })],
  ['not "bout"', () => fray.queue("bout" as never)],
  ["must be an AbortSignal", () => fray.queue({ encounter: "bout", signal: new AbortController() as never })],
  ["id must be a string, not undefined", () => fray.joinById(undefined as never)],
  ['no option "clas"', () => fray.joinById(battle.roomId, { clas: "giant" } as never)],
  ["code must be a string, not null", () => fray.joinByCode(battle.code!)],
  ["code must be a string, not undefined", () => fray.spectate(undefined as never)],
  ["{ limit, before }, not 5", () => fray.profile.history(5 as never)],
  ['or { x, y }, not "Bob"', () => battle.cast("smite", "Bob" as never)],
  ["or { x, y }, not an array", () => battle.cast("meteor", [1, 2] as never)],
  ["or { x, y }, not an object", () => battle.cast("smite", battle.seat as never)],
  ["(skill.info.id) must be a string", () => battle.cast(battle.skills[0] as never, battle.me)],
  ["line must be a string", () => battle.console(undefined as never)],
  ['no event "end"', () => battle.next("end" as never)],
])("a mistaken call rejects with: %s", async (cause, call) => {
  await expect(call()).rejects.toMatchObject(badRequest(cause));
});

test.each<[string, () => unknown]>([
  ["x must be a number, not an object", () => battle.move({ x: 1, y: 0 } as never, undefined as never)],
  ['no event "buffchanged"', () => battle.on("buffchanged" as never, () => undefined)],
  ["listener must be a function", () => battle.on("tick", undefined as never)],
])("a mistaken call that returns no promise throws: %s", (cause, call) => {
  expect(call).toThrow(expect.objectContaining(badRequest(cause)));
});

test("a token or a name that storage did not have makes a guest", async () => {
  const { player } = await connect(server.url, {
    token: null as never,
    name: null as never,
    smooth: undefined,
  });
  expect(player.role).toBe("player");
});
