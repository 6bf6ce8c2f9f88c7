import { rmSync } from "node:fs";
import { createServer } from "node:net";
import { pino } from "pino";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { addressKey } from "../../src/ops/http/guard.ts";
import { startServer, type SettingsInput } from "../../src/ops/index.ts";
import { startTestServer } from "../support/server.ts";
import { call, eventually, expectTicking, metric, play, writePack, type Call } from "./support.ts";

const pack = writePack();
afterAll(() => rmSync(pack, { recursive: true }));

async function start(settings: SettingsInput) {
  const server = await startTestServer({ pack, ...settings });
  onTestFinished(server.stop);
  const signIn = async (options?: Call) => (await call(server.url, "POST /auth/guest", options)).status;
  return { ...server, signIn, admin: await server.token("admin") };
}

const from = (address: string): Call => ({ headers: { "x-forwarded-for": address, "x-real-ip": address } });

test("the defaults let 200 guests from one address sign in and join raids at once", async () => {
  const { url, guest } = await start({ pack: undefined });
  const joins = Array.from({ length: 200 }, async () => {
    const { token } = await guest();
    return (await call(url, "POST /matchmake/joinOrCreate/battle", { token, body: {} })).status;
  });
  expect(new Set(await Promise.all(joins))).toEqual(new Set([200]));
});

test("sign-ins are limited by address, whatever address the client claims", async () => {
  const { url, signIn } = await start({ signInsPerMinute: 2 });
  expect([await signIn(from("192.0.2.1")), await signIn(from("192.0.2.2"))]).toEqual([200, 200]);
  const { status, headers } = await call(url, "POST /auth/guest", from("192.0.2.3"));
  expect(status).toBe(429);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
});

test("behind a trusted proxy, the address is the one that the proxy added", async () => {
  const { signIn } = await start({ signInsPerMinute: 1, trustProxy: "loopback" });
  expect(await signIn(from("192.0.2.1"))).toBe(200);
  expect(await signIn(from("192.0.2.2"))).toBe(200);
  expect(await signIn(from("198.51.100.9, 192.0.2.1"))).toBe(429);
});

test("a full node refuses to create a battle before it checks the token, and counts that once", async () => {
  const { url, admin } = await start({ maxRooms: 1 });
  const create = (token: string) =>
    call(url, "POST /matchmake/create/battle", { token, body: { encounter: "spar" } });
  expect((await create("forged")).status).toBe(401);
  expect((await create(admin)).status).toBe(200);
  expect((await create("forged")).json).toMatchObject({
    code: 503,
    error: expect.stringMatching(/^overloaded/),
  });
  expect(await metric(url, admin, 'fray_refusals_total{reason="overloaded"}')).toBe(1);
});

test("an IPv6 /64 is one address", () => {
  expect(addressKey("2001:db8::1")).toBe(addressKey("2001:0DB8:0:0:ffff:1:2:3"));
  expect(addressKey("2001:db8::1")).not.toBe(addressKey("2001:db8:0:1::1"));
  expect(addressKey("::ffff:192.0.2.1")).not.toBe(addressKey("::ffff:192.0.2.2"));
});

test("joins are limited by address, except for an admin's bots, who need no guest sign-in either", async () => {
  const { url, admin, signIn, token } = await start({
    joinsPerMinute: 1,
    signInsPerMinute: 1,
    guests: false,
  });
  const join = async (bearer: string) =>
    (await call(url, "POST /matchmake/joinOrCreate/battle", { token: bearer, body: { encounter: "spar" } }))
      .status;
  expect([await signIn(), await signIn()]).toEqual([403, 429]);
  expect([await join(await token("player")), await join(await token("gm"))]).toEqual([200, 429]);
  const { json: bot } = await call(url, "POST /auth/guest", { token: admin });
  expect(bot.role).toBe("player");
  expect(await join(bot.token)).toBe(200);
  expect(await metric(url, admin, 'fray_refusals_total{reason="joinRate"}')).toBe(1);
});

test("of a burst of new battles, the node takes what its limit allows, and more when one ends", async () => {
  const { url, admin, guest } = await start({ maxRooms: 3 });
  const tries = await Promise.allSettled(
    Array.from({ length: 10 }, async () => play(url, (await guest()).token)),
  );
  const players = tries.flatMap((tried) => (tried.status === "fulfilled" ? [tried.value] : []));
  const refusals = tries.flatMap((tried) => (tried.status === "rejected" ? [tried.reason] : []));
  expect(players).toHaveLength(3);
  for (const refusal of refusals)
    expect(refusal).toMatchObject({ code: 503, message: expect.stringMatching(/^overloaded/) });
  expect(await metric(url, admin, 'fray_refusals_total{reason="overloaded"}')).toBe(7);
  expect((await call(url, "GET /readyz")).status).toBe(200);
  await expectTicking(...players);
  await players[0]!.room.leave();
  await eventually(async () => play(url, (await guest()).token));
});

test("a port that is in use is named, and leaves nothing behind that stops the next start", async () => {
  const taken = createServer().listen(0, "127.0.0.1");
  await eventually(() => expect(taken.listening).toBe(true));
  onTestFinished(() => void taken.close());
  const { port } = taken.address() as { port: number };
  const logged: string[] = [];
  const log = pino({ level: "warn" }, { write: (line) => logged.push(line) });
  await expect(startServer({ pack, port, data: pack }, log)).rejects.toThrow(
    `--port (FRAY_PORT) ${port} is in use`,
  );
  expect(logged).toEqual([]);
  expect(await (await start({})).signIn()).toBe(200);
});
