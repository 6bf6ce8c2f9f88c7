import { once } from "node:events";
import { relative, resolve, sep } from "node:path";
import { watch, type FSWatcher } from "chokidar";
import type { Logger } from "pino";
import { PackError, isPackFile, loadPack, loadPackInBackground } from "../content/index.ts";
import type { LoadedPack, PackProblem } from "../content/index.ts";

/** An editor saves in several steps; the pack is read once they have stopped. */
const QUIET_MS = 150;

export interface Reload {
  ok: boolean;
  /** The hash of the pack that is being served afterwards. */
  pack: string;
  error?: string;
  problems: PackProblem[];
}

/** The pack that new battles get. Running battles hold on to the one they started with. */
export class ServedPack {
  current: LoadedPack;
  readonly #path: string;
  readonly #log: Logger;
  readonly #onReload: (reload: Reload) => void;
  /** Every file that a plug-in has been made of; some are outside the pack's folder. */
  readonly #modules: Set<string>;
  #watcher: FSWatcher | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<Reload> | null = null;

  private constructor(
    path: string,
    loaded: LoadedPack,
    modules: string[],
    log: Logger,
    onReload: (reload: Reload) => void,
  ) {
    this.current = loaded;
    this.#path = path;
    this.#modules = new Set(modules);
    this.#log = log;
    this.#onReload = onReload;
    if (loaded.warnings.length > 0) log.warn({ problems: loaded.warnings }, "the pack has warnings");
  }

  static async load(path: string, log: Logger, onReload: (reload: Reload) => void): Promise<ServedPack> {
    const modules: string[] = [];
    const loaded = await loadPack(path, (paths) => modules.push(...paths));
    return new ServedPack(path, loaded, modules, log, onReload);
  }

  /** One load runs at a time, and all who ask meanwhile share the next, which sees their changes. */
  reload(): Promise<Reload> {
    this.#waiting ??= this.#running.then(async () => {
      this.#waiting = null;
      const reload = await this.#swap();
      this.#onReload(reload);
      return reload;
    });
    this.#running = this.#waiting;
    return this.#waiting;
  }

  /** Reloads whenever a pack file or a plug-in changes. Resolves, once it is watching, to the way to stop. */
  async watch(): Promise<() => Promise<void>> {
    let timer: NodeJS.Timeout | undefined;
    const skipped = (part: string): boolean => part.startsWith(".") || part === "node_modules";
    const modules = this.#modules;
    const watcher = watch([this.#path, ...modules], {
      ignoreInitial: true,
      ignored: (path, stats) =>
        !modules.has(resolve(path)) &&
        (relative(this.#path, path).split(sep).some(skipped) || (!!stats?.isFile() && !isPackFile(path))),
    });
    this.#watcher = watcher;
    watcher.on("all", () => {
      clearTimeout(timer);
      timer = setTimeout(() => void this.reload(), QUIET_MS);
    });
    watcher.on("error", (error) => this.#log.error({ err: error }, "cannot watch the pack"));
    await once(watcher, "ready");
    return async () => {
      clearTimeout(timer);
      await watcher.close();
    };
  }

  #follow(paths: string[]): void {
    for (const path of paths) {
      if (this.#modules.has(path)) continue;
      this.#modules.add(path);
      // Adding to a closed watcher would open it again.
      if (this.#watcher?.closed === false) this.#watcher.add(path);
    }
  }

  async #swap(): Promise<Reload> {
    try {
      this.current = await loadPackInBackground(this.#path, (paths) => this.#follow(paths));
      const { hash, warnings } = this.current;
      this.#log.info({ pack: hash, problems: warnings }, "pack reloaded");
      return { ok: true, pack: hash, problems: warnings };
    } catch (error) {
      const problems = error instanceof PackError ? error.problems : [];
      const refused = { pack: this.current.hash, error: (error as Error).message, problems };
      this.#log.error(refused, "pack refused; the old one goes on serving");
      return { ok: false, ...refused };
    }
  }
}
