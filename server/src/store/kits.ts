import type { Logger } from "pino";
import type { Pack } from "../engine/index.ts";
import type { Kit } from "./keeper.ts";
import type { Lease } from "./lease.ts";
import { within } from "./patience.ts";
import { classOf, wornItems } from "./profile-view.ts";
import type { StoredProfile } from "./profiles.ts";
import type { StoreThread } from "./thread.ts";

const WAIT_MS = 2000;
const REMEMBERED_PLAYERS = 5000;
const NOTE_WAIT_MS = 500;
const NOTE_SECONDS = 7 * 24 * 3600;

/** Reads what players bring to a seat. It is remembered, here and for the cluster, for when the store is down. */
export class Kits {
  readonly #thread: StoreThread;
  readonly #lease: Lease;
  readonly #logger: Logger;
  /** The longest unseen first. */
  readonly #seen = new Map<string, StoredProfile>();

  constructor(thread: StoreThread, lease: Lease, logger: Logger) {
    this.#lease = lease;
    this.#thread = thread;
    this.#logger = logger;
  }

  async read(player: string, pack: Pack, reachable: boolean): Promise<Kit> {
    const fresh = reachable ? await within(WAIT_MS, this.#thread.call("profile", player, "worn")) : undefined;
    if (fresh) this.remember(player, fresh);
    else this.#logger.warn({ player }, "the store did not give a loadout; using the last one seen, if any");
    const profile = fresh ??
      (await this.#noted(player)) ??
      this.#seen.get(player) ?? { class: null, items: [] };
    const loadout = wornItems(profile, pack).map(({ item, quality }) => ({ item, quality }));
    const chosen = classOf(profile, pack);
    return chosen === null ? { loadout } : { class: chosen, loadout };
  }

  remember(player: string, profile: StoredProfile): void {
    const items = profile.items.filter((item) => item.worn > 0);
    const kit = { class: profile.class, items };
    const had = this.#seen.delete(player);
    const has = profile.class !== null || items.length > 0;
    if (has) this.#seen.set(player, kit);
    if (this.#seen.size > REMEMBERED_PLAYERS) this.#seen.delete(this.#seen.keys().next().value!);
    if (has || had || profile.items.length > 0)
      this.#lease.notes?.put(`fray:kit:${player}`, JSON.stringify(kit), NOTE_SECONDS).then(null, () => {});
  }

  async #noted(player: string): Promise<StoredProfile | undefined> {
    const { notes } = this.#lease;
    const text = notes && (await within(NOTE_WAIT_MS, notes.get(`fray:kit:${player}`)));
    return text ? (JSON.parse(text) as StoredProfile) : undefined;
  }
}
