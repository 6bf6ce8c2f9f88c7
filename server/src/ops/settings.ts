import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { compile } from "proxy-addr";
import { z } from "zod";
import { BUILT_IN_PACK } from "../paths.ts";
import { ROOM_LIMITS } from "../rooms/host.ts";
import { seconds } from "../seconds.ts";
import { STORE_DEFAULTS } from "../store/defaults.ts";

export const MIN_SECRET_LENGTH = 32;

function whole(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodType<number, number | string> {
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  const error = `must be a whole number ${range}`;
  return z.coerce
    .number<number | string>({ error })
    .int({ error })
    .min(least, { error })
    .max(most, { error });
}

function list(error: string, valid: (item: string) => boolean): z.ZodType<string[], string | string[]> {
  return z.coerce
    .string<string | string[]>()
    .transform((text) =>
      text
        .split(",")
        .map((item) => item.trim())
        .filter(Boolean),
    )
    .refine((items) => items.every(valid), { error });
}

function isProxy(item: string): boolean {
  try {
    // proxy-addr would read "1", which elsewhere means one hop, as the address 0.0.0.1.
    return !/^\d+$/.test(item) && !!compile(item);
  } catch {
    return false;
  }
}

const text = z.string().min(1, "must not be empty");
const secret = z.string().min(MIN_SECRET_LENGTH, `must be at least ${MIN_SECRET_LENGTH} characters`);
const trustedClaim = text.refine(
  (claim) => !claim.startsWith("user_metadata"),
  "must not be in user_metadata, which players can edit",
);
const toggle = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" });
const url = (protocol: RegExp, example: string): z.ZodURL =>
  z.url({ protocol, error: `must be a URL such as ${example}` });
const isOrigin = (item: string): boolean =>
  item === "*" || (URL.canParse(item) && new URL(item).origin === item);
const isWebhookSecret = (given: string): boolean =>
  given.startsWith("whsec_") && z.base64().min(32).safeParse(given.slice("whsec_".length)).success;
const WEBHOOK_SECRET =
  "must be whsec_ and at least 24 bytes in base64, as from: echo whsec_$(openssl rand -base64 32)";
const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;

/** Each is a flag (`--max-rooms`), a variable (`FRAY_MAX_ROOMS`) and an option of `startServer` (`maxRooms`). */
export const SETTINGS = {
  pack: text
    .prefault(BUILT_IN_PACK)
    .transform((path) => resolve(path))
    .describe("the pack's folder or file"),
  watch: toggle.prefault(false).describe("reload the pack when its files change"),
  port: whole(0, 65_535).prefault(2567).describe("the port; 0 takes a free one"),
  host: text.prefault("127.0.0.1").describe("the address to listen on; 0.0.0.0 for all"),
  data: text.prefault("data").describe("the folder for the secret, the embedded store and the spool"),
  logLevel: z
    .enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`)
    .prefault("info")
    .describe("the least level that is logged"),
  drainTimeout: seconds("1d")
    .prefault("10m")
    .describe("how long battles may go on after SIGTERM, if no other node takes them"),
  resume: toggle.prefault(true).describe("storing battles as they run, so that they outlive this process"),

  guests: toggle.prefault(true).describe("sign-in without an account"),
  secret: secret.optional().describe("the secret behind all HS256 tokens, instead of the data folder's"),
  secretFile: text.optional().describe("a file that holds the secret"),
  oldSecret: secret.optional().describe("the secret before this one, whose guests keep their profiles"),
  oldSecretFile: text.optional().describe("a file that holds the old secret"),
  jwksUrl: url(/^https?$/, "https://example.com/jwks.json")
    .optional()
    .describe("an account service's public keys"),
  issuer: text.optional().describe("the `iss` that an account service's tokens must have"),
  audience: text.optional().describe("the `aud`, or else `client_id`, that they must have"),
  idClaim: text.prefault("sub").describe("their claim that holds the player's id"),
  nameClaim: text.prefault("name").describe("their claim that holds the player's name"),
  roleClaim: trustedClaim
    .optional()
    .describe("their claim that holds staff roles; without it they are all players"),
  ratingClaim: trustedClaim
    .optional()
    .describe("their claim that holds a rating for the queue, instead of Fray's own"),
  origins: list("must be origins such as https://play.example.com, with no path, or *", isOrigin)
    .prefault([])
    .describe("other sites whose pages may connect, with commas between"),
  trustProxy: list("must be addresses, subnets, loopback, linklocal or uniquelocal", isProxy)
    .prefault([])
    .describe("the proxies whose X-Forwarded-For is believed, with commas between"),

  profiles: toggle.prefault(true).describe("Fray's own inventory; loot is then only reported"),
  webhookUrl: url(/^https?$/, "https://example.com/fray")
    .refine(
      (given) => !URL.parse(given)?.username && !URL.parse(given)?.password,
      "must hold no user or password",
    )
    .optional()
    .describe("where every battle's result is posted"),
  webhookSecret: z
    .string()
    .refine(isWebhookSecret, WEBHOOK_SECRET)
    .optional()
    .describe("the secret that signs those posts"),
  webhookSecretFile: text.optional().describe("a file that holds the webhook's secret"),

  redisUrl: url(/^rediss?$/, "redis://host:6379")
    .optional()
    .describe("Redis, which makes nodes a cluster"),
  advertise: z
    .string()
    .regex(/^([\w.-]+|\[[\da-f:]+\]):\d+$/i, "must be HOST:PORT")
    .optional()
    .describe("where the proxy reaches this node, if not at its own address and port"),
  databaseUrl: url(/^postgres(ql)?$/, "postgres://user:password@host/name")
    .optional()
    .describe("PostgreSQL, instead of the embedded store"),
  databaseUrlFile: text.optional().describe("a file that holds the database's URL"),
  spoolBytes: whole(1)
    .prefault(STORE_DEFAULTS.spoolBytes)
    .describe("room for results that wait for the store"),
  replayDays: whole(1, 36_500).prefault(STORE_DEFAULTS.replayDays).describe("how long replays are kept"),
  replayCount: whole(1).prefault(STORE_DEFAULTS.replayCount).describe("how many replays are kept"),
  historyDays: whole(1, 36_500)
    .prefault(STORE_DEFAULTS.historyDays)
    .describe("how long battle history is kept"),

  maxRooms: whole(1).prefault(200).describe("battles on this node"),
  shedLoad: toggle.prefault(true).describe("refusing new battles while ticks run late"),
  maxRoomsPerPlayer: whole(1)
    .prefault(ROOM_LIMITS.roomsPerPlayer)
    .describe("battles and queues on this node that a player is in, or has a seat kept in"),
  maxRoomsPerAddress: whole(1)
    .prefault(50)
    .describe(
      "battles on this node that an address's players are in, or have a seat kept in; admins and their bots are exempt",
    ),
  maxSpectators: whole(0).prefault(ROOM_LIMITS.spectatorsPerRoom).describe("spectators of one battle"),
  signInsPerMinute: whole(1).prefault(1200).describe("guest sign-ins from one address"),
  joinsPerMinute: whole(1).prefault(2400).describe("matchmaking requests from one address"),
  maxMessagesPerSecond: whole(1).prefault(ROOM_LIMITS.messagesPerSecond).describe("messages from one client"),
  maxMessageBytes: whole(256).prefault(4096).describe("the size of a client's message"),
  maxBodyBytes: whole(256).prefault(8192).describe("the size of a sign-in or matchmaking request"),
  maxQueuedBytes: whole(1024)
    .prefault(ROOM_LIMITS.queuedBytes)
    .describe("bytes waiting for a client that has stopped reading"),
  seatTimeout: seconds("1d")
    .prefault(`${ROOM_LIMITS.reserveSeconds}s`)
    .describe("how long a reserved seat waits for its client"),
  joinTimeout: seconds("1d")
    .prefault(`${ROOM_LIMITS.joinSeconds}s`)
    .describe("how long a client may take to acknowledge its join"),
  reconnectWindow: seconds("1d")
    .prefault(`${ROOM_LIMITS.reconnectSeconds}s`)
    .describe("how long a battle waits for a player who dropped"),
  gatherTimeout: seconds("1d")
    .prefault(`${ROOM_LIMITS.gatherSeconds}s`)
    .describe("how long a private match waits for its players"),
  loadTimeout: seconds("1d")
    .prefault(`${ROOM_LIMITS.loadSeconds}s`)
    .describe("how long a battle that would begin waits for players who are still loading"),
  linger: seconds("1d")
    .prefault(`${ROOM_LIMITS.lingerSeconds}s`)
    .describe("how long a room stays open after its battle"),

  ratingWindow: whole(0)
    .prefault(ROOM_LIMITS.ratingWindow)
    .describe("how far in rating the queue looks for a match at first"),
  ratingWidening: whole(0)
    .prefault(ROOM_LIMITS.ratingWidening)
    .describe("how much further it looks with each second of waiting"),
  chat: toggle.prefault(true).describe("players' chat"),
  pings: toggle.prefault(true).describe("players' pings on the map"),
};

const schema = z.strictObject(SETTINGS);

export type SettingName = keyof typeof SETTINGS;
export type SettingsInput = z.input<typeof schema>;
export type Settings = z.output<typeof schema>;

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function variableOf(name: string): string {
  return `FRAY_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
}

/** Names each wrong setting, and never its value, which may be a secret. */
export class SettingsError extends Error {
  constructor(problems: Record<string, string>) {
    const lines = Object.entries(problems).map(
      ([name, what]) => `${flagOf(name)} (${variableOf(name)}) ${what}`,
    );
    super(lines.join("\n"));
  }
}

/** Secrets may come from files, as Docker and Kubernetes hand them over. */
function withFiles(input: SettingsInput): SettingsInput {
  const read = { ...input };
  for (const name of ["secret", "oldSecret", "databaseUrl", "webhookSecret"] as const) {
    const path = input[`${name}File`];
    if (!path) continue;
    if (input[name])
      throw new SettingsError({ [name]: `cannot be given together with ${flagOf(name)}-file` });
    try {
      read[name] = readFileSync(path, "utf8").trim();
    } catch (error) {
      throw new SettingsError({ [`${name}File`]: `cannot be read: ${(error as Error).message}` });
    }
  }
  return read;
}

/** Settings that are not safe without another. */
function checkTogether(settings: Settings): Settings {
  const problems: Record<string, string> = {};
  if (settings.jwksUrl && !settings.audience && !settings.issuer)
    problems.jwksUrl = "needs --audience or --issuer, since the same keys may sign other projects' tokens";
  if (settings.redisUrl && !settings.secret)
    problems.secret =
      "is needed with Redis, so that every node accepts the same tokens; or give --secret-file";
  if (settings.redisUrl && !settings.databaseUrl)
    problems.databaseUrl = "is needed with Redis, or each node would keep profiles of its own";
  if (settings.webhookUrl && !settings.webhookSecret)
    problems.webhookSecret =
      "is needed with --webhook-url, so that the receiver can tell Fray from a stranger";
  if (settings.webhookSecret && !settings.webhookUrl)
    problems.webhookUrl = "is needed with --webhook-secret, or no result is posted";
  if (Object.keys(problems).length > 0) throw new SettingsError(problems);
  return settings;
}

export function parseSettings(input: SettingsInput): Settings {
  const parsed = schema.safeParse(withFiles(input));
  if (parsed.success) return checkTogether(parsed.data);
  const problems = parsed.error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => [key, "is not a setting"])
      : [[issue.path[0], issue.message]],
  );
  throw new SettingsError(Object.fromEntries(problems));
}
