import type { Draft, DraftResult, Frame, LineReply } from "../../../shared/workbench.ts";
import { quoted } from "../console/words.ts";
import { runInSlices } from "../content/background.ts";
import { type LoadedPack, PackError, packFromFiles } from "../content/index.ts";
import { linkData } from "../content/link.ts";
import { type Battle, unknownName } from "../engine/index.ts";
import { decodeReplay, obstacleTo, pluginsFor, ReplayPlayer } from "../replay/index.ts";
import { catalogOf } from "../rooms/index.ts";
import { frameArea, frameUnit, inspect } from "./frame.ts";
import { scenarioFile } from "./scenario.ts";
import { Trail } from "./trail.ts";
import { Training } from "./training.ts";

const MOST_WAITING = 32;
/** However fast it is set to run, a ground gives the thread back to the live battles after this long. */
const TURN_MS = 3;
/** A draft whose single ticks overrun a turn slows its own ground, by resting this many times as long. */
const REST_PER_OVERRUN = 9;

/** A request that cannot be met, in words for the designer. */
export class BenchError extends Error {}

/** One designer's bench: a training ground on their draft, or a replay, and the clock that runs it. */
export class Bench {
  paused = false;
  speed = 1;
  private readonly served: () => LoadedPack;
  private readonly trails = new WeakMap<Battle, { trail: Trail; take: number }>();
  private training: Training;
  private drafted = false;
  private replay: { id: string; player: ReplayPlayer } | null = null;
  private takes = 0;
  private ticksDue = 0;
  private restUntil = 0;
  private thrown = "";
  private jobs: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private running = false;
  private closed = false;

  constructor(served: () => LoadedPack) {
    this.served = served;
    this.training = new Training(served(), this.follow);
  }

  get battle(): Battle {
    return (this.replay?.player ?? this.training).battle;
  }

  get loaded(): LoadedPack {
    return (this.replay?.player ?? this.training).loaded;
  }

  get trail(): Trail {
    return this.trails.get(this.battle)!.trail;
  }

  /** Lets real time pass. */
  advance(seconds: number): void {
    const start = performance.now();
    if (this.paused || this.running || this.thrown || start < this.restUntil) return;
    this.ticksDue += seconds * this.speed * this.battle.pack.settings.tickRate;
    const until = start + TURN_MS;
    try {
      for (; this.ticksDue >= 1 && performance.now() < until; this.ticksDue--) this.tick();
    } catch (error) {
      this.thrown = `The battle threw: ${String(error)}`;
    }
    this.ticksDue %= 1;
    const end = performance.now();
    this.restUntil = end + (end - until) * REST_PER_OVERRUN;
  }

  frame(unit?: number): Frame {
    const { battle, trail, loaded, replay, paused, speed } = this;
    const catalog = catalogOf(loaded);
    const stopped = replay ? replay.player.error : this.training.stopped;
    return {
      pack: loaded.hash,
      take: this.trails.get(battle)!.take,
      tick: battle.tick,
      paused,
      speed,
      busy: this.running,
      encounter: battle.encounter?.id ?? null,
      arena: battle.space.arena?.id ?? null,
      replay: replay && { id: replay.id, length: replay.player.length, mismatch: replay.player.mismatch },
      notice: this.thrown || stopped || trail.lastProblem,
      units: battle.units.map((each) => frameUnit(each, catalog)),
      areas: battle.areas.list.map((area) => frameArea(area, battle.tick)),
      hits: trail.hitsOf(),
      inspection: inspect(battle, trail, unit),
    };
  }

  step(): Promise<void> {
    return this.inTurn(async () => {
      this.paused = true;
      this.tick();
    });
  }

  run(line: string): Promise<LineReply> {
    return this.inTurn(() => this.sliced(this.ground().run(line)));
  }

