import { messageOf } from "../../shared/message-of.ts";
import { check, TEXT } from "./arguments.ts";
import { FrayError, refusalError, toFrayError } from "./errors.ts";

export const TIMEOUT_MS = 15_000;

/** A token, or a function that gives a valid one each time it is asked. */
export type TokenSource = string | (() => string | Promise<string>);

export type HttpMethod = "GET" | "POST" | "PUT" | "DELETE";

/** A server's HTTP side, as one player. */
export class Http {
  /** With no slash at its end. */
  readonly url: string;
  readonly #token: TokenSource | undefined;

  constructor(url: string, token?: TokenSource) {
    check("The address", url, TEXT);
    if (!/^(http|ws)s?:\/\/./.test(url)) {
      throw new FrayError("badRequest", `"${url}" is not an address such as http://127.0.0.1:2567`);
    }
    this.url = url.replace(/^ws/, "http").replace(/\/$/, "");
    this.#token = token;
  }

  async token(): Promise<string | undefined> {
    try {
      return typeof this.#token === "function" ? await this.#token() : this.#token;
    } catch (cause) {
      if (cause instanceof FrayError) throw cause;
      // Retryable, since the account service is out of reach whenever the network is.
      throw new FrayError("network", `The token function failed (${messageOf(cause)})`, { cause });
    }
  }

  /** `fetch` with the token and a deadline. Matchmaking goes through it too, which keeps the token out of URLs. */
  readonly fetch = async (url: string | URL | Request, init: RequestInit = {}): Promise<Response> => {
    const headers = new Headers(init.headers);
    const token = await this.token();
    if (token) headers.set("authorization", `Bearer ${token}`);
    return fetch(url, {
      ...init,
      headers,
      credentials: "same-origin",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  };

  /** Gives the status and the JSON body, whatever the status. */
  async exchange(
    method: HttpMethod,
    path: string,
    body?: unknown,
  ): Promise<{ status: number; body: unknown }> {
    const init =
      body === undefined
        ? {}
        : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    try {
      const response = await this.fetch(this.url + path, { method, ...init });
      const text = await response.text();
      const isJson = response.headers.get("content-type")?.includes("json");
      return { status: response.status, body: isJson ? JSON.parse(text) : undefined };
    } catch (error) {
      throw toFrayError(error);
    }
  }

  /** Gives the JSON body, or rejects if the status is not a success. */
  async json<Reply>(method: HttpMethod, path: string, body?: unknown): Promise<Reply> {
    const reply = await this.exchange(method, path, body);
    if (reply.status < 300) return reply.body as Reply;
    throw httpError(`${method} ${path}`, reply);
  }
}

export function httpError(call: string, { status, body }: { status: number; body: unknown }): FrayError {
  const { error = `${call} answered ${status}` } = (body ?? {}) as { error?: unknown };
  return refusalError(status, String(error), body);
}
