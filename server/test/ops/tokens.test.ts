import { SignJWT, UnsecuredJWT, type JWTPayload } from "jose";
import { describe, expect, test } from "vitest";
import { parseSettings, type SettingsInput } from "../../src/ops/settings.ts";
import { openTokens, type TokenRequest } from "../../src/ops/tokens.ts";

const secret = "a secret shared with the account service";
const exp = Math.floor(Date.now() / 1000) + 3600;
const open = (input: SettingsInput = {}) => openTokens(parseSettings({ secret, ...input }));
const shared = (claims: JWTPayload, key = secret) =>
  new SignJWT({ sub: "ada", exp, ...claims }).setProtectedHeader({ alg: "HS256" }).sign(Buffer.from(key));

describe("a token signed with the shared secret", () => {
  test("gives its id and name, and its role only if told which claim holds it", async () => {
    const token = await shared({ name: "Ada", role: "gm" });
    expect(await (await open()).verify(token)).toEqual({ id: "ada", name: "Ada", role: "player" });
    expect(await (await open({ roleClaim: "role" })).verify(token)).toMatchObject({ role: "gm" });
  });

  test("makes a player of any role that is not Fray's, and a short printable name of any name", async () => {
    const token = await shared({ role: "owner", name: `A\u202e\n${"x".repeat(99)}` });
    expect(await (await open({ roleClaim: "role" })).verify(token)).toMatchObject({
      role: "player",
      name: `A${"x".repeat(23)}`,
    });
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

  test("must have the issuer and audience that are set, which Fray's own need not", async () => {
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

test("a staff token is for the servers whose issuer and audience it was made with", async () => {
  const { token } = await (await open({ issuer: "a", audience: "staging" })).sign({ role: "admin" });
  await expect((await open({ issuer: "a", audience: "live" })).verify(token)).rejects.toThrow('"aud"');
  await expect((await open({ issuer: "b", audience: "staging" })).verify(token)).rejects.toThrow('"iss"');
});

test("an old secret vouches for guests alone", async () => {
  const [before, after] = [await open(), await open({ secret: "n".repeat(32), oldSecret: secret })];
  const verify = async (request: TokenRequest) => after.verify((await before.sign(request)).token);
  expect(await verify({ role: "admin", kind: "guest" })).toMatchObject({ role: "player", kind: "guest" });
  await expect(verify({ role: "admin" })).rejects.toThrow("not valid");
  await expect(verify({ role: "player", kind: "guest", id: "ada" })).rejects.toThrow("not valid");
  await expect(after.verify(await shared({}))).rejects.toThrow("not valid");
});
