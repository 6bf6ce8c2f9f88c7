// Who a token is taken for, as the SDK finds it on a real node.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { SignJWT, exportJWK, generateKeyPair, jwtVerify, type JWTPayload } from "jose";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { memoryStore } from "../../../client-sdk/test/support/play.ts";
import type { SettingsInput } from "../../src/ops/index.ts";
import { folderWith } from "../support/packs.ts";
import { startTestServer, type TestServer } from "../support/server.ts";
import { freePort } from "../support/services.ts";
import { call, eventually, packText } from "./support.ts";

const secret = "a secret shared with the account service";
const now = () => Math.floor(Date.now() / 1000);
let running: TestServer | undefined;

async function start(settings: SettingsInput = {}) {
  await running?.stop();
  return (running = await startTestServer({ pack: folderWith({ "pack.yaml": packText() }), ...settings }));
}

afterEach(async () => {
  vi.useRealTimers();
  await running?.stop();
  running = undefined;
});

const who = async (token: string) => (await connect(running!.url, { token })).player;
const shared = (claims: JWTPayload, key = secret) =>
  new SignJWT({ exp: now() + 600, ...claims })
    .setProtectedHeader({ alg: "HS256", typ: "JWT" })
    .sign(Buffer.from(key));

async function keyPair(kid: string) {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  return {
    jwk: { ...(await exportJWK(publicKey)), kid },
    sign: (claims: JWTPayload = {}) =>
      new SignJWT({ sub: "ada", aud: "game", exp: now() + 3600, ...claims })
        .setProtectedHeader({ alg: "ES256", kid })
        .sign(privateKey),
  };
}

