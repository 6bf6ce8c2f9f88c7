import { type Backend, BackendError, type Mistake } from "./api.ts";

export interface BackendOptions {
  /** Of the `service` role: `fray token --role service`. */
  token: string | (() => string | Promise<string>);
  /** For how many milliseconds to repeat a call that met an outage; 0 does not. 15 s by default. */
  retryFor?: number;
}

const ATTEMPT_MS = 15_000;
const OUTAGES = [502, 503, 504];

/** JSON would make such a number a null, which counts as left out. */
function finite(key: string, value: unknown): unknown {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  const message = `must be a finite number, got ${value}`;
  throw new BackendError(422, `${key}: ${message}`, [{ path: key, message }]);
}

/** Calls a Fray server, or any node of a cluster. Every call is made safe to repeat, with an id if it needs one. */
export function connectBackend(url: string, { token, retryFor = 15_000 }: BackendOptions): Backend {
  const base = new URL(url).href.replace(/\/$/, "");

  async function attempt<Reply>(method: string, path: string, body?: string): Promise<Reply> {
    const authorization = `Bearer ${typeof token === "function" ? await token() : token}`;
    const headers = { authorization, "content-type": "application/json" };
    const [response, text] = await fetch(base + path, {
      method,
      headers,
      body,
      signal: AbortSignal.timeout(ATTEMPT_MS),
    })
      .then(async (answer) => [answer, await answer.text()] as const)
      .catch((cause: unknown) =>
        Promise.reject(new BackendError(503, `${base} did not answer`, [], { cause })),
      );
    const json: unknown = response.headers.get("content-type")?.includes("json")
      ? JSON.parse(text)
      : undefined;
    if (response.ok && (json || response.status === 204)) return json as Reply;
    const { error, problems } = (json ?? {}) as { error?: string; problems?: Mistake[] };
    throw new BackendError(
      response.status,
      error ?? `${base + path} did not answer as Fray does (${response.status})`,
      problems,
    );
  }

  async function call<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const deadline = Date.now() + retryFor;
    const text = body && JSON.stringify(body, finite);
    for (let wait = 100; ; wait = Math.min(2 * wait, 2000)) {
      try {
        return await attempt(method, path, text);
      } catch (error) {
        if (
          !(error instanceof BackendError && OUTAGES.includes(error.status)) ||
          Date.now() + wait > deadline
        )
          throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  const withId = (body: { id?: string }): object => ({ ...body, id: body.id ?? crypto.randomUUID() });
  const at = (id: string): string => `/matches/${encodeURIComponent(id)}`;
  return {
    createMatch: (match) => call("POST", "/matches", withId(match)),
    getMatch: (id) => call("GET", at(id)),
    endMatch: (id) => call("DELETE", at(id)),
    addPlayer: (id, player) => call("POST", `${at(id)}/players`, player),
    removePlayer: (id, player) => call("DELETE", `${at(id)}/players/${encodeURIComponent(player)}`),
    signal: (id, signal) => call("POST", `${at(id)}/signals`, withId(signal)),
    results(query = {}) {
      const given = Object.entries(query).flatMap(([name, value]) =>
        value === undefined || value === null ? [] : [[name, String(value)]],
      );
      return call("GET", `/results?${new URLSearchParams(given)}`);
    },
  };
}
