import type { Draft, DraftResult, Frame, LineReply } from "../../../shared/workbench.ts";
import { quoted } from "../console/words.ts";
import { type LoadedPack, PackError, packFromFiles, runInSlices } from "../content/index.ts";
import { type Battle, unknownName } from "../engine/index.ts";
import { decodeReplay } from "../replay/index.ts";
import { catalogOf } from "../rooms/sync/catalog.ts";
import { askAbout } from "./asking.ts";
import { frameArea, frameMode, frameUnit, inspect } from "./frame.ts";
import { recordText } from "./record.ts";
import { scenarioFile } from "./scenario.ts";
import { type SavedTrail, Trail } from "./trail.ts";
import { type Following, Training } from "./training.ts";
import { Trial } from "./trial.ts";
import { Viewing } from "./viewing.ts";

/** However fast it is set to run, a ground stops to answer its page after this long. */
const TURN_MS = 15;

/** A request that cannot be met, in words for the designer. */
export class BenchError extends Error {}

/** Whether two packs differ in nothing but their scenarios. */
function playAlike(one: LoadedPack, other: LoadedPack): boolean {
  const rules = ({ data, plugins }: LoadedPack): string =>
    JSON.stringify([{ ...data, scenarios: undefined }, plugins.map(({ hash }) => hash)]);
  return one.hash === other.hash || rules(one) === rules(other);
}

/** One designer's bench: a training ground on their draft, or a replay, and the clock that runs it. */
export class Bench {
  paused = false;
  speed = 1;
  /** Its owner raises it when the served pack is reloaded. */
  edition = 0;
  private readonly served: () => Promise<LoadedPack>;
  private readonly trails = new WeakMap<Battle, { trail: Trail; take: number }>();
  private readonly following: Following = {
    onBattle: (battle) => this.follow(battle),
    observations: {
      save: (battle) => this.trails.get(battle)!.trail.save(),
      restore: (battle, saved: SavedTrail) => this.follow(battle, saved),
    },
  };
  private training: Training;
  private drafted = false;
  private trial: Trial | null = null;
  private replay: Viewing | null = null;
  private takes = 0;
  private ticksDue = 0;
  private thrown = "";
  private jobs: Promise<unknown> = Promise.resolve();
  private running = false;

  /** `served` gives the pack that is being served by then, which a reload changes. */
  constructor(first: LoadedPack, served: () => Promise<LoadedPack>) {
    this.served = served;
    this.training = new Training(first, this.following);
  }

  get battle(): Battle {
    return this.shown.battle;
  }

  get loaded(): LoadedPack {
    return this.shown.loaded;
  }

  get trail(): Trail {
    return this.trails.get(this.battle)!.trail;
  }

  /** Lets real time pass. */
  advance(seconds: number): void {
    if (this.running) return;
    this.trial?.advance(performance.now() + TURN_MS);
    if (this.paused || this.thrown) return;
    this.ticksDue += seconds * this.speed * this.battle.pack.settings.tickRate;
    const until = performance.now() + TURN_MS;
    try {
      for (; this.ticksDue >= 1 && performance.now() < until; this.ticksDue--) this.tick();
    } catch (error) {
      this.thrown = `The battle threw: ${String(error)}`;
    }
    this.ticksDue %= 1;
  }

  frame(unit?: number): Frame {
    const { battle, trail, loaded, replay, paused, speed } = this;
    const catalog = catalogOf(loaded);
    const stopped = replay ? replay.notice : this.training.stopped;
    return {
      edition: this.edition,
      trial: this.trial?.state ?? null,
      skipped: replay ? [] : this.training.skipped,
      pack: loaded.hash,
      take: this.trails.get(battle)!.take,
      tick: battle.tick,
      paused,
      speed,
      busy: this.running,
      encounter: battle.encounter?.id ?? null,
      arena: battle.space.arena?.id ?? null,
      reach: { first: this.shown.first, last: this.shown.length },
      replay: replay && { id: replay.id, mismatch: replay.player.mismatch },
      whatIf: replay?.whatIfState ?? null,
      notice: this.thrown || stopped || trail.lastProblem,
      units: battle.units.map((each) => frameUnit(each, catalog)),
      areas: battle.areas.list.map((area) => frameArea(area, battle.tick)),
      hits: trail.hitsOf(),
      mode: frameMode(battle, trail),
      inspection: inspect(battle, trail, unit),
    };
  }

  step(): Promise<void> {
    return this.inTurn(async () => {
      this.paused = true;
      this.tick();
    });
  }

  back(): Promise<void> {
    return this.inTurn(async () => {
      this.paused = true;
      this.goTo(Math.max(0, this.battle.tick - 1));
    });
  }

