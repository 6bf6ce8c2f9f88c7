import { setFlagsFromString } from "node:v8";
import type { Logger } from "pino";
import type { FrayServer } from "./server.ts";

/** From the end of the drain to the exit, whatever hangs. */
const STOP_DEADLINE_MS = 25_000;

/**
 * Colyseus starts PM2's agent wherever it is installed, and that opens an inspector session, wraps the HTTP
 * server and prints errors outside the log. It stays idle if it finds an agent already, as it does under PM2.
 */
export function keepPm2AgentIdle(): void {
  (globalThis as Record<symbol, unknown>)[Symbol.for("@pm2/io")] ??= { metric() {} };
}

/**
 * Left alone, V8 may collect the whole heap each time it has grown by a few megabytes, which under load is
 * every few seconds. Where no core is idle, each collection makes ticks late.
 */
export function collectSeldom(): void {
  setFlagsFromString("--heap-growing-percent=150");
}

/** Ties the process to the server: signals stop it, and the process exits when it has stopped. */
export function runUntilStopped(server: FrayServer, log: Logger): void {
  let code = 0;
  const fail = (error: unknown): void => {
    log.fatal({ err: error }, "stopping after an error");
    code = 1;
  };

  // A failure to stop is reported once, at the exit.
  const stop = (): void => void server.stop().catch(() => {});
  process.on("SIGTERM", () => void server.drain().catch(() => {}));
  // npm passes a terminal's Ctrl-C on to a child that has had it already, so a second one means no more.
  process.on("SIGINT", stop);
  process.on("SIGHUP", stop);
  // Colyseus leaves many promises unhandled; one of them failing is no reason to end every battle.
  process.on("unhandledRejection", (error) =>
    log.error({ err: error }, "a promise was rejected and nothing handled it"),
  );
  process.on("uncaughtException", (error) => {
    if (code === 0) fail(error);
    server.stop({ failed: true }).catch(() => {});
  });

  void server.stopping.then(async () => {
    setTimeout(() => {
      log.fatal("did not stop by the deadline");
      process.exit(1);
    }, STOP_DEADLINE_MS);
    await server.stop().catch(fail);
    process.exit(code);
  });
}
