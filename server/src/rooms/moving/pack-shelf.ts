import { runInSlices, type LoadedPack, type LoadedPlugin } from "../../content/index.ts";
import { linkData } from "../../content/link.ts";
import { RULES_VERSION } from "../../engine/index.ts";
import type { ReplayHeader } from "../../replay/index.ts";
import type { RoomHost } from "../host.ts";

const MOST_KEPT = 8;

/** A battle that this node cannot play as it was played, though another may. The message is for its players. */
export class Unfit extends Error {}

/** The packs of other nodes' battles. A battle keeps the pack that it began on, wherever it goes. */
export class PackShelf {
  private readonly host: RoomHost;
  /** By hash, the oldest first. */
  private readonly packs = new Map<string, Promise<LoadedPack>>();
  private readonly linked = new Set<string>();
  /** By hash. Code is never read from the store, so these are the ones that this process has loaded. */
  private readonly plugins = new Map<string, LoadedPlugin>();

  constructor(host: RoomHost) {
    this.host = host;
  }

  /** The hashes of those that are ready to play on. */
  get ready(): string[] {
    return [this.current().hash, ...this.linked];
  }

  /** Rejects with `Unfit`, or with the store's failure. */
  async packFor(battle: string, hash: string): Promise<LoadedPack> {
    const current = this.current();
    if (hash === current.hash) return current;
    if (!this.packs.has(hash)) {
      const [oldest] = this.packs.keys();
      if (this.packs.size >= MOST_KEPT) this.drop(oldest!);
      const linking = this.link(battle);
      this.packs.set(hash, linking);
      linking.then(
        () => this.packs.has(hash) && this.linked.add(hash),
        (error: unknown) => error instanceof Unfit || this.drop(hash),
      );
    }
    return this.packs.get(hash)!;
  }

  packOf(header: ReplayHeader): Promise<LoadedPack> {
    if (header.rules === RULES_VERSION) return this.packFor(header.id, header.packHash);
    return Promise.reject(new Unfit("the server now has another version of the rules"));
  }

  private current(): LoadedPack {
    const loaded = this.host.pack();
    for (const plugin of loaded.plugins) {
      if (this.plugins.has(plugin.hash)) continue;
      this.plugins.set(plugin.hash, plugin);
      // It may be what a pack was lacking.
      for (const hash of this.packs.keys()) if (!this.linked.has(hash)) this.drop(hash);
    }
    return loaded;
  }

  private drop(hash: string): void {
    this.packs.delete(hash);
    this.linked.delete(hash);
  }

  private async link(battle: string): Promise<LoadedPack> {
    const { header, data } = await this.host.keeper.thread.call("packOf", battle);
    const plugins = header.plugins.map(({ name, hash }) => {
      const plugin = this.plugins.get(hash);
      if (plugin) return plugin;
      throw new Unfit(`its plug-in ${name} has changed`);
    });
    const linked = await runInSlices(linkData(data, plugins)).catch((cause: unknown) => {
      throw new Unfit("the server no longer accepts its pack", { cause });
    });
    // Clients keep their catalog under the hash that it began with.
    return { ...linked, hash: header.packHash, files: [], folder: "", plugins };
  }
}
