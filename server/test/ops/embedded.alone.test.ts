import { rmSync } from "node:fs";
import express from "express";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { createFray } from "../../src/ops/index.ts";
import { signIn, tempFolder } from "../support/server.ts";
import { freePort } from "../support/services.ts";
import { call, clientFor, eventually } from "./support.ts";

test("the example serves a raid beside a room of its own, and drains on shutdown", async () => {
  const [data, port] = [tempFolder(), await freePort()];
  onTestFinished(() => rmSync(data, { recursive: true }));
  vi.stubEnv("DATA", data).stubEnv("PORT", String(port));
  const { server } = await import("../../examples/embedded/server.ts");
  const url = `http://127.0.0.1:${port}`;

  const tavern = await clientFor(url, "").joinOrCreate("tavern");
  const said = new Promise((resolve) => tavern.onMessage("said", resolve));
  tavern.send("say", "hello");
  expect(await said).toBe("hello");

  await expect(clientFor(url, "").joinOrCreate("battle")).rejects.toMatchObject({ code: 401 });
  const { token } = await signIn(url);
  const battle = await (await connect(url, { token })).join();
  await eventually(() => expect(battle.tick).toBeGreaterThan(10));
  expect(battle.units.length).toBeGreaterThan(1);
  expect((await call(url, "GET /profile", { token })).status).toBe(200);

  const stopped = server.gracefullyShutdown(false);
  await expect(clientFor(url, token).create("battle")).rejects.toThrow("draining");
  await battle.leave();
  await stopped;
});

test("a studio's own check of tokens replaces Fray's, and its errors stay private", async () => {
  const [data, port] = [tempFolder(), await freePort()];
  const fray = await createFray({
    data,
    logLevel: "silent",
    async authenticate(token) {
      if (token === "a member") return { id: "bob", name: "bob@example.com", role: "member" as "player" };
      if (token !== "let me in") throw new Error("the accounts database says no");
      return { id: "ada", name: "Ada", role: "player" };
    },
  });
  const listener = express().use(fray.routes).listen(port, "127.0.0.1");
  onTestFinished(async () => {
    listener.close();
    await fray.close();
    rmSync(data, { recursive: true });
  });
  await eventually(() => expect(listener.listening).toBe(true));
  const url = `http://127.0.0.1:${port}`;

  expect((await call(url, "GET /auth/me", { token: "let me in" })).json).toMatchObject({ id: "ada" });
  const member = await connect(url, { token: "a member" });
  expect(member.player).toEqual({ id: "bob", name: "Player", role: "player" });
  const refused = await call(url, "GET /catalog", { token: await fray.signToken({ role: "admin" }) });
  expect(refused.json).toEqual({ code: 401, error: "unauthorized: the token was not accepted" });
  expect((await call(url, "POST /auth/guest")).status).toBe(403);
});
