import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { packagePath } from "../../src/paths.ts";
import { startTestServer, type TestServer } from "../support/server.ts";
import { call, eventually, expectTicking, metric, play, writePack } from "./support.ts";

const pack = writePack();
const ROLES = ["nobody", "player", "gm", "admin"] as const;
const tokens: Record<string, string> = {};
let server: TestServer;
let url: string;

beforeAll(async () => {
  server = await startTestServer({ pack, origins: "https://play.example.com", logLevel: "trace" });
  url = server.url;
  for (const role of ["player", "gm", "admin"] as const) tokens[role] = await server.token(role, role);
});
afterAll(async () => {
  await server.stop();
  rmSync(pack, { recursive: true });
});

async function openSocket(origin?: string): Promise<WebSocket> {
  const { token } = await server.guest();
  const { json: seat } = await call(url, "POST /matchmake/create/battle", {
    token,
    body: { encounter: "spar" },
  });
  const socket = new WebSocket(`${url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`, {
    origin,
  });
  // The first message says that the join is done.
  await once(socket, "message");
  return socket;
}

describe("each role is refused what is above it", () => {
  test.each([
    ["GET /healthz", "nobody", 200],
    ["GET /readyz", "nobody", 200],
    ["GET /auth/me", "player", 200],
    ["GET /catalog", "player", 200],
    ["GET /profile", "player", 200],
    ["POST /matchmake/joinById/no-such-room", "player", 522],
    ["GET /replays", "gm", 200],
    ["GET /workbench/api/files", "gm", 200],
    ["POST /matchmake/create/workbench", "gm", 200],
    ["GET /metrics", "admin", 200],
    ["GET /admin/nodes", "admin", 200],
    ["GET /admin/rooms", "admin", 200],
    ["DELETE /admin/rooms/none", "admin", 404],
    ["POST /admin/reload", "admin", 200],
    ["POST /admin/nodes/none/drain", "admin", 404],
    ["GET /monitor/", "admin", 200],
    ["GET /monitor/api/room/call?roomId=none&method=disconnect&args=[]", "admin", 500],
  ] as const)("%s needs %s", async (route, least, status) => {
    for (const [rank, role] of ROLES.entries()) {
      const expected = rank >= ROLES.indexOf(least) ? status : role === "nobody" ? 401 : 403;
      expect((await call(url, route, { token: tokens[role] })).status, role).toBe(expected);
    }
  });

  test("a game master cannot drain, and a client cannot ask where nodes are", async () => {
    expect((await call(url, "POST /admin/drain", { token: tokens.gm })).status).toBe(403);
    expect((await call(url, `GET /cluster/route/${server.server.id}`)).status).toBe(404);
  });

  test("only staff have the console, and its use is logged with their id", async () => {
    const [player, gm] = [await play(url, tokens.player!), await play(url, tokens.gm!)];
    await expect(player.room.request("console", { line: "kill dummy" })).rejects.toMatchObject({
      reason: "forbidden",
    });
    expect(await gm.room.request("console", { line: "kill dummy" })).toMatchObject({ code: "ok" });
    expect(server.logs).toContainEqual(expect.objectContaining({ line: "kill dummy", player: "gm" }));
    await Promise.all([player.room.leave(), gm.room.leave()]);
  });
});

describe("guest sign-in", () => {
  test("needs no body, and gives each guest an id of their own", async () => {
    const [first, second] = [await call(url, "POST /auth/guest"), await call(url, "POST /auth/guest")];
    expect(first.json.id).not.toBe(second.json.id);
    expect((await call(url, "GET /auth/me", { token: first.json.token })).json.id).toBe(first.json.id);
  });

  test("takes a name, and no role or id, from the body", async () => {
    const { json } = await call(url, "POST /auth/guest", {
      body: { name: " 龍<b>\n", role: "admin", id: "gm" },
    });
    expect(json).toMatchObject({ name: "龍<b>", role: "player", id: expect.stringMatching(/^guest-/) });
  });

  test("renews an expired token to the same id and name", async () => {
    const token = await server.server.signToken({
      role: "player",
      kind: "guest",
      id: "old",
      name: "Ada",
      lifetime: -9,
    });
    expect((await call(url, "POST /auth/guest", { token })).json).toMatchObject({ id: "old", name: "Ada" });
  });

  test("never extends a token that is not a guest's, and refuses a forged one", async () => {
    const { json } = await call(url, "POST /auth/guest", { token: tokens.gm });
    expect(json).toMatchObject({ role: "player", id: expect.stringMatching(/^guest-/) });
    expect((await call(url, "POST /auth/guest", { token: `${json.token}x` })).status).toBe(401);
  });

  test.each([{ name: "x".repeat(25) }, { name: 7 }, [], "{"])("refuses the body %o", async (body) => {
    expect((await call(url, "POST /auth/guest", { body })).status).toBe(400);
  });
});

describe("matchmaking", () => {
  test.each([
    ["broken JSON", "create/battle", '{"encounter":', 400, "not a JSON object"],
    ["a list", "create/battle", "[]", 400, "must be an object"],
    [
      "deep nesting",
      "create/battle",
      `{"a":${"[".repeat(4000)}${"]".repeat(4000)}}`,
      400,
      "must be an object",
    ],
    ["a large body", "create/battle", JSON.stringify({ a: "x".repeat(100_000) }), 413, "8192 bytes"],
    ["a method that is not exposed", "createRoom/battle", "{}", 520, "invalid method"],
    ["a room that is not defined", "create/__proto__", "{}", 520, "not defined"],
    ["a broken path", "create/%E0%A4%A", "{}", 400, "decode"],
  ])("refuses %s", async (_what, path, body, code, error) => {
    const { status, json } = await call(url, `POST /matchmake/${path}`, { token: tokens.player, body });
    expect({ status, ...json }).toEqual({ status: code, code, error: expect.stringContaining(error) });
  });

  test("makes no room for a caller without a token", async () => {
    const { json: before } = await call(url, "GET /admin/rooms", { token: tokens.admin });
    expect((await call(url, "POST /matchmake/create/battle", { body: { encounter: "spar" } })).status).toBe(
      401,
    );
    const { json: after } = await call(url, "GET /admin/rooms", { token: tokens.admin });
    expect(after.rooms.length).toBeLessThanOrEqual(before.rooms.length);
  });
});

