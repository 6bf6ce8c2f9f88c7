import { refusalReason, type RefusalReason } from "../../shared/wire/index.ts";

/** Each way that a call can fail, and what the caller can do about it. */
const ADVICE = {
  network: "Check the address and the connection, then try again.",
  unauthorized: "Sign in again, or pass a fresh token to connect().",
  forbidden: "Asking again will not change the answer.",
  protocol: "Update the client or the server so that both speak the same protocol version.",
  badRequest: "Correct the call and try again.",
  notFound: "Check the id or the code, or join a new battle.",
  full: "Join another battle, or spectate this one.",
  ended: "Join a new battle.",
  tooManyRooms: "Leave one of this player's other battles first.",
  rateLimited: "Wait a moment before trying again.",
  busy: "Try again shortly.",
  offline: 'Wait for the status "connected", or join again if it is "closed".',
  replaced: "This player joined from somewhere else; join again to take the seat back.",
  removed: "Join another battle.",
  kicked: "Check what the client sends and how often, then join again.",
  cancelled: "Call it again to start over.",
  server: "Try again; if it goes on, look in the server's log.",
} as const;

export type FrayErrorCode = keyof typeof ADVICE;

const PASSING: readonly FrayErrorCode[] = ["network", "rateLimited", "busy", "offline", "server"];

/** What every SDK call rejects with. Branch on `code`; `message` gives the cause and the advice. */
export class FrayError extends Error {
  override readonly name = "FrayError";
  readonly code: FrayErrorCode;
  /** What went wrong, without the advice, which is for programmers. */
  readonly summary: string;
  readonly advice: string;
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;

  constructor(code: FrayErrorCode, what: string, options?: ErrorOptions) {
    const cause = /[.?!]$/.test(what) ? what : `${what}.`;
    const advised = cause.toLowerCase().endsWith(ADVICE[code].toLowerCase());
    super(advised ? cause : `${cause} ${ADVICE[code]}`, options);
    this.summary = (advised && cause.slice(0, -ADVICE[code].length).trim()) || cause;
    this.code = code;
    this.advice = ADVICE[code];
    this.retryable = PASSING.includes(code);
  }
}

const BY_REFUSAL: Record<RefusalReason, FrayErrorCode> = {
  badOptions: "badRequest",
  unauthorized: "unauthorized",
  forbidden: "forbidden",
  unknownEncounter: "badRequest",
  unknownClass: "badRequest",
  notFound: "notFound",
  full: "full",
  replaced: "replaced",
  ended: "ended",
  wrongProtocol: "protocol",
  tooManyRooms: "tooManyRooms",
  rateLimited: "rateLimited",
  draining: "busy",
  overloaded: "busy",
  unavailable: "busy",
};

/** HTTP statuses, and from 520 up Colyseus's matchmaking codes. */
const BY_STATUS: Record<number, FrayErrorCode> = {
  401: "unauthorized",
  403: "forbidden",
  404: "notFound",
  429: "rateLimited",
  502: "network",
  503: "busy",
  504: "network",
  520: "notFound",
  521: "notFound",
  522: "notFound",
  524: "busy",
  525: "unauthorized",
};

/**
 * The error for a refusal. `status` is whatever came with it. A failed connection has no number, a close code, or
 * the small code of a DOMException such as a timeout.
 */
export function refusalError(status: unknown, message: string, cause?: unknown): FrayError {
  const reason = refusalReason(message);
  if (reason) {
    const sentence = message.slice(reason.length + 1).trim();
    return new FrayError(BY_REFUSAL[reason], sentence || reason, { cause });
  }
  if (typeof status !== "number" || status < 100 || status >= 1000) {
    return new FrayError("network", `The server cannot be reached${message ? ` (${message})` : ""}`, {
      cause,
    });
  }
  return new FrayError(BY_STATUS[status] ?? (status < 500 ? "badRequest" : "server"), message, { cause });
}

export function toFrayError(error: unknown): FrayError {
  if (error instanceof FrayError) return error;
  const { code, message = "" } = error as { code?: unknown; message?: string };
  // Colyseus keeps only the code and the message of one of ours, such as a failure to renew the token.
  if (typeof code === "string" && Object.hasOwn(ADVICE, code))
    return new FrayError(code as FrayErrorCode, message, { cause: error });
  return refusalError(code, message, error);
}
