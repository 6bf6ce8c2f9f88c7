import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { addSettingFlags, givenSettings } from "../../src/ops/flags.ts";
import { loadSecret } from "../../src/ops/secret.ts";
import {
  SETTINGS,
  flagOf,
  parseSettings,
  type SettingName,
  type SettingsInput,
} from "../../src/ops/settings.ts";
import { packagePath } from "../../src/paths.ts";
import { tempFolder } from "../support/services.ts";

const NAMES = Object.keys(SETTINGS) as SettingName[];
let data: string;

beforeEach(() => void (data = tempFolder()));
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(data, { recursive: true });
});

function fromCommandLine(...args: string[]) {
  const command = new Command();
  addSettingFlags(command, NAMES);
  return parseSettings(givenSettings(command.parse(args, { from: "user" }), NAMES));
}

describe("settings", () => {
  test("by default it listens on loopback and believes no proxy", () => {
    expect(fromCommandLine()).toMatchObject({ host: "127.0.0.1", port: 2567, trustProxy: [], origins: [] });
  });

  test("a flag wins over its variable, and an empty variable is not set", () => {
    vi.stubEnv("FRAY_PORT", "1000");
    vi.stubEnv("FRAY_MAX_ROOMS", "7");
    vi.stubEnv("FRAY_REDIS_URL", "");
    expect(fromCommandLine("--port", "2000")).toMatchObject({ port: 2000, maxRooms: 7, redisUrl: undefined });
  });

  test("a variable that says false means false", () => {
    vi.stubEnv("FRAY_GUESTS", "false");
    vi.stubEnv("FRAY_WATCH", "0");
    expect(fromCommandLine()).toMatchObject({ guests: false, watch: false, shedLoad: true });
    expect(fromCommandLine("--watch", "--no-shed-load")).toMatchObject({ watch: true, shedLoad: false });
  });

  test.each([
    ["90", 90],
    ["1.5m", 90],
    ["250ms", 0.25],
    ["2h", 7200],
    [0, 0],
  ])("the time %s is %d seconds", (drainTimeout, expected) => {
    expect(parseSettings({ drainTimeout }).drainTimeout).toBe(expected);
  });

  test.each<SettingsInput>([
    { port: "http" },
    { port: 70_000 },
    { maxRooms: 0 },
    { maxRooms: "1.5" },
    { guests: "maybe" },
    { drainTimeout: "soon" },
    { drainTimeout: "-1" },
    { drainTimeout: "30d" },
    { redisUrl: "localhost:6379" },
    { databaseUrl: "mysql://host/name" },
    { origins: "https://example.com/play" },
    { trustProxy: "true" },
    { trustProxy: "1" },
    { advertise: "http://node" },
    { secretFile: "no-such-file" },
    { jwksUrl: "https://example.com/jwks.json" },
    { roleClaim: "user_metadata.role" },
  ])("%o is refused by name", (input) => {
    expect(() => parseSettings(input)).toThrow(new RegExp(`^${flagOf(Object.keys(input)[0]!)} \\(FRAY_`));
  });

  test("every mistake is reported at once, and no value is repeated", () => {
    expect(() => parseSettings({ port: -1, secret: "hunter2", maxRoms: 1 } as SettingsInput)).toThrow(
      new Error(
        [
          "--port (FRAY_PORT) must be a whole number from 0 to 65535",
          "--secret (FRAY_SECRET) must be at least 32 characters",
          "--max-roms (FRAY_MAX_ROMS) is not a setting",
        ].join("\n"),
      ),
    );
  });

  test("a secret may come from a file, but not from both", () => {
    const [secretFile, secret] = [join(data, "given"), "s".repeat(32)];
    writeFileSync(secretFile, `${secret}\r\n`);
    expect(parseSettings({ secretFile }).secret).toBe(secret);
    expect(() => parseSettings({ secretFile, secret })).toThrow("--secret-file");
  });

  test("the operations page lists every one", () => {
    const page = readFileSync(packagePath("docs", "operations.md"), "utf8").replaceAll("--no-", "--");
    expect(NAMES.filter((name) => name !== "pack" && !page.includes(`\`${flagOf(name)}\``))).toEqual([]);
  });
});

describe("the signing secret", () => {
  test("is made once, for its owner's eyes, however many ask at once", async () => {
    const secrets = await Promise.all(Array.from({ length: 10 }, () => loadSecret({ data })));
    expect(new Set([...secrets, await loadSecret({ data })]).size).toBe(1);
    expect(readdirSync(data)).toEqual(["secret"]);
    expect(statSync(join(data, "secret")).mode & 0o777).toBe(0o600);
    expect(await loadSecret({ data: join(data, "other") })).not.toBe(secrets[0]);
  });

  test("is not replaced when its file is damaged", async () => {
    writeFileSync(join(data, "secret"), "");
    await expect(loadSecret({ data })).rejects.toThrow("shorter than 32");
  });

  test("names the data folder if it cannot be written", async () => {
    writeFileSync(join(data, "file"), "");
    await expect(loadSecret({ data: join(data, "file") })).rejects.toThrow(
      "--data (FRAY_DATA) must be a folder",
    );
  });

  test("must be given to a node with Redis", () => {
    expect(() => parseSettings({ redisUrl: "redis://127.0.0.1:1" })).toThrow("FRAY_SECRET");
  });
});
