import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseSettings } from "../../server/src/ops/settings.ts";
import { openTokens } from "../../server/src/ops/tokens.ts";
import { siblingModule } from "../../server/src/paths.ts";

export interface LocalServer {
  url: string;
  /** An admin's token. */
  token: string;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

const FRAY = [
  ...process.execArgv,
  fileURLToPath(siblingModule(import.meta.url, "../../server/src/cli/main")),
];

/** Runs `fray serve` in a process of its own, on a free loopback port, with a temporary data folder. */
export async function startLocalServer(pack?: string): Promise<LocalServer> {
  const data = await mkdtemp(join(tmpdir(), "fray-load-"));
  // FRAY_ variables may name a real database or cluster, which a throwaway server must not touch.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("FRAY_")));
  const flags = ["--data", data, "--json"];
  const serve = [
    "serve",
    ...(pack ? [pack] : []),
    "--host",
    "127.0.0.1",
    "--port",
    "0",
    "--log-level",
    "error",
  ];
  const child = spawn(process.execPath, [...FRAY, ...serve, ...flags], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "close");
  const interrupt = (): void => void child.kill("SIGINT");
  process.once("exit", interrupt);
  const stop = async (): Promise<void> => {
    process.off("exit", interrupt);
    interrupt();
    await exited;
    await rm(data, { recursive: true, force: true });
  };

  try {
    const [line] = await Promise.race([
      once(createInterface(child.stdout), "line"),
      exited.then(() => ["{}"]),
    ]);
    const { url, error } = JSON.parse(String(line)) as { url?: string; error?: string };
    if (!url) throw new Error(`the server did not start: ${error ?? "it exited"}`);
    const tokens = await openTokens(parseSettings({ data }));
    return { url, token: (await tokens.sign({ role: "admin" })).token, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
