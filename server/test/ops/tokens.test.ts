import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { SignJWT, UnsecuredJWT, exportJWK, generateKeyPair, type JWTPayload } from "jose";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseSettings, type SettingsInput } from "../../src/ops/settings.ts";
import { openTokens } from "../../src/ops/tokens.ts";

const secret = "a secret shared with the account service";
const exp = Math.floor(Date.now() / 1000) + 3600;
const open = (input: SettingsInput = {}) => openTokens(parseSettings({ secret, ...input }));
const shared = (claims: JWTPayload, key = secret) =>
  new SignJWT({ sub: "ada", exp, ...claims }).setProtectedHeader({ alg: "HS256" }).sign(Buffer.from(key));

describe("a token signed with the shared secret", () => {
  test("gives its id, name and role", async () => {
    const bearer = await (await open()).verify(await shared({ name: "Ada", role: "gm" }));
    expect(bearer).toEqual({ id: "ada", name: "Ada", role: "gm" });
  });

  test("makes a player of any role that is not Fray's, and a short printable name of any name", async () => {
    const token = await shared({ role: ["admin"], name: `A\u202e\n${"x".repeat(99)}` });
    expect(await (await open()).verify(token)).toMatchObject({ role: "player", name: `A${"x".repeat(23)}` });
  });

  test.each([
    ["is missing", async () => undefined],
    ["is not a token", async () => "a.b.c"],
    ["has another secret", () => shared({}, "x".repeat(40))],
    ["is unsigned", async () => new UnsecuredJWT({ sub: "ada", exp, role: "admin" }).encode()],
    ["has expired", () => shared({ exp: exp - 7200 })],
    ["never expires", () => shared({ exp: undefined })],
    ["has no id", () => shared({ sub: undefined })],
    ["has a NUL in its id", () => shared({ sub: "a\0b" })],
    ["has too long an id", () => shared({ sub: "a".repeat(129) })],
  ])("is refused if it %s", async (_why, make) => {
    await expect((await open()).verify(await make())).rejects.toMatchObject({ code: 401 });
  });

  test("must have the issuer and audience that are set, as Fray's own then do", async () => {
    const tokens = await open({ issuer: "accounts", audience: "fray" });
    await expect(tokens.verify(await shared({ iss: "accounts", aud: "shop" }))).rejects.toThrow('"aud"');
    await expect(tokens.verify(await shared({ aud: "fray" }))).rejects.toThrow('"iss"');
    expect(await tokens.verify((await tokens.sign({ role: "admin" })).token)).toMatchObject({
      role: "admin",
    });
  });

  test("is good for renewal after it has expired only if it is a guest's", async () => {
    const tokens = await open();
    const guest = await tokens.sign({ role: "player", kind: "guest", lifetime: -60 });
    const admin = await tokens.sign({ role: "admin", lifetime: -60 });
    await expect(tokens.verify(guest.token)).rejects.toThrow("expired");
    expect(await tokens.verify(guest.token, { renewing: true })).toMatchObject({ id: guest.id });
    await expect(tokens.verify(admin.token, { renewing: true })).rejects.toThrow("expired");
  });

  test("stops working if it is a guest's and guests are switched off", async () => {
    const { token } = await (await open()).sign({ role: "player", kind: "guest" });
    await expect((await open({ guests: false })).verify(token)).rejects.toThrow("guests are switched off");
  });
});

test("a token from a JWKS is checked against its keys, and an outage is not blamed on the token", async () => {
  const [known, stranger] = await Promise.all([generateKeyPair("ES256"), generateKeyPair("ES256")]);
  const keys = [{ ...(await exportJWK(known.publicKey)), kid: "1" }];
  let status = 500;
  const service = createServer((_request, response) =>
    response.writeHead(status).end(JSON.stringify({ keys })),
  );
  await once(service.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void service.close());
  const tokens = await open({ jwksUrl: `http://127.0.0.1:${(service.address() as AddressInfo).port}/` });
  const signed = (pair: typeof known, kid = "1") =>
    new SignJWT({ sub: "ada", exp }).setProtectedHeader({ alg: "ES256", kid }).sign(pair.privateKey);

  await expect(tokens.verify(await signed(known))).rejects.toMatchObject({ code: 503 });
  status = 200;
  expect(await tokens.verify(await signed(known))).toMatchObject({ id: "ada", role: "player" });
  await expect(tokens.verify(await signed(stranger))).rejects.toMatchObject({ code: 401 });
  await expect(tokens.verify(await signed(stranger, "2"))).rejects.toMatchObject({ code: 401 });
  await expect(tokens.verify(await shared({}, JSON.stringify(keys[0])))).rejects.toMatchObject({ code: 401 });
  expect(await tokens.verify((await tokens.sign({ role: "gm" })).token)).toMatchObject({ role: "gm" });
});
