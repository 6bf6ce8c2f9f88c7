import { format } from "node:util";
import { pino, type Level, type Logger } from "pino";
import { messageOf } from "../../../shared/message-of.ts";
import type { Settings } from "./settings.ts";

const TOKEN = /\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*/g;
/** Lines past this backlog are dropped, so a reader that stalls costs neither ticks nor memory. */
const MAX_BACKLOG_BYTES = 32 * 1024 * 1024;

/** JSON lines on a file descriptor. Nothing logs a token on purpose; one inside other text is blanked. */
export function createLog(level: Settings["logLevel"], descriptor = 1): Logger {
  return pino(
    { level, hooks: { streamWrite: (line) => line.replace(TOKEN, "[token]") } },
    pino.destination({ dest: descriptor, sync: false, maxLength: MAX_BACKLOG_BYTES }),
  );
}

/** Colyseus reports a frame that it cannot read, or a late return to a seat, as an error. */
const CLIENT_FAULT =
  /^\s+at .*(\bReceiver\.|\bRoomMessages\.|\/msgpackr\/)|couldn't decode message|seat reservation expired/m;

/** Colyseus logs as to a console, and pino would lose every argument after the first. */
export function consoleStyle(log: Logger): Record<string, (...parts: unknown[]) => void> {
  const child = log.child({ from: "colyseus" });
  const writer =
    (level: Level) =>
    (...parts: unknown[]) => {
      const text = format(...parts);
      // No client may fill the error log.
      child[CLIENT_FAULT.test(text) ? "debug" : level](text);
    };
  const levels = ["trace", "debug", "info", "warn", "error"] as const;
  return Object.fromEntries(levels.map((level) => [level, writer(level)]));
}

/** An error's text, without the arguments that Colyseus quotes of a call that timed out: they may hold a token. */
export function withoutArguments(error: unknown): string {
  return messageOf(error).replace(/ with args .*/s, "");
}