  run(line: string): Promise<LineReply> {
    return this.inTurn(async () => {
      const answer = this.replay && askAbout(this.battle, line);
      const reply = answer ?? (await this.sliced(this.ground().run(line)));
      // A battle that a seek has restored does not know its last hit, but its trail does.
      const last = line.trim() === "why" && this.trail.hitsOf().at(-1);
      const output = last && this.trail.why(last.id);
      return output ? { code: "ok", output, failed: false } : reply;
    });
  }

  scenario(name: string): Promise<string> {
    return this.inTurn(async () => {
      if (this.ground().battle.units.length === 0)
        throw new BenchError("There is no unit to expect anything of.");

      const [skipped] = this.training.skipped;
      if (skipped)
        throw new BenchError(`The scenario would lack a line (${skipped}). Mend the draft, or start over.`);
      return scenarioFile(this.training, name);
    });
  }

  reset(encounter?: string): Promise<void> {
    return this.inTurn(async () => {
      const loaded = await this.draft();
      const { encounters } = loaded.pack;
      if (encounter && !encounters.get(encounter))
        throw new BenchError(unknownName("encounter", encounter, encounters.ids()));
      this.training = new Training(
        loaded,
        this.following,
        encounter ? [`encounter ${quoted(encounter)}`] : undefined,
      );
      this.replay = null;
      this.thrown = "";
    });
  }

  /** Lays a draft over the served pack and, if that is sound, does on it again what was done on the last. */
  tryDraft({ files }: Draft): Promise<DraftResult> {
    return this.inTurn(async () => {
      const served = await this.served();
      const merged = new Map([...served.files, ...files].map((file) => [file.name, file]));
      let loaded = served;
      this.trial = null;
      try {
        if (files.length > 0)
          loaded = await packFromFiles([...merged.values()], served.plugins, { background: false });
      } catch (error) {
        if (!(error instanceof PackError)) throw error;
        return { applied: false, problems: [...error.problems] };
      }
      if (!playAlike(loaded, this.training.loaded)) {
        this.training = await this.sliced(this.training.again(loaded, this.paused));
        this.thrown = "";
      }
      if (this.replay?.whatIf) await this.sliced(this.replay.redraft(loaded, served, this.paused));
      this.drafted = files.length > 0;
      if (this.drafted && loaded.pack.scenarios.list.length > 0)
        this.trial = new Trial(
          loaded,
          files.map(({ name }) => name),
        );
      return { applied: true, problems: [...loaded.warnings] };
    });
  }

  openReplay(id: string, file: Uint8Array): Promise<void> {
    return this.inTurn(async () => {
      const { plugins } = await this.served();
      this.replay = new Viewing(id, decodeReplay(file), plugins, { explain: true, ...this.following });
      this.thrown = "";
    });
  }

  record(): string {
    if (!this.replay) throw new BenchError("Only a replay has a record.");
    return recordText(this.replay.recorded);
  }

  seek(tick: number): Promise<void> {
    return this.inTurn(async () => this.goTo(tick));
  }

  /** Plays the open replay on from this tick, with the draft. */
  playWhatIf(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.replay)
        throw new BenchError("Only a replay has a what-if. A training ground always plays the draft.");
      await this.sliced(this.replay.branch(await this.draft(), await this.served()));
    });
  }

  leaveWhatIf(): Promise<void> {
    return this.inTurn(async () => this.replay?.leaveWhatIf());
  }

  private get shown(): Viewing["shown"] | Training {
    return this.replay?.shown ?? this.training;
  }

  private async draft(): Promise<LoadedPack> {
    return this.drafted ? this.training.loaded : this.served();
  }

  private follow(battle: Battle, saved?: SavedTrail): void {
    this.trails.set(battle, { trail: new Trail(battle, saved), take: ++this.takes });
  }

  /** At once, or going back a moment would show the battle rushing by from its last snapshot. */
  private goTo(tick: number): void {
    const { take } = this.trails.get(this.battle)!;
    if (tick < this.battle.tick) this.thrown = "";
    if (!this.thrown) this.shown.seek(tick);
    this.trails.get(this.battle)!.take = take;
  }

  private tick(): void {
    this.shown.step();
  }

  private ground(): Training {
    if (this.replay)
      throw new BenchError("A replay cannot be changed, only asked: try why, show, units, buffs or tree.");
    return this.training;
  }

  /** Whatever changes the battle waits for what was asked before it. */
  private inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const done = this.jobs.then(job);
    this.jobs = done.catch(() => undefined);
    return done;
  }

  /** Runs long work a few milliseconds at a time, with the clock held, so that the page sees its progress. */
  private async sliced<Result>(work: Generator<void, Result>): Promise<Result> {
    this.running = true;
    try {
      return await runInSlices(work);
    } finally {
      this.running = false;
    }
  }
}
