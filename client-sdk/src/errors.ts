/** Each way that a call can fail, and what the caller can do about it. */
const ADVICE = {
  network: "Check the address and the connection, then try again.",
  unauthorized: "Sign in again, or pass a fresh token to connect().",
  forbidden: "Use a token whose role allows this.",
  protocol: "Update the client or the server so that both speak the same protocol version.",
  badRequest: "Correct the options and try again.",
  notFound: "Check the id or the code, or join a new battle.",
  full: "Join another battle, or spectate this one.",
  seated: "Return to that battle with resume(), or leave it first.",
  rateLimited: "Wait a moment before trying again.",
  busy: "Try again shortly.",
  offline: 'Wait for the status "connected", then try again.',
  replaced: "This player joined from somewhere else; join again to take the seat back.",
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
  readonly advice: string;
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;

  constructor(code: FrayErrorCode, what: string, options?: ErrorOptions) {
    super(`${what.replace(/\.$/, "")}. ${ADVICE[code]}`, options);
    this.code = code;
    this.advice = ADVICE[code];
    this.retryable = PASSING.includes(code);
  }
}
