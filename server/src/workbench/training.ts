import type { LineReply } from "../../../shared/workbench.ts";
import { ConsoleError, Session, trainingLines } from "../console/index.ts";
import { quoted } from "../console/words.ts";
import { type LoadedPack, runAtOnce } from "../content/index.ts";
import type { Battle } from "../engine/index.ts";
import { Checkpoints, type Observations } from "../replay/checkpoints.ts";

/** Every draft plays the ground again from its start, so these bound what a draft costs. */
export const TRAINING_LIMITS = { minutes: 30, lines: 5000 };

const SKIPS_LISTED = 3;

/** A console line, and the tick after which it ran. */
interface Step {
  tick: number;
  line: string;
  /** Why it fails under the present pack, if it does. It is kept, since the next draft may put that right. */
  failure: string | undefined;
  /** It printed something or checked something. */
  looks: boolean;
}

const openingStep = (line: string): Step => ({ tick: 0, line, failure: undefined, looks: false });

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

const failureOf = ({ failed, output, code }: LineReply): string | undefined =>
  failed ? (output ?? code) : undefined;

/** How a ground's battles are watched: those that start, and those that are restored. */
export interface Following {
  onBattle(battle: Battle): void;
  observations: Observations;
}

/** A battle driven by console lines, which remembers them so that it can be done again: on another pack, or to go back. */
export class Training {
  readonly loaded: LoadedPack;
  readonly first = 0;
  /** Lines that set the scene; `steps` follow them. */
  opening: Step[];
  steps: Step[] = [];
  /** The latest tick that it has been at, or has a line for. */
  length = 0;
  /** The steps that time has been taken back past. They run again as it reaches them. */
  private ahead: Step[] = [];
  private readonly following: Following;
  private session: DeferringSession;
  /** Their place is the number of `steps`. */
  private checkpoints: Checkpoints<number>;
  /** The opening is the caster and the dummy, which another pack may spawn otherwise. */
  private standard: boolean;

  constructor(loaded: LoadedPack, following: Following, opening?: string[]) {
    this.loaded = loaded;
    this.following = following;
    this.standard = !opening;
    this.checkpoints = new Checkpoints(following.observations);
    this.session = new DeferringSession(loaded.pack, following);
    this.opening = (opening ?? trainingLines(loaded.pack)).map((line) => ({
      ...openingStep(line),
      failure: failureOf(this.session.run(line)),
    }));
  }

  get battle(): Battle {
    return this.session.battle;
  }

  /** The lines that it has passed over, each with the cause. */
  get skipped(): string[] {
    const failed = [...this.opening, ...this.steps].filter(({ failure }) => failure !== undefined);
    return failed.slice(0, SKIPS_LISTED).map(({ line, failure }) => `${line.trim()}: ${failure}`);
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
    if (this.stopped) return;
    this.battle.step();
    this.length = Math.max(this.length, this.battle.tick);
    this.runDue();
    this.checkpoints.offer(this.battle, this.steps.length);
  }

  /** Goes to a tick that it has been at, as it was after that tick's lines. */
  seek(tick: number): void {
    const goal = Math.min(tick, this.length);
    const now = this.battle.tick;
    const checkpoint = this.checkpoints.before(goal);
    if (goal < now || (checkpoint && checkpoint.tick > now)) {
      const all = [...this.steps, ...this.ahead];
      this.steps = all.slice(0, checkpoint?.place ?? 0);
      this.ahead = all.slice(this.steps.length);
      if (checkpoint) this.session.battle = checkpoint.restore(this.loaded.pack, { explain: true });
      else {
        this.session = new DeferringSession(this.loaded.pack, this.following);
        for (const { line } of this.opening) this.session.run(line);
      }
    }
    runAtOnce(this.runTo(goal));
  }

  *run(line: string): Generator<void, LineReply> {
    if (this.steps.length + this.ahead.length >= TRAINING_LIMITS.lines) {
      const output = `a training ground takes at most ${TRAINING_LIMITS.lines} lines; start it over`;
      return { code: "limit", output, failed: true };
    }
    const { battle, session } = this;
    const { code, output, failed, command } = session.run(line);
    if (session.battle !== battle) {
      const { seed, encounter } = session.setting;
      this.opening = [`seed ${seed}`, ...(encounter ? [`encounter ${quoted(encounter)}`] : [])].map(
        openingStep,
      );
      this.standard = false;
      this.steps = [];
      this.ahead = [];
      this.length = 0;
      this.checkpoints = new Checkpoints(this.following.observations);
    } else if (session.owed > 0) {
      const goal = battle.tick + session.owed;
      session.owed = 0;
      yield* this.runTo(goal);
    } else if (command && !failed) {
      const { tick } = battle;
      const looks = output !== undefined || command.check === true;
      this.steps.push({ tick, line, failure: undefined, looks });
      this.checkpoints.forgetAfter(tick);
      if (!looks) [this.ahead, this.length] = [[], tick];
    }
    return { code, output, failed };
  }

  /**
   * Does it all again on another pack: up to this tick if `whole`, else up to the last line that did
   * something, so that its result plays out afresh.
   */
  *again(loaded: LoadedPack, whole: boolean): Generator<void, Training> {
    const next = new Training(
      loaded,
      this.following,
      this.standard ? undefined : this.opening.map(({ line }) => line),
    );
    const count = whole ? this.steps.length : this.steps.findLastIndex(({ looks }) => !looks) + 1;
    const steps = this.steps.slice(0, count);
    next.ahead = [...steps, ...this.ahead];
    next.length = next.ahead.at(-1)?.tick ?? 0;
    yield* next.runTo(whole ? this.battle.tick : (steps.at(-1)?.tick ?? 0));
    return next;
  }

  private runDue(): void {
    while (this.ahead.length > 0 && this.ahead[0]!.tick <= this.battle.tick) {
      const step = this.ahead[0]!;
      this.steps.push({ ...step, failure: failureOf(this.session.run(step.line)) });
      this.ahead.shift();
    }
  }

  private *runTo(tick: number): Generator<void, void> {
    this.runDue();
    while (this.battle.tick < tick && !this.stopped) {
      this.step();
      yield;
    }
  }
}
