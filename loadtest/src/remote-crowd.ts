import { fork, type ChildProcess } from "node:child_process";
import type { BirpcReturn } from "birpc";
import { siblingModule } from "../../server/src/paths.ts";
import { connect } from "../../server/src/threads/rpc.ts";
import type { Crowd, Sample, Share } from "./crowd.ts";
import type { Target } from "./party.ts";
import type { Plan } from "./script.ts";

/** Functions cannot cross to another process, so a worker reads behaviours from the script's `file`. */
export interface Assignment {
  plan: Plan;
  file: string | undefined;
  target: Target;
  share: Share;
}

export interface CrowdWorker extends Crowd {
  /** Comes first, with an `Assignment` as JSON. */
  assign(json: string): void;
}

/** A crowd in a worker process. The worker ends itself if this process goes away. */
export class RemoteCrowd implements Crowd {
  readonly #child: ChildProcess;
  readonly #worker: BirpcReturn<CrowdWorker, object>;
  #end: Error | undefined;

  constructor(assignment: Assignment) {
    const child = fork(siblingModule(import.meta.url, "worker"), {
      // Whatever a script prints goes to standard error, which keeps standard output for the report.
      stdio: ["ignore", 2, 2, "ipc"],
      serialization: "advanced",
    });
    const fail = (why: string): void => this.#worker.$close((this.#end ??= new Error(`a bot worker ${why}`)));
    child.on("error", (error) => fail(`failed: ${error.message}`));
    child.on("exit", (code, signal) => fail(`exited with ${signal ?? code}`));
    this.#child = child;
    this.#worker = connect({ postMessage: (message) => child.send(message), on: child.on.bind(child) }, {});
    void this.#worker.assign.asEvent(JSON.stringify(assignment));
  }

  async start(): Promise<void> {
    return this.#running.start();
  }

  async sample(): Promise<Sample> {
    return this.#running.sample();
  }

  async stop(): Promise<Sample> {
    return this.#running.stop().finally(() => this.#child.connected && this.#child.disconnect());
  }

  get #running(): BirpcReturn<CrowdWorker, object> {
    if (this.#end) throw this.#end;
    return this.#worker;
  }
}