describe("origins", () => {
  test.each(["https://play.example.com", "http://localhost:5173"])(
    "a page at %s may connect",
    async (origin) => {
      const { headers } = await call(url, "OPTIONS /matchmake/create/battle", { headers: { origin } });
      expect(headers.get("access-control-allow-origin")).toBe(origin);
      (await openSocket(origin)).terminate();
    },
  );

  test.each(["https://example.org", "http://localhost.example.org", "null"])(
    "one at %s may not",
    async (origin) => {
      const { status, headers } = await call(url, "POST /auth/guest", { headers: { origin } });
      expect([status, headers.get("access-control-allow-origin")]).toEqual([403, null]);
      await expect(openSocket(origin)).rejects.toThrow("403");
    },
  );

  test("no page may load code from elsewhere or be framed", async () => {
    const { headers } = await call(url, "GET /");
    expect(headers.get("content-security-policy")).toMatch(/default-src 'self';.*frame-ancestors 'none'/);
    expect(headers.get("x-content-type-options")).toBe("nosniff");
  });

  test("the monitor takes a token as a password, but acts on it only for its own page", async () => {
    const authorization = `Basic ${btoa(`anyone:${tokens.admin}`)}`;
    const { room } = await play(url, (await server.guest()).token);
    const inspect = (referer: string) =>
      call(url, `GET /monitor/api/room?roomId=${room.roomId}`, { headers: { authorization, referer } });
    expect((await call(url, "GET /monitor/")).headers.get("www-authenticate")).toContain("Basic");
    expect((await inspect("https://example.org/")).status).toBe(403);
    expect((await inspect(`${url}/monitor/`)).json.roomId).toBe(room.roomId);
    await room.leave();
  });
});

describe("sockets", () => {
  test.each(["/", "/node/room", "//?sessionId=a", "/node/__proto__?sessionId=a"])(
    "one to %s is not opened",
    async (path) => {
      await expect(once(new WebSocket(url + path), "open")).rejects.toThrow("401");
    },
  );

  test("a message that is too large, or a flood of pings, drops only its sender", async () => {
    const bystander = await play(url, (await server.guest()).token);
    const [large, pinging] = [await openSocket(), await openSocket()];
    large.send(Buffer.alloc(5000));
    expect((await once(large, "close"))[0]).toBe(1009);
    for (let ping = 0; ping < 500; ping++) pinging.ping();
    await once(pinging, "close");
    expect(await metric(url, tokens.admin!, 'fray_dropped_clients_total{reason="flooding"}')).toBe(1);
    await expectTicking(bystander);
    await bystander.room.leave();
  });
});

test("frames that cannot be read are logged, but not as errors", async () => {
  const from = server.logs.length;
  const frames = [
    Buffer.alloc(5000),
    Buffer.from([13, 0xa1, 0x61, 0x81]),
    Buffer.from([13, 0xa1, 0x61, 1, 2, 3]),
  ];
  for (const frame of frames) {
    const socket = await openSocket();
    socket.send(frame);
    await once(socket, "close");
  }
  const levels = server.logs.slice(from).flatMap((line) => (line.from === "colyseus" ? [line.level] : []));
  expect(levels).toEqual([20, 20, 20]);
});

describe("an admin", () => {
  test("sees a battle and can end it, which is logged", async () => {
    const { room, rewards } = await play(url, (await server.guest()).token);
    const { json } = await call(url, "GET /admin/rooms", { token: tokens.admin });
    expect(json.rooms).toContainEqual(
      expect.objectContaining({ id: room.roomId, node: server.server.id, clients: 1 }),
    );
    expect((await call(url, `DELETE /admin/rooms/${room.roomId}`, { token: tokens.admin })).status).toBe(200);
    await eventually(() => expect(rewards.at(-1)).toMatchObject({ won: false }));
    expect(server.logs).toContainEqual(
      expect.objectContaining({ audit: true, by: "admin", room: room.roomId }),
    );
  });

  test("sees ticks and bytes counted", async () => {
    await expectTicking(await play(url, (await server.guest()).token));
    expect(await metric(url, tokens.admin!, "fray_sent_bytes_total")).toBeGreaterThan(0);
    const [node] = (await call(url, "GET /admin/nodes?gc", { token: tokens.admin })).json.nodes;
    expect(node.ticks).toBeGreaterThanOrEqual(10);
    expect(node.lateness.at(-1).count).toBe(node.ticks);
  });

  test("has every metric that the dashboard and the alerts use", async () => {
    const { text } = await call(url, "GET /metrics", { token: tokens.admin });
    const shipped = ["alerts.yml", "grafana-dashboard.json"].map((file) =>
      readFileSync(packagePath("deploy", file)),
    );
    const used = new Set(shipped.join().match(/\b(fray|nodejs|process)_\w+/g));
    expect(used.size).toBeGreaterThan(15);
    expect([...used].filter((name) => !new RegExp(`^${name}[ {]`, "m").test(text))).toEqual([]);
  });
});

test("none of that logged a token, even at the most detailed level", () => {
  expect(server.logs.length).toBeGreaterThan(10);
  expect(JSON.stringify(server.logs)).not.toMatch(/eyJ[\w-]+\./);
});
