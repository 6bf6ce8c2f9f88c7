import { performance } from "node:perf_hooks";
import type { RegisteredHandler } from "@colyseus/core";
import express, { type ErrorRequestHandler, type Router } from "express";
import type { Logger } from "pino";
import { WebSocket } from "ws";
import { WORKBENCH_API } from "../../../shared/workbench.ts";
import type { Backend } from "../backend/api.ts";
import {
  Refusal,
  createRooms,
  type BattleHooks,
  type ChatFilter,
  type Identity,
  type RoomHost,
  type Rooms,
} from "../rooms/index.ts";
import { openStore, storeRouter, type Notes, type Store } from "../store/index.ts";
import { createWorkbench } from "../workbench/index.ts";
import { Admission, refusalFor } from "./admission.ts";
import { addGauges } from "./gauges.ts";
import { authRoutes, type AuthParts } from "./http/auth.ts";
import { backendRoutes } from "./http/backend.ts";
import { bundleRoute } from "./http/bundle.ts";
import { answerErrors } from "./http/errors.ts";
import { identityOf, requires, type Authenticate, type Authorize } from "./http/guard.ts";
import { Matches } from "./matches.ts";
import { Metrics } from "./metrics.ts";
import { ServedPack } from "./packs.ts";
import { ROLE_NAMES, may } from "./roles.ts";
import { loadSecret, prepareDataFolder } from "./secret.ts";
import type { Settings } from "./settings.ts";
import { isTicket, ticketsOf } from "./tickets.ts";
import { openTokens } from "./tokens.ts";
import { waitUntil } from "./wait.ts";

const PROFILE_ROOTS = ["/profile", "/replays"];
/** How long players are kept, at the end, to be told that their loot is saved. It is safe either way. */
const SAVE_NOTICE_MS = 3000;

/** The parts that `fray serve` and a studio's own Colyseus server share. */
export interface Node extends AuthParts {
  log: Logger;
  pack: ServedPack;
  store: Store;
  admission: Admission;
  rooms: Rooms;
  backend: Backend;
  /** Room definitions by name, for Colyseus. */
  definitions: Record<string, RegisteredHandler>;
  /** Sign-in, the catalog, profiles, replays, the backend's routes and the workbench's API. */
  routes: Router;
  /** Call it once Colyseus can make rooms. It begins to take up battles that have no node. */
  start(cluster: { notes: Notes; connected(): boolean } | null): void;
  /** Takes no new battle, and resolves when those running have moved or are over, or the drain's deadline has come. */
  drain(): Promise<void>;
  /** Stores the battles that are left, for the next node, and saves everything. `failed` counts as a crash. */
  close(failed?: boolean): Promise<void>;
}

const answerAsProfiles: ErrorRequestHandler = (error, _request, response, next) => {
  if (error instanceof Refusal && error.reason === "unauthorized") {
    response.status(401).json({ code: "unauthorized", data: null });
  } else next(error);
};

/** What a server's own code adds to the settings. */
export interface OwnCode {
  /** Your own check of a token, instead of Fray's tokens and guests. Throw to refuse. */
  authenticate?: Authenticate;
  chatFilter?: ChatFilter;
  hooks?: BattleHooks;
}

