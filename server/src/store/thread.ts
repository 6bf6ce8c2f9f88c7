import { siblingModule } from "../paths.ts";
import { Thread } from "../threads/rpc.ts";
import type { Notify } from "./notices.ts";
import type { Service, ServiceSettings } from "./service.ts";

/** What the store's worker answers. */
export interface StoreWorker {
  open(settings: ServiceSettings): Promise<void>;
  serve(method: keyof Service, args: unknown[]): Promise<unknown>;
}

/** A call that the database did not answer. */
export class StoreUnavailable extends Error {
  override name = "StoreUnavailable";
}

function unavailable(error: Error): never {
  throw new StoreUnavailable(error.message);
}

/** The store's service, run in a thread of its own so that no query, however slow, delays a tick. */
export class StoreThread {
  readonly opened: Promise<void>;
  readonly #thread: Thread<StoreWorker>;

  constructor(settings: ServiceSettings, notify: Notify) {
    this.#thread = new Thread(siblingModule(import.meta.url, "worker"), {
      offers: { notify },
      onCrash: (error) =>
        notify({ type: "log", level: "error", message: "the store's thread crashed", error }),
    });
    this.opened = this.#thread.call("open", settings).catch(unavailable);
  }

  /** False once the thread has ended, for whatever reason. */
  get running(): boolean {
    return this.#thread.running;
  }

  call<Method extends keyof Service>(
    method: Method,
    ...args: Parameters<Service[Method]>
  ): ReturnType<Service[Method]> {
    return this.#thread.call("serve", method, args).catch(unavailable) as ReturnType<Service[Method]>;
  }

  stop(): Promise<void> {
    return this.#thread.stop();
  }
}
