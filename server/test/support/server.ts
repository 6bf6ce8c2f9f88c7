// Real servers for tests: in this process, or as `fray serve` in a child.
import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { pino } from "pino";
import { startServer, type FrayServer } from "../../src/ops/index.ts";
import type { TokenRole } from "../../src/ops/roles.ts";
import { parseSettings } from "../../src/ops/settings.ts";
import { openTokens } from "../../src/ops/tokens.ts";
import { packagePath } from "../../src/paths.ts";
import { tempFolder } from "./services.ts";

export { tempFolder };

type LogLine = Record<string, unknown>;

interface Running {
  url: string;
  data: string;
  /** Every line logged so far. */
  logs: LogLine[];
  token(role: TokenRole, id?: string): Promise<string>;
  guest(name?: string): Promise<{ token: string; id: string }>;
}

export interface TestServer extends Running {
  server: FrayServer;
  stop(): Promise<void>;
}

export interface SpawnedServer extends Running {
  /** The node's id, which is Colyseus's process id. */
  node: string;
  child: ChildProcess;
  exited: Promise<number | null>;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

interface SpawnOptions {
  /** A data folder that outlives the server. */
  data?: string;
  env?: Record<string, string>;
  /** The Node binary. */
  node?: string;
}

/** Node's arguments for running `fray`. */
export const FRAY = [packagePath(".build", "server", "src", "cli", "main.js")];

export function runFray(args: string[], cwd?: string, input = "") {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(
      process.execPath,
      [...FRAY, ...args],
      { cwd, maxBuffer: 1 << 26 },
      (_error, stdout, stderr) => resolve({ code: child.exitCode ?? -1, stdout, stderr }),
    );
    child.stdin!.end(input);
  });
}

/** The SDK, for a child process to import. */
export const SDK_URL = pathToFileURL(packagePath(".build", "client-sdk", "src", "index.js")).href;

export async function signIn(url: string, name?: string): Promise<{ token: string; id: string }> {
  const response = await fetch(`${url}/auth/guest`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ name }),
  });
  if (!response.ok) throw new Error(`sign-in answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as { token: string; id: string };
}

/** Colyseus's matchmaker is one per process, so only one of these can run at a time in a test file. */
export async function startTestServer(settings: Parameters<typeof startServer>[0] = {}): Promise<TestServer> {
  const data = settings.data ?? tempFolder();
  const logs: LogLine[] = [];
  const log = pino({ level: settings.logLevel ?? "info" }, { write: (line) => logs.push(JSON.parse(line)) });
  // A busy test machine must not make the node refuse battles.
  const server = await startServer({ port: 0, shedLoad: false, ...settings, data }, log);
  return {
    url: server.url,
    data,
    server,
    logs,
    token: (role, id) => server.signToken({ role, id }),
    guest: (name) => signIn(server.url, name),
    async stop() {
      await server.stop();
      if (!settings.data) rmSync(data, { recursive: true, force: true });
    },
  };
}

export async function spawnServer(args: string[] = [], options: SpawnOptions = {}): Promise<SpawnedServer> {
  const data = options.data ?? tempFolder();
  const child = spawn(options.node ?? process.execPath, [...FRAY, "serve", "--json", ...args], {
    env: { ...process.env, FRAY_PORT: "0", FRAY_DATA: data, FRAY_SHED_LOAD: "false", ...options.env },
  });
  const logs: LogLine[] = [];
  createInterface(child.stderr).on("line", (line) =>
    logs.push(line[0] === "{" ? JSON.parse(line) : { line }),
  );
  const exited = once(child, "close").then(([code]) => {
    if (!options.data) rmSync(data, { recursive: true, force: true });
    return code as number | null;
  });
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited.then(() => ["{}"])]);
  const { url, node, error } = JSON.parse(line) as { url?: string; node: string; error?: string };
  if (!url) throw new Error(`fray serve did not start: ${error ?? JSON.stringify(logs)}`);
  const tokens = await openTokens(parseSettings({ data, secret: options.env?.FRAY_SECRET }));
  return {
    url,
    data,
    node,
    child,
    logs,
    exited,
    token: async (role, id) => (await tokens.sign({ role, id })).token,
    guest: (name) => signIn(url, name),
    stop(signal = "SIGINT") {
      child.kill(signal);
      return exited;
    },
  };
}
