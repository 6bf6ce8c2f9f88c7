import type { Logger } from "pino";
import type { Pack } from "../engine/index.ts";
import type { Kit } from "./keeper.ts";
import { classOf, wornItems } from "./profile-view.ts";
import type { StoredProfile } from "./profiles.ts";
import type { StoreThread } from "./thread.ts";

const WAIT_MS = 2000;
const REMEMBERED_PLAYERS = 5000;

/** Reads what players bring to a seat, and remembers it so that battles can start while the store is down. */
export class Kits {
  readonly #thread: StoreThread;
  readonly #logger: Logger;
  /** The longest unseen first. */
  readonly #seen = new Map<string, StoredProfile>();

  constructor(thread: StoreThread, logger: Logger) {
    this.#thread = thread;
    this.#logger = logger;
  }

  async read(player: string, pack: Pack, reachable: boolean): Promise<Kit> {
    const fresh = reachable ? await this.#fetch(player) : undefined;
    if (fresh) this.remember(player, fresh);
    else this.#logger.warn({ player }, "the store did not give a loadout; using the last one seen, if any");
    const profile = fresh ?? this.#seen.get(player) ?? { class: null, items: [] };
    const loadout = wornItems(profile, pack).map(({ item, quality }) => ({ item, quality }));
    const chosen = classOf(profile, pack);
    return chosen === null ? { loadout } : { class: chosen, loadout };
  }

  remember(player: string, profile: StoredProfile): void {
    const items = profile.items.filter((item) => item.worn > 0);
    this.#seen.delete(player);
    if (profile.class !== null || items.length > 0) this.#seen.set(player, { class: profile.class, items });
    if (this.#seen.size > REMEMBERED_PLAYERS) this.#seen.delete(this.#seen.keys().next().value!);
  }

  #fetch(player: string): Promise<StoredProfile | undefined> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, WAIT_MS);
      void this.#thread
        .call("profile", player, "worn")
        .then(resolve, () => resolve(undefined))
        .finally(() => clearTimeout(timer));
    });
  }
}