async function accountService() {
  const key = await keyPair("1");
  const state = { keys: [key.jwk], mood: "well" as "well" | "failing" | "silent", fetches: 0 };
  const server = createServer((_request, response) => {
    state.fetches++;
    if (state.mood !== "silent")
      response.writeHead(state.mood === "well" ? 200 : 500).end(JSON.stringify({ keys: state.keys }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { ...key, state, jwksUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

describe("an account service's token", () => {
  test("must be for this project, and is a player's whatever it claims", async () => {
    const { jwksUrl, jwk, sign } = await accountService();
    await expect(start({ jwksUrl })).rejects.toThrow("needs --audience or --issuer");
    const { logs } = await start({ jwksUrl, audience: "game" });
    expect(await who(await sign({ role: "admin" }))).toMatchObject({ id: "ada", role: "player" });
    expect(JSON.stringify(logs)).toContain("--role-claim");
    for (const token of [
      await sign({ aud: "another game" }),
      await sign({ aud: undefined }),
      await sign({ aud: "another game", client_id: "game" }),
      await (await keyPair("1")).sign(),
      await (await keyPair("2")).sign(),
      await shared({ sub: "ada", aud: "game" }, JSON.stringify(jwk)),
    ])
      await expect(who(token)).rejects.toMatchObject({ code: "unauthorized" });
    // It cannot pose as a guest, to be renewed for ever, or as a bot, which has no limits.
    const renewed = await call(running!.url, "POST /auth/guest", { token: await sign({ fray: "guest" }) });
    expect(renewed.json.id).not.toBe("ada");
  });

  test.each<[string, SettingsInput, JWTPayload, object]>([
    [
      "Cognito",
      { nameClaim: "username", roleClaim: "cognito:groups" },
      { aud: undefined, client_id: "game", username: "Ada", "cognito:groups": ["testers", "gm"] },
      { name: "Ada", role: "gm" },
    ],
    [
      "Supabase",
      { audience: "authenticated", nameClaim: "user_metadata.name", roleClaim: "app_metadata.role" },
      { aud: "authenticated", role: "admin", user_metadata: { name: "Ada" }, app_metadata: { role: "gm" } },
      { name: "Ada", role: "gm" },
    ],
    [
      "a service with URLs for claims",
      { roleClaim: "https://example.com/roles" },
      { "https://example.com/roles": ["admin", "gm"] },
      { role: "admin" },
    ],
    [
      "an account named by its address",
      {},
      { name: "augusta.ada.king.lovelace@example.com" },
      { name: "Player" },
    ],
    ["a service whose clock is ahead", {}, { nbf: now() + 45 }, {}],
  ])("works from %s", async (_service, settings, claims, expected) => {
    const { jwksUrl, sign } = await accountService();
    await start({ jwksUrl, audience: "game", ...settings });
    expect(await who(await sign(claims))).toMatchObject({ id: "ada", ...expected });
  });

  test("works from Nakama, and a little past its expiry", async () => {
    const { url } = await start({ secret, idClaim: "uid", nameClaim: "usn" });
    const client = await connect(url, { token: await shared({ uid: "u-1", usn: "Ada", exp: now() - 5 }) });
    expect(client.player).toEqual({ id: "u-1", name: "Ada", role: "player" });
    const battle = await client.create({ encounter: "spar" });
    expect(battle.me!.name).toBe("Ada");
    await battle.leave();
    await expect(who(await shared({ uid: "u-1", exp: now() - 120 }))).rejects.toThrow("expired");
  });

  test.each(["failing", "silent"] as const)("is checked with the keys held while it is %s", async (mood) => {
    const { jwksUrl, sign, state } = await accountService();
    const { url, logs } = await start({ jwksUrl, audience: "game" });
    const client = await connect(url, { token: await sign() });
    const next = await keyPair("2");
    state.mood = mood;
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 11 * 60_000, shouldAdvanceTime: true });

    await (await client.create({ encounter: "spar" })).leave();
    await expect(who(await next.sign())).rejects.toMatchObject({ code: "busy" });
    await eventually(() => expect(JSON.stringify(logs)).toContain("cannot be fetched"));

    Object.assign(state, { mood: "well", keys: [next.jwk] });
    await eventually(async () => who(await next.sign()));
    await expect(who(await sign())).rejects.toMatchObject({ code: "unauthorized" });
  });
});

describe("a guest", () => {
  test("has a token that does not pass where the secret is shared, and no address for a name", async () => {
    const client = await connect((await start({ secret })).url, { name: "ada@example.com" });
    await expect(jwtVerify(await client.token(), Buffer.from(secret))).rejects.toThrow("signature");
    expect(client.player.name).toMatch(/^Guest /);
  });

  test("keeps their profile as an issuer, an audience and new secrets come, and past a wrong secret", async () => {
    const [data, port, storage] = [folderWith(), await freePort(), memoryStore()];
    const visit = async (settings: SettingsInput) => {
      const { url } = await start({ data, port, ...settings });
      // A connection kept alive to the last server may fail once.
      return eventually(() => connect(url, { storage }));
    };
    const first = await visit({});
    await first.profile.setClass("hero");
    const newer = "n".repeat(32);
    for (const settings of [{ issuer: "a", audience: "b" }, { secret }, { secret: newer, oldSecret: secret }])
      expect((await visit(settings)).player.id).toBe(first.player.id);
    expect((await visit({ secret: "w".repeat(32) })).player.id).not.toBe(first.player.id);
    expect((await (await visit({ secret: newer })).profile.get()).data!.class).toBe("hero");
  });
});

test("the tokens that version 0.1.0 signed keep their guests, and their staff only if roles are taken from outside", async () => {
  const released = JSON.parse(readFileSync(join(import.meta.dirname, "tokens-0.1.0.json"), "utf8"));
  vi.useFakeTimers({ toFake: ["Date"], now: released.signedAt + 800 * 86_400_000, shouldAdvanceTime: true });
  await start({ secret: released.secret });
  expect(await who(released.admin.token)).toMatchObject({ id: "ops", role: "player" });
  await start({ secret: released.secret, roleClaim: "role" });
  expect(await who(released.admin.token)).toMatchObject({ id: "ops", role: "admin" });

  const { url } = await start({ secret: released.secret, issuer: "new", audience: "new", idClaim: "uid" });
  for (const { token, id } of released.guests) {
    const storage = memoryStore();
    storage.setItem(`fray:guest:${url}`, token);
    expect((await connect(url, { storage })).player).toEqual({ id, name: "Ada", role: "player" });
  }
});

test("an outside token that is shaped as version 0.1.0 shaped its own is an outside token", async () => {
  const bare = (claims: JWTPayload, exp = now() + 600) =>
    new SignJWT({ sub: "u1", name: "Ann", role: "admin", ...claims, exp })
      .setProtectedHeader({ alg: "HS256" })
      .sign(Buffer.from(secret));
  const { url } = await start({ secret, nameClaim: "sub" });
  expect(await who(await bare({}, now() - 20))).toEqual({ id: "u1", name: "u1", role: "player" });
  for (const claims of [{}, { fray: "bot" }, { sub: `bot-${randomUUID()}`, fray: "bot" }])
    expect((await call(url, "GET /admin/nodes", { token: await bare(claims) })).status).toBe(403);
});

test("the metrics role reads /metrics and can do nothing else", async () => {
  const { url, token: tokenFor } = await start();
  const token = await tokenFor("metrics");
  expect((await call(url, "GET /metrics", { token })).text).toContain("fray_battles");
  expect((await call(url, "GET /metrics", { token: await tokenFor("gm") })).status).toBe(403);
  await expect(who(token)).rejects.toMatchObject({ code: "forbidden" });
  const reads = ["admin/nodes", "monitor", "catalog", "profile", "replays", "workbench/api/pack"];
  const joins = ["create/battle", "joinOrCreate/queue", "create/workbench"];
  for (const route of [
    ...reads.map((path) => `GET /${path}`),
    ...joins.map((path) => `POST /matchmake/${path}`),
  ])
    expect([route, (await call(url, route, { token })).status]).toEqual([route, 403]);
});

test("a proxy that is not trusted is named in the log, once", async () => {
  const { url, logs } = await start();
  for (const report of ["192.0.2.1", "192.0.2.2"])
    await call(url, "POST /auth/guest", { headers: { "x-forwarded-for": report } });
  expect(logs.filter(({ msg }) => String(msg).includes("--trust-proxy"))).toMatchObject([
    { peer: "127.0.0.1" },
  ]);
});

test.each([
  ["192.0.2.1:5001", "192.0.2.1:5002", "::ffff:192.0.2.1"],
  ["[2001:db8::1]:5001", "[2001:db8::2]:5002", "[2001:db8::3]"],
  ["192.0.2.1:1, 127.0.0.9:2", "192.0.2.1:3, 127.0.0.8:4", "192.0.2.1"],
])("a proxy that reports %s, %s and %s reports one address", async (...reports) => {
  const { url } = await start({ trustProxy: "loopback", signInsPerMinute: 2 });
  const statuses = [];
  for (const report of [...reports, "192.0.2.2:5001, 127.0.0.9:2"])
    statuses.push((await call(url, "POST /auth/guest", { headers: { "x-forwarded-for": report } })).status);
  expect(statuses).toEqual([200, 200, 429, 200]);
});
