// What passes between the SDK and the worker in which it plays a battle offline.

/** A whole pack as one piece of JSON, from `fray bundle` or `GET /bundle`. */
export interface PackBundle {
  /** The version of the rules that it was made under. */
  rules: number;
  hash: string;
  /** The code that it needs. The worker brings that itself. */
  plugins: { name: string; hash: string }[];
  data: Record<string, unknown>;
}

/** A player and their character, as in a match that a backend makes. */
export interface OfflinePlayer {
  id?: string;
  name?: string;
  team?: number;
  class?: string;
  stats?: Record<string, number>;
  skills?: string[];
  buffs?: { buff: string; level?: number; stacks?: number }[];
  items?: { item?: string; quality?: number; [more: string]: unknown }[];
  resources?: Record<string, number>;
}

/** All that decides a run, besides its pack and what its player does. */
export interface RunTerms {
  encounter: string;
  seed: number;
  player?: OfflinePlayer;
  /** First values for the encounter's vars. */
  vars?: Record<string, number>;
}

/** The session id of the one client. */
export const OFFLINE_SESSION = "offline";

/** What the worker does for the SDK. */
export interface OfflineHost<Catalog> {
  begin(bundle: PackBundle, terms: RunTerms): { catalog: Catalog; state: Uint8Array };
  /** Any of a battle's messages. `refused` is the reason that a room would reject it with. */
  receive(type: string, payload: unknown): { reply?: unknown; refused?: string };
  pause(paused: boolean): void;
  ping(): void;
  leave(): void;
}

/** What the SDK is told. */
export interface OfflineGuest {
  patch(bytes: Uint8Array): void;
  message(type: string, payload: unknown): void;
  /** The last that it hears. `error` is what the battle threw, if it did. */
  over(replay: Uint8Array, error: string | null): void;
}

/** A `Worker`, a worker's own `self`, or either end of a `MessageChannel`. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(
    type: "message" | "error",
    listener: (event: { type: string; data?: unknown; message?: string }) => void,
  ): void;
  start?(): void;
  terminate?(): void;
  close?(): void;
}

/** For birpc. */
export function channelOf(port: Port): {
  post(data: unknown): void;
  on(hear: (data: unknown) => void): void;
} {
  return {
    post: (data) => port.postMessage(data),
    on(hear) {
      port.addEventListener("message", ({ data }) => hear(data));
      port.start?.();
    },
  };
}
