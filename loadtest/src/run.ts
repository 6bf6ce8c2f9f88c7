import { availableParallelism } from "node:os";
import { connect, type Catalog, type FrayClient } from "../../client-sdk/src/index.ts";
import { unknownName } from "../../server/src/engine/index.ts";
import { isForCrowds } from "../../shared/wire/index.ts";
import { LocalCrowd, type Crowd } from "./crowd.ts";
import { startLocalServer } from "./local-server.ts";
import { isMisbehaviour } from "./misbehaviour.ts";
import type { Target } from "./party.ts";
import { pause } from "./pause.ts";
import { Recorder } from "./recorder.ts";
import { RemoteCrowd } from "./remote-crowd.ts";
import { round, summarise, type LoadReport, type Measures, type Moment } from "./report.ts";
import { findScript, readScript } from "./script-file.ts";
import {
  planScript,
  type DraftGroup,
  type Group,
  type LoadScript,
  type Overrides,
  type Plan,
} from "./script.ts";
import { ServerWatch } from "./server-watch.ts";
import { addTally } from "./tally.ts";
import { judge } from "./thresholds.ts";

export interface LoadOptions extends Overrides {
  /** The server to load. Without it, one is started for the run. */
  url?: string;
  /** An admin's token: lifts the per-address limits, and lets the report include the server's figures. */
  token?: string;
  /** The pack for the server that is started when there is no `url`. */
  pack?: string;
  /** How many processes play the bots; 0 plays them in this one. */
  workers?: number;
  /** Ends the run early. It is still reported, as interrupted. */
  signal?: AbortSignal;
  onProgress?: (moment: Moment) => void;
}

const BOTS_PER_WORKER = 100;
/** A queue may never match its last bots, so the run does not wait for them for ever. */
const ARRIVAL_MS = 30_000;
const SAMPLE_MS = 1000;

/** Fills in what depends on the encounter, and refuses what the server would refuse every bot for. */
function fitGroup(group: DraftGroup, catalog: Catalog, isAdmin: boolean): Group {
  const encounter = catalog.encounters.find(({ id }) => id === group.encounter);
  const ids = catalog.encounters.map(({ id }) => id);
  if (!encounter) throw new Error(unknownName("encounter", group.encounter, ids));
  const { bots = encounter.seats.length, join = encounter.access === "queue" ? "queue" : "private" } = group;
  const staffOnly =
    encounter.access === "staff" ||
    (join === "private" && isForCrowds(encounter.access, encounter.seats.length));
  if (staffOnly && !isAdmin)
    throw new Error(`only staff may start "${encounter.id}": pass an admin's --token`);
  if (join === "private" && bots > encounter.seats.length) {
    throw new Error(
      `"${encounter.id}" has ${encounter.seats.length} seats, too few for ${bots} bots in a room`,
    );
  }
  if (join !== "private" && group.spectators > 0) throw new Error("spectators need join: private");
  if (group.light > 0 && (join !== "private" || group.behaviour !== "fight"))
    throw new Error("light bots need join: private and behaviour: fight");
  return { ...group, bots, join, staffOnly };
}

function countBots(groups: Group[]): number {
  return groups.reduce((sum, { rooms, bots, spectators }) => sum + rooms * (bots + spectators), 0);
}

function createCrowds(plan: Plan, file: string | undefined, target: Target, workers?: number): Crowd[] {
  const staysHere = !file && plan.groups.some(({ behaviour }) => typeof behaviour === "function");
  if (staysHere && workers) throw new Error("workers can only run a behaviour function from a script file");
  if (staysHere || workers === 0) return [new LocalCrowd(plan, target, { index: 0, of: 1 })];
  const wanted = Math.min(Math.ceil(countBots(plan.groups) / BOTS_PER_WORKER), availableParallelism() - 1);
  const rooms = plan.groups.reduce((sum, group) => sum + group.rooms, 0);
  const of = Math.min(rooms, workers ?? Math.max(1, wanted));
  return Array.from(
    { length: of },
    (_, index) => new RemoteCrowd({ plan, file, target, share: { index, of } }),
  );
}

/** Lets the bots arrive, then play for `duration`, calling `eachSecond` all the while. */
async function play(
  crowds: Crowd[],
  { rampUp, duration }: Plan,
  signal: AbortSignal,
  eachSecond: () => Promise<void>,
): Promise<void> {
  const done = new AbortController();
  const arrived = Promise.all(crowds.map((crowd) => crowd.start()));
  const timed = Promise.race([arrived, pause(rampUp + ARRIVAL_MS, signal, done.signal)])
    .then(() => pause(duration, signal, done.signal))
    .finally(() => done.abort());
  const sampled = (async () => {
    while (!done.signal.aborted) {
      await pause(SAMPLE_MS, done.signal);
      await eachSecond();
    }
  })().finally(() => done.abort());
  await Promise.all([timed, sampled]);
}