  scenario(name: string): Promise<string> {
    return this.inTurn(async () => {
      if (this.ground().battle.units.length === 0)
        throw new BenchError("There is no unit to expect anything of.");
      return scenarioFile(this.training, name);
    });
  }

  reset(encounter?: string): Promise<void> {
    return this.inTurn(async () => {
      const loaded = this.drafted ? this.training.loaded : this.served();
      const { encounters } = loaded.pack;
      if (encounter && !encounters.get(encounter))
        throw new BenchError(unknownName("encounter", encounter, encounters.ids()));
      this.training = new Training(
        loaded,
        this.follow,
        encounter ? [`encounter ${quoted(encounter)}`] : undefined,
      );
      this.replay = null;
      this.thrown = "";
    });
  }

  /** Lays a draft over the served pack and, if that is sound, does on it again what was done on the last. */
  tryDraft({ files }: Draft): Promise<DraftResult> {
    return this.inTurn(async () => {
      const served = this.served();
      const merged = new Map([...served.files, ...files].map((file) => [file.name, file]));
      let loaded = served;
      try {
        if (files.length > 0) loaded = await packFromFiles([...merged.values()], served.plugins);
      } catch (error) {
        if (!(error instanceof PackError)) throw error;
        return { applied: false, problems: [...error.problems] };
      }
      if (loaded.hash !== this.training.loaded.hash) {
        this.training = await this.sliced(this.training.again(loaded, this.follow, this.paused));
        this.thrown = "";
      }
      this.drafted = files.length > 0;
      return { applied: true, problems: [...loaded.warnings] };
    });
  }

  openReplay(id: string, file: Uint8Array): Promise<void> {
    return this.inTurn(async () => {
      const replay = decodeReplay(file);
      const served = this.served();
      const obstacle = obstacleTo(replay, served.plugins);
      if (obstacle) throw new BenchError(`That replay cannot be played: ${obstacle.message}.`);
      const plugins = pluginsFor(replay, served.plugins);
      const loaded = {
        ...(await this.sliced(linkData(replay.pack, plugins))),
        files: [],
        folder: "",
        plugins,
      };
      const player = new ReplayPlayer(replay, plugins, { loaded, explain: true, onBattle: this.follow });
      this.replay = { id, player };
      this.thrown = "";
    });
  }

  seek(tick: number): Promise<void> {
    return this.inTurn(async () => {
      const player = this.replay?.player;
      if (!player) throw new BenchError("Only a replay can be scrubbed.");
      await this.sliced(
        (function* () {
          while (!player.seek(tick, 1)) yield;
        })(),
      );
    });
  }

  close(): void {
    this.closed = true;
  }

  private readonly follow = (battle: Battle): void => {
    this.trails.set(battle, { trail: new Trail(battle), take: ++this.takes });
  };

  private tick(): void {
    (this.replay?.player ?? this.training).step();
  }

  private ground(): Training {
    if (this.replay)
      throw new BenchError("A replay cannot be changed. Go back to the training ground first.");
    return this.training;
  }

  /** Whatever changes the battle waits for what was asked before it. */
  private async inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    if (this.waiting >= MOST_WAITING)
      throw new BenchError("The training ground is busy. Try again in a moment.");
    this.waiting++;
    const done = this.jobs.then(() => {
      if (this.closed) throw new BenchError("The training ground has closed.");
      return job();
    });
    this.jobs = done.catch(() => undefined).finally(() => this.waiting--);
    return done;
  }

  /** Runs long work a few milliseconds at a time, with the clock held. */
  private async sliced<Result>(work: Generator<void, Result>): Promise<Result> {
    this.running = true;
    try {
      return await runInSlices(this.untilClosed(work));
    } finally {
      this.running = false;
    }
  }

  private *untilClosed<Result>(work: Generator<void, Result>): Generator<void, Result> {
    while (!this.closed) {
      const step = work.next();
      if (step.done) return step.value;
      yield;
    }
    throw new BenchError("The training ground has closed.");
  }
}
