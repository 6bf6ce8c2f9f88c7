import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { siblingModule } from "../../../server/src/paths.ts";
import type { Probe } from "./probe.ts";

/** A server in a process of its own, with the probe in it. */
export class ServerProcess {
  readonly url: string;
  /** What it has written to standard error, line by line. */
  readonly log: string[];
  private readonly child: ChildProcess;

  private constructor(child: ChildProcess, url: string, log: string[]) {
    this.child = child;
    this.url = url;
    this.log = log;
  }

  /** `entry` must print `{ url }` as its first line. */
  static async start(entry: URL, args: string[] = []): Promise<ServerProcess> {
    // FRAY_ variables may name a real database or cluster, and would change the defaults being measured.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("FRAY_")));
    const execArgv = [...process.execArgv, "--import", siblingModule(import.meta.url, "probe").href];
    const child = fork(entry, args, { env, execArgv, stdio: ["ignore", "pipe", "pipe", "ipc"] });
    const log: string[] = [];
    createInterface(child.stderr!).on("line", (line) => log.push(line));
    const [line] = await Promise.race([
      once(createInterface(child.stdout!), "line"),
      once(child, "exit").then(() => ["{}"]),
    ]);
    const { url, error } = JSON.parse(String(line)) as { url?: string; error?: string };
    if (!url) throw new Error(`${entry.pathname} did not start: ${error ?? "it exited"}`);
    return new ServerProcess(child, url, log);
  }

  async ask<Question extends keyof Probe>(question: Question): Promise<Awaited<ReturnType<Probe[Question]>>> {
    const reply = new Promise((resolve) => {
      // Colyseus also writes to this channel, for a process manager that may be listening.
      const hear = (message: unknown): void => {
        if (typeof message !== "object" || message === null || !("answer" in message)) return;
        this.child.off("message", hear);
        resolve(message.answer);
      };
      this.child.on("message", hear);
    });
    this.child.send(question);
    return reply as Awaited<ReturnType<Probe[Question]>>;
  }

  /** Gives its exit code, once its log is complete. */
  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<number | null> {
    if (this.child.exitCode === null && this.child.kill(signal)) await once(this.child, "close");
    return this.child.exitCode;
  }
}