async function measure(
  plan: Plan,
  crowds: Crowd[],
  watch: ServerWatch | null,
  { signal = new AbortController().signal, onProgress }: LoadOptions,
): Promise<{ recorder: Recorder; seconds: number }> {
  const recorder = new Recorder();
  let seconds = 0;
  try {
    // A worker's first answer says that it has loaded, which is no part of the run.
    await Promise.all(crowds.map((crowd) => crowd.sample()));
    await watch?.start();
    const startedAt = performance.now();
    await play(crowds, plan, signal, async () => {
      const samples = await Promise.all(crowds.map((crowd) => crowd.sample()));
      seconds = (performance.now() - startedAt) / 1000;
      // The bots report a server that has gone; a missed poll only leaves a gap in its charts.
      const moment = recorder.add(samples, seconds, await watch?.poll().catch(() => undefined));
      onProgress?.(moment);
    });
  } catch (error) {
    await Promise.allSettled(crowds.map((crowd) => crowd.stop()));
    throw error;
  }
  for (const { tally } of await Promise.all(crowds.map((crowd) => crowd.stop())))
    addTally(recorder.tally, tally);
  return { recorder, seconds: round(seconds) };
}

async function signIn(target: Target, draft: Plan<DraftGroup>): Promise<FrayClient> {
  const client = await connect(target.url, { token: target.token, storage: null });
  if (target.token && client.player.role !== "admin") {
    throw new Error(`the token has the role "${client.player.role}"; bots need an admin's token, or none`);
  }
  const needsAdmin = Object.keys(draft.thresholds).find((metric) => metric.startsWith("server."));
  if (needsAdmin && !target.token) throw new Error(`the threshold on ${needsAdmin} needs an admin's --token`);
  return client;
}

async function runAgainst(
  target: Target,
  draft: Plan<DraftGroup>,
  file: string | undefined,
  options: LoadOptions,
): Promise<LoadReport> {
  const client = await signIn(target, draft);
  const catalog = await client.catalog();
  const plan = {
    ...draft,
    groups: draft.groups.map((group) => fitGroup(group, catalog, Boolean(target.token))),
  };
  const watch = target.token ? new ServerWatch(client, "server.heapGrowthPercent" in plan.thresholds) : null;
  const crowds = (): Crowd[] => createCrowds(plan, file, target, options.workers);

  if (plan.warmUp > 0) {
    const battles = (await watch?.battles()) ?? 0;
    await measure({ ...plan, duration: plan.warmUp }, crowds(), null, options);
    await watch?.waitForRooms(battles, options.signal);
  }
  const { recorder, seconds } = await measure(plan, crowds(), watch, options);
  const measures: Measures = {
    seconds,
    bots: countBots(plan.groups.filter(({ behaviour }) => !isMisbehaviour(behaviour))),
    ...summarise(recorder.tally),
    server: (await watch?.finish(options.signal)) ?? null,
    generator: recorder.generator,
  };
  const thresholds = judge(measures, { joined: { min: measures.bots }, ...plan.thresholds });
  const interrupted = options.signal?.aborted ?? false;
  const ok = !interrupted && thresholds.every(({ passed }) => passed);
  return {
    ok,
    interrupted,
    script: plan.name,
    url: target.url,
    ...measures,
    thresholds,
    timeline: recorder.timeline,
  };
}

/** Runs a script, given as an object, a file or the name of a shipped one. A missed threshold sets `ok` to false. */
export async function runLoad(script: LoadScript | string, options: LoadOptions = {}): Promise<LoadReport> {
  const { url, token, pack, encounter, rooms, bots, duration, rampUp } = options;
  const file = typeof script === "string" ? findScript(script) : undefined;
  const written = file ? await readScript(file) : (script as LoadScript);
  const draft = planScript(written, { encounter, rooms, bots, duration, rampUp });
  if (url && pack) throw new Error("--pack is for the server that is started when there is no --url");
  if (url) return runAgainst({ url, token }, draft, file, options);
  const server = await startLocalServer(pack);
  try {
    return await runAgainst({ url: server.url, token: server.token }, draft, file, options);
  } finally {
    await server.stop();
  }
}
