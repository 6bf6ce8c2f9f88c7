import { Worker } from "node:worker_threads";
import { siblingModule } from "../paths.ts";
import type { Notice, Notify } from "./notices.ts";
import type { Service, ServiceSettings } from "./service.ts";

/** The id under which the thread says whether it has started. */
export const OPENING_CALL = 0;

export interface ThreadCall {
  id: number;
  method: keyof Service;
  args: unknown[];
}

export type ThreadMessage =
  Notice | { type: "answer"; id: number; value: unknown } | { type: "failure"; id: number; error: Error };

/** A call that the database did not answer. */
export class StoreUnavailable extends Error {
  override name = "StoreUnavailable";
}

/** The store's service, run in a thread of its own so that no query, however slow, delays a tick. */
export class StoreThread {
  readonly opened: Promise<unknown>;
  /** False once the thread has ended, for whatever reason. */
  running = true;
  readonly #worker: Worker;
  readonly #calls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = OPENING_CALL;

  constructor(settings: ServiceSettings, notify: Notify) {
    this.opened = this.#expect(OPENING_CALL);
    this.#worker = new Worker(siblingModule(import.meta.url, "worker"), { workerData: settings });
    this.#worker.on("message", (message: ThreadMessage) => {
      if (message.type !== "answer" && message.type !== "failure") return notify(message);
      const call = this.#calls.get(message.id);
      this.#calls.delete(message.id);
      if (message.type === "answer") call?.resolve(message.value);
      else call?.reject(new StoreUnavailable(message.error.message));
    });
    this.#worker.on("error", (error) => {
      notify({ type: "log", level: "error", message: "the store's thread crashed", error });
      this.#end(`the store's thread crashed: ${error.message}`);
    });
    this.#worker.on("exit", () => this.#end("the store is closed"));
  }

  call<Method extends keyof Service>(
    method: Method,
    ...args: Parameters<Service[Method]>
  ): ReturnType<Service[Method]> {
    const id = ++this.#lastId;
    const answer = this.#expect(id);
    if (this.running) this.#worker.postMessage({ id, method, args } satisfies ThreadCall);
    else this.#end("the store is closed");
    return answer as ReturnType<Service[Method]>;
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }

  #expect(id: number): Promise<unknown> {
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  #end(why: string): void {
    this.running = false;
    for (const call of this.#calls.values()) call.reject(new StoreUnavailable(why));
    this.#calls.clear();
  }
}
