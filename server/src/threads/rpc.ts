// Calls between a thread and its workers.
import { parentPort, Worker, type WorkerOptions } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";

type Arguments<Method> = Method extends (...args: infer Taken) => unknown ? Taken : never;
type Answer<Method> = Method extends (...args: never[]) => infer Given ? Awaited<Given> : never;

/** Why a call got no answer. */
export class ThreadEnded extends Error {
  override name = "ThreadEnded";
  /** What the thread died of; null if it was stopped, or left by itself. */
  readonly crash: Error | null;

  constructor(crash: Error | null) {
    super(crash ? crash.message : "the thread has stopped");
    this.crash = crash;
  }
}

export interface ThreadOptions extends WorkerOptions {
  /** What the worker may call on this thread. */
  offers?: object;
  onCrash?(error: Error): void;
}

interface Port {
  postMessage(message: object): void;
  on(event: "message", listener: (message: unknown) => void): unknown;
}

export function connect<Remote extends object>(port: Port, offers: object): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(offers, {
    post(message) {
      try {
        port.postMessage(message);
      } catch (error) {
        // A DOMException would itself reach the other thread empty.
        throw new Error((error as Error).message, { cause: error });
      }
    },
    on: (listener) => void port.on("message", listener),
    bind: "functions",
    // Only the caller knows how long is too long.
    timeout: -1,
    // With a name, it is an answer that could not be copied. That fails its call, and must not end the thread too.
    onGeneralError: (_error, name) => name !== undefined,
  });
}

/** A worker whose module calls `serveParent`. Calls start in the order made, and wait while the module loads. */
export class Thread<Remote extends object> {
  private readonly worker: Worker;
  private readonly rpc: BirpcReturn<Remote, object>;
  private end: ThreadEnded | null = null;

  constructor(module: URL, { offers = {}, onCrash, ...options }: ThreadOptions = {}) {
    this.worker = new Worker(module, options);
    this.rpc = connect<Remote>(this.worker, offers);
    this.worker.on("error", (error) => {
      onCrash?.(error);
      this.close(error);
    });
    this.worker.on("exit", () => this.close(null));
  }

  get running(): boolean {
    return this.end === null;
  }

  /** Rejects with a copy of what the method threw, which keeps its message but not its class, or with `ThreadEnded`. */
  call<Name extends keyof Remote>(
    name: Name,
    ...args: Arguments<Remote[Name]>
  ): Promise<Answer<Remote[Name]>> {
    if (this.end) return Promise.reject(this.end);
    return this.rpc.$callRaw({ method: name as string, args }) as Promise<Answer<Remote[Name]>>;
  }

  /** Ends it even in the middle of a call. */
  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  private close(crash: Error | null): void {
    this.rpc.$close((this.end ??= new ThreadEnded(crash)));
  }
}

/** For a worker's module: answers its `Thread`, and gives what that `offers`. `.asEvent` calls without waiting. */
export function serveParent<Parent extends object = object>(methods: object): BirpcReturn<Parent, object> {
  return connect<Parent>(parentPort!, methods);
}
