import { fork, type ChildProcess } from "node:child_process";
import { siblingModule } from "../../server/src/paths.ts";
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

export interface Call {
  id: number;
  method: keyof Crowd;
}

export interface Answer {
  id: number;
  result?: unknown;
  error?: string;
}

/** A crowd in a worker process. The worker ends itself if this process goes away. */
export class RemoteCrowd implements Crowd {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #calls = 0;

  constructor(assignment: Assignment) {
    // Whatever a script prints goes to standard error, which keeps standard output for the report.
    this.#child = fork(siblingModule(import.meta.url, "worker"), { stdio: ["ignore", 2, 2, "ipc"] });
    this.#child.on("message", (answer: Answer) => this.#waiting.get(answer.id)?.(answer));
    const fail = (why: string): void => {
      for (const [id, settle] of this.#waiting) settle({ id, error: `a bot worker ${why}` });
    };
    this.#child.on("error", (error) => fail(`failed: ${error.message}`));
    this.#child.on("exit", (code, signal) => fail(`exited with ${signal ?? code}`));
    this.#child.send(assignment);
  }

  start(): Promise<void> {
    return this.#call("start");
  }

  sample(): Promise<Sample> {
    return this.#call("sample");
  }

  stop(): Promise<Sample> {
    return this.#call<Sample>("stop").finally(() => this.#child.connected && this.#child.disconnect());
  }

  #call<Result>(method: keyof Crowd): Promise<Result> {
    const id = this.#calls++;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) => {
        this.#waiting.delete(id);
        if (error === undefined) resolve(result as Result);
        else reject(new Error(error));
      });
      this.#child.send({ id, method } satisfies Call);
    });
  }
}