export async function openNode(
  settings: Settings,
  log: Logger,
  { authenticate: customAuth, chatFilter, hooks }: OwnCode,
): Promise<Node> {
  // Colyseus reads this global when a client reconnects, and Node 20 has none.
  (globalThis as { WebSocket?: unknown }).WebSocket ??= WebSocket;

  const admission = new Admission(settings, {
    battles: (above) => rooms.weight(above),
    storeFull: () => store.status().spoolFull,
  });
  const metrics = new Metrics((tookMs, late, tickMs, weight) =>
    admission.recordTick(tookMs, late, tickMs, weight),
  );
  const pack = await ServedPack.load(settings.pack, log, ({ ok }) =>
    metrics.reloaded(ok ? "swapped" : "refused"),
  );
  await prepareDataFolder(settings.data);
  const tokens = await openTokens(settings, log);
  const tickets = ticketsOf(await loadSecret(settings));
  const { webhookUrl, webhookSecret, profiles } = settings;
  const { data: dataDir, databaseUrl: url, spoolBytes, replayDays, replayCount, historyDays } = settings;
  const store = await openStore({
    dataDir,
    url,
    logger: log,
    spoolBytes,
    replayDays,
    replayCount,
    historyDays,
    profiles,
    webhook: webhookUrl === undefined ? undefined : { url: webhookUrl, secret: webhookSecret! },
  });

  const authorize: Authorize = async (token, permission) => {
    if (isTicket(token)) throw new Refusal("forbidden", "a ticket opens its seat, and nothing else");
    const { id, name, role, rating } = await (customAuth ?? tokens.verify)(token);
    if (may(role, permission)) return { id, name, role, rating };
    const roles = ROLE_NAMES.filter((other) => may(other, permission));
    throw new Refusal("forbidden", `this needs the ${roles.join(" or ")} role`);
  };
  // Rooms know only the roles that play.
  const authenticate: AuthParts["authenticate"] = (token) => authorize(token, "play") as Promise<Identity>;
  const limits = {
    roomsPerPlayer: settings.maxRoomsPerPlayer,
    roomsPerAddress: settings.maxRoomsPerAddress,
    spectatorsPerRoom: settings.maxSpectators,
    messagesPerSecond: settings.maxMessagesPerSecond,
    queuedBytes: settings.maxQueuedBytes,
    reserveSeconds: settings.seatTimeout,
    joinSeconds: settings.joinTimeout,
    reconnectSeconds: settings.reconnectWindow,
    gatherSeconds: settings.gatherTimeout,
    loadSeconds: settings.loadTimeout,
    lingerSeconds: settings.linger,
    ratingWindow: settings.ratingWindow,
    ratingWidening: settings.ratingWidening,
  };
  let connected = (): boolean => true;
  const host: RoomHost = {
    pack: () => pack.current,
    authenticate,
    ticketOf: tickets.read,
    keeper: store,
    logger: log,
    metrics,
    draining: () => admission.draining,
    durable: settings.resume,
    space: () => (connected() ? admission.space : 0),
    reachable: () => connected(),
    admitBattle(weight) {
      const obstacle = admission.admit(weight);
      if (obstacle) throw refusalFor(obstacle);
    },
    limits,
    hooks,
    talk: { chat: settings.chat, pings: settings.pings, filter: chatFilter },
  };
  const rooms = createRooms(host);
  const workbench = createWorkbench({ ...host, packPath: settings.pack, replay: (id) => store.replay(id) });
  const parts: AuthParts = { settings, tokens, tickets, authenticate, authorize, metrics };

  const matches = new Matches(host, store, rooms, tickets);

  const signedIn = requires("play", authorize);
  const routes = express.Router();
  routes.use(authRoutes(parts));
  routes.get("/catalog", signedIn, rooms.catalogRoute);
  routes.get("/bundle", signedIn, bundleRoute(host.pack));
  routes.use(PROFILE_ROOTS, signedIn, answerAsProfiles);
  routes.use(storeRouter({ store, pack: host.pack, identify: identityOf }));
  routes.use(backendRoutes(matches, authorize));
  routes.use(WORKBENCH_API, requires("direct", authorize), workbench.router);
  routes.use(answerErrors(log));

  addGauges(metrics, { rooms, admission, store, spoolBytes });

  let thread = performance.eventLoopUtilization();
  const sampler = setInterval(() => {
    admission.closeSample(performance.eventLoopUtilization(thread).utilization);
    thread = performance.eventLoopUtilization();
  }, 1000).unref();
  const stopWatching = settings.watch ? pack.watch() : undefined;
  let closing: Promise<void> | undefined;

  const start: Node["start"] = (cluster) => {
    if (closing) return;
    store.lease.notes = cluster?.notes ?? null;
    connected = cluster?.connected ?? connected;
    if (settings.resume) rooms.mover.start();
  };

  async function drain(): Promise<void> {
    admission.draining = true;
    log.info({ ...rooms.counts(), seconds: settings.drainTimeout }, "draining");
    const deadline = performance.now() + settings.drainTimeout * 1000;
    rooms.mover.leave();
    await waitUntil(
      () => !!closing || (admission.load === 0 && !rooms.mover.busy),
      deadline - performance.now(),
    );
    if (rooms.mover.hasTakers) return;
    // The last players get their time to read the result.
    const lingerMs = Math.min(settings.linger * 1000, deadline - performance.now());
    await waitUntil(() => !!closing || rooms.counts().clients === 0, lingerMs);
  }

  async function close(failed: boolean): Promise<void> {
    admission.close();
    clearInterval(sampler);
    await rooms.mover.stop(failed);
    const { battles } = rooms.counts();
    if (battles > 0) log.warn({ battles }, "ending battles early");
    stopWatching?.();
    await rooms.endBattles("the server shut down");
    await waitUntil(() => store.status().unsaved === 0 || !store.status().reachable, SAVE_NOTICE_MS);
    await store.close();
  }

  const definitions = { ...rooms.definitions, ...workbench.definitions };
  return {
    ...parts,
    log,
    pack,
    store,
    admission,
    rooms,
    backend: matches.backend,
    definitions,
    routes,
    start,
    drain,
    close: (failed = false) => (closing ??= close(failed)),
  };
}
