import type { Role } from "../../shared/wire/index.ts";
import { FrayError } from "./errors.ts";
import { Http, httpError, type HttpMethod } from "./http.ts";
import type { KeyValueStore } from "./types.ts";

export interface Player {
  id: string;
  name: string;
  role: Role;
}

export interface Guest extends Player {
  token: string;
  /** Milliseconds since 1970. */
  expiresAt: number;
}

/** A client's first call, which is where a wrong address shows: a page's own dev server, as a rule. */
export async function askWho<Who extends Player>(
  http: Http,
  method: HttpMethod,
  path: string,
  body?: object,
): Promise<Who> {
  const reply = await http.exchange(method, path, body);
  const { status } = reply;
  if (status < 300 && (reply.body as Partial<Who> | undefined)?.id) return reply.body as Who;
  if (status >= 300 && status !== 404 && status !== 405) throw httpError(`${method} ${path}`, reply);
  throw new FrayError(
    "network",
    `${http.url} does not answer as a Fray server (${method} ${path}: ${status})`,
  );
}

/** Makes a guest. Given a guest's token it renews that guest; given an admin's, the guest has no per-address limits. */
export function signInAsGuest(
  url: string,
  { name, token }: { name?: string; token?: string } = {},
): Promise<Guest> {
  return askWho<Guest>(new Http(url, token), "POST", "/auth/guest", { name });
}

const RENEW_BEFORE_MS = 60_000;
/** A server that was started with the wrong secret disowns every guest, until someone mends it. */
const RETRY_DISOWNED_MS = 7 * 86_400_000;

/** Signs in as the guest that `storage` remembers, or as a new one, and keeps its token fresh from then on. */
export async function keepGuest(
  url: string,
  name: string | undefined,
  storage: KeyValueStore | null,
): Promise<{ player: Player; token: () => Promise<string> }> {
  const key = `fray:guest:${url}`;
  const signIn = async (token?: string): Promise<Guest> => {
    const signedIn = await signInAsGuest(url, { name, token });
    storage?.setItem(key, signedIn.token);
    return signedIn;
  };
  const unlessDisowned = (error: unknown): null => {
    // Only a token that this server disowns is given up: any other failure would cost the player their profile.
    if (error instanceof FrayError && error.code === "unauthorized") return null;
    throw error;
  };
  const asideKey = `${key}:disowned`;
  const [until, aside] = storage?.getItem(asideKey)?.split(" ") ?? [];
  const hoping = Date.now() < Number(until);
  const remembered = storage?.getItem(key);

  let known = hoping ? await signIn(aside).catch(unlessDisowned) : null;
  if (aside && (known || !hoping)) storage?.removeItem(asideKey);
  if (!known && remembered) {
    known = await signIn(remembered).catch(unlessDisowned);
    if (!known && !hoping) storage?.setItem(asideKey, `${Date.now() + RETRY_DISOWNED_MS} ${remembered}`);
  }
  let guest = known ?? (await signIn());
  return {
    player: { id: guest.id, name: guest.name, role: guest.role },
    async token() {
      if (Date.now() > guest.expiresAt - RENEW_BEFORE_MS) guest = await signIn(guest.token);
      return guest.token;
    },
  };
}
