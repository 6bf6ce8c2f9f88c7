import {
  PROFILE_CODES,
  PROFILE_PATHS,
  type BattlePage,
  type HistoryEntry,
  type HistoryPage,
  type Profile,
  type ProfileResult,
} from "../../shared/profile.ts";
import { check, checkOptions, NUMBER, orNull, TEXT, type Rules } from "./arguments.ts";
import { httpError, type Http, type HttpMethod } from "./http.ts";

export interface PageOptions {
  limit?: number;
  /** The `next` of the page before. */
  before?: string | null;
}

const PAGE_RULES: Rules<PageOptions> = { limit: NUMBER, before: orNull(TEXT) };

function paged(path: string, page: PageOptions): string {
  checkOptions(page, PAGE_RULES);
  const { limit, before } = page;
  const query = new URLSearchParams();
  if (limit !== undefined) query.set("limit", String(limit));
  if (before) query.set("before", before);
  return `${path}?${query}`;
}

/** The signed-in player's profile. A refusal is a `code` in the answer; only a failure to ask rejects. */
export class ProfileClient {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  get(): Promise<ProfileResult<Profile>> {
    return this.#call("GET", PROFILE_PATHS.profile);
  }

  setClass(id: string): Promise<ProfileResult<Profile>> {
    return this.#call("PUT", PROFILE_PATHS.class, { class: id });
  }

  /** These three take an owned item's `id`. */
  equip(id: string): Promise<ProfileResult<Profile>> {
    return this.#call("POST", PROFILE_PATHS.equip, { id });
  }

  unequip(id: string): Promise<ProfileResult<Profile>> {
    return this.#call("POST", PROFILE_PATHS.unequip, { id });
  }

  discard(id: string): Promise<ProfileResult<Profile>> {
    return this.#call("POST", PROFILE_PATHS.discard, { id });
  }

  async history(page: PageOptions = {}): Promise<ProfileResult<HistoryPage>> {
    return this.#call("GET", paged(PROFILE_PATHS.history, page));
  }

  /** How a battle of this player's ended; `notFound` while it runs, and for one that is not in their history. */
  async battle(id: string): Promise<ProfileResult<HistoryEntry>> {
    check("The battle's id", id, TEXT);
    const page = await this.#call<HistoryPage>(
      "GET",
      `${PROFILE_PATHS.history}?${new URLSearchParams({ battle: id })}`,
    );
    if (page.code !== "ok") return page;
    const data = page.data.battles.find(({ battle }) => battle === id);
    return data ? { code: "ok", data } : { code: "notFound", data: null };
  }

  /** Every player's battles; for game masters. */
  async replays(page: PageOptions = {}): Promise<ProfileResult<BattlePage>> {
    return this.#call("GET", paged(PROFILE_PATHS.replays, page));
  }

  async #call<Data>(method: HttpMethod, path: string, body?: object): Promise<ProfileResult<Data>> {
    const reply = await this.#http.exchange(method, path, body);
    const result = reply.body as ProfileResult<Data> | undefined;
    if (result && PROFILE_CODES.includes(result.code)) return result;
    if (reply.status === 401) return { code: "unauthorized", data: null };
    throw httpError(`${method} ${path}`, reply);
  }
}
