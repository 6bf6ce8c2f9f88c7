import type { TrialState } from "../../../shared/workbench.ts";
import { type LoadedPack, runScenario } from "../content/index.ts";

const FAILURES_LISTED = 20;

/** A draft's scenarios, run a few at a time between the ground's ticks. */
export class Trial {
  readonly state: TrialState;
  private readonly loaded: LoadedPack;
  private readonly waiting: string[];

  /** Those in the `edited` files go first. */
  constructor(loaded: LoadedPack, edited: readonly string[]) {
    const isEdited = (name: string): number =>
      Number(edited.includes(loaded.scripts.get(name)?.([]).file ?? ""));
    this.loaded = loaded;
    this.waiting = loaded.pack.scenarios.list.map(({ id }) => id).sort((a, b) => isEdited(b) - isEdited(a));
    this.state = { total: this.waiting.length, passed: 0, failed: 0, failures: [] };
  }

  /** Starts none after `until`, a time of `performance.now()`. */
  advance(until: number): void {
    const { state, waiting } = this;
    while (waiting.length > 0 && performance.now() < until) {
      const { name, passed, file, line, message } = runScenario(this.loaded, waiting.shift()!);
      if (passed) state.passed++;
      else if (state.failed++ < FAILURES_LISTED)
        state.failures.push({ severity: "warning", file, line, message: `"${name}" fails at ${message}` });
    }
  }
}
