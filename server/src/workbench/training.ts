import type { LineReply } from "../../../shared/workbench.ts";
import { ConsoleError, Session, trainingLines } from "../console/index.ts";
import { quoted } from "../console/words.ts";
import type { LoadedPack } from "../content/index.ts";
import type { Battle } from "../engine/index.ts";

/** Every draft plays the ground again from its start, so these bound what a draft costs. */
export const TRAINING_LIMITS = { minutes: 30, lines: 5000 };

/** A console line, and the tick after which it ran. */
export interface Step {
  tick: number;
  line: string;
  /** It is a mistake under the present pack. It is kept, since the next draft may put that right. */
  failed: boolean;
  /** It printed something or checked something. */
  looks: boolean;
}

/** Leaves the ticks of a `wait` to its owner, which runs them in slices. */
class DeferringSession extends Session {
  owed = 0;

  override wait(ticks: number): void {
    const { tick, pack } = this.battle;
    if (tick + ticks > TRAINING_LIMITS.minutes * 60 * pack.settings.tickRate) {
      throw new ConsoleError(
        `a training ground lasts at most ${TRAINING_LIMITS.minutes} minutes; start it over`,
      );
    }
    this.owed = ticks;
  }
}

/** A battle driven by console lines, which remembers them so that it can be done again on another pack. */
export class Training {
  readonly loaded: LoadedPack;
  /** Lines that set the scene; `steps` follow them. */
  opening: string[];
  steps: Step[] = [];
  private readonly session: DeferringSession;
  /** The opening is the caster and the dummy, which another pack may spawn otherwise. */
  private standard: boolean;

  constructor(loaded: LoadedPack, onBattle: (battle: Battle) => void, opening?: string[]) {
    this.loaded = loaded;
    this.standard = !opening;
    this.opening = opening ?? trainingLines(loaded.pack);
    this.session = new DeferringSession(loaded.pack, { onBattle });
    this.opening = this.opening.filter((line) => !this.session.run(line).failed);
  }

  get battle(): Battle {
    return this.session.battle;
  }

  /** Why time cannot pass any more, if it cannot. */
  get stopped(): string {
    const { outcome, tick, pack } = this.battle;
    if (outcome) return `The battle is over${outcome.winner === null ? "" : `: team ${outcome.winner} won`}.`;
    const { minutes } = TRAINING_LIMITS;
    return tick < minutes * 60 * pack.settings.tickRate
      ? ""
      : `A training ground lasts ${minutes} minutes. Start it over.`;
  }

  step(): void {
    if (!this.stopped) this.battle.step();
  }

  *run(line: string): Generator<void, LineReply> {
    if (this.steps.length >= TRAINING_LIMITS.lines) {
      const output = `a training ground takes at most ${TRAINING_LIMITS.lines} lines; start it over`;
      return { code: "limit", output, failed: true };
    }
    const { battle, session } = this;
    const { code, output, failed, command } = session.run(line);
    if (session.battle !== battle) {
      const { seed, encounter } = session.setting;
      this.opening = [`seed ${seed}`, ...(encounter ? [`encounter ${quoted(encounter)}`] : [])];
      this.standard = false;
      this.steps = [];
    } else if (session.owed > 0) {
      const goal = battle.tick + session.owed;
      session.owed = 0;
      yield* this.runTo(goal);
    } else if (command && !failed) {
      this.steps.push({
        tick: battle.tick,
        line,
        failed,
        looks: output !== undefined || command.check === true,
      });
    }
    return { code, output, failed };
  }

  /**
   * Does it all again on another pack: up to this tick if `whole`, else up to the last line that did
   * something, so that its result plays out afresh.
   */
  *again(loaded: LoadedPack, onBattle: (battle: Battle) => void, whole: boolean): Generator<void, Training> {
    const next = new Training(loaded, onBattle, this.standard ? undefined : this.opening);
    const count = whole ? this.steps.length : this.steps.findLastIndex(({ looks }) => !looks) + 1;
    for (const step of this.steps.slice(0, count)) {
      yield* next.runTo(step.tick);
      next.steps.push({ ...step, failed: next.session.run(step.line).failed });
      yield;
    }
    if (whole) yield* next.runTo(this.battle.tick);
    return next;
  }

  private *runTo(tick: number): Generator<void, void> {
    while (this.battle.tick < tick && !this.stopped) {
      this.battle.step();
      yield;
    }
  }
}
