import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { CloseCode, Deferred, defineServer, matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { collectDefaultMetrics } from "prom-client";
import type { Backend } from "../backend/api.ts";
import { Cluster, type NodeReport } from "./cluster.ts";
import { reloadEverywhere, type ClusterReload } from "./http/admin.ts";
import { createApp, whyNotReady } from "./http/app.ts";
import { Listener } from "./listener.ts";
import { consoleStyle, createLog } from "./log.ts";
import { openNode, type Node, type OwnCode } from "./node.ts";
import { notesInPresence } from "./notes.ts";
import { parseSettings, type SettingsInput } from "./settings.ts";
import type { TokenRequest } from "./tokens.ts";
import { Transport } from "./transport.ts";
import { waitUntil } from "./wait.ts";

/** How long Colyseus gets to close its rooms. It has no deadline of its own, and waits on Redis. */
const COLYSEUS_STOP_MS = 3000;

export interface FrayServer extends Backend {
  url: string;
  /** This node's id in a cluster. */
  id: string;
  /** The hash of the pack that new battles get. */
  readonly pack: string;
  signToken(request: TokenRequest): Promise<string>;
  /** Reads the pack again, on every node. */
  reload(): Promise<ClusterReload>;
  /** Fails readiness, hands battles to other nodes or lets them finish, up to `drainTimeout`, and stops. */
  drain(): Promise<void>;
  /**
   * Stores the battles for the next node, or ends those that cannot be, and stops. `failed` counts as a crash
   * against them. Rejects if a result could be neither stored nor spooled.
   */
  stop(options?: { failed?: boolean }): Promise<void>;
  /** Resolves when it begins to stop, whoever asked: an admin can, over HTTP. */
  stopping: PromiseLike<void>;
}

async function reportOn(node: Node, cluster: Cluster, collectGarbage: boolean): Promise<NodeReport> {
  if (collectGarbage) {
    setFlagsFromString("--expose-gc");
    (runInNewContext("gc") as () => void)();
  }
  const { user, system } = process.cpuUsage();
  const { heapUsed, rss } = process.memoryUsage();
  return {
    id: cluster.id,
    address: cluster.address,
    ready: !whyNotReady(node, cluster),
    draining: node.admission.draining,
    refusal: node.admission.obstacle(),
    ...node.rooms.counts(),
    pack: node.pack.current.hash,
    heapBytes: heapUsed,
    residentBytes: rss,
    cpuSeconds: (user + system) / 1e6,
    ...(await node.metrics.tickReport()),
  };
}

/** A whole node, as `fray serve` runs it but without its signal handlers. Colyseus allows one to a process. */
export async function startServer(
  { chatFilter, hooks, ...input }: SettingsInput & Omit<OwnCode, "authenticate"> = {},
  logger?: Logger,
): Promise<FrayServer> {
  const settings = parseSettings(input);
  const log = logger ?? createLog(settings.logLevel);
  const node = await openNode(settings, log, { chatFilter, hooks });
  const orClose = (close: () => Promise<void>) => async (error: unknown) => {
    await close();
    throw error;
  };
  // A lone node starts sooner without Redis's client.
  const redis = settings.redisUrl ? new (await import("./redis.ts")).RedisLink(settings.redisUrl, log) : null;
  await redis?.open().catch(orClose(node.close));

  const database = redis?.driver.client.options.db ?? 0;
  const cluster: Cluster = new Cluster({
    admission: node.admission,
    connected: () => redis?.connected ?? true,
    database,
    log,
    actions: {
      promise: (weight) => node.admission.promise(weight),
      report: (collectGarbage) => reportOn(node, cluster, collectGarbage),
      reload: () => node.pack.reload(),
      drain() {
        // Whoever runs the server hears of a failure from `stop`.
        drain().catch(() => {});
        return true;
      },
      async endBattle(roomId) {
        if (matchMaker.getLocalRoomById(roomId)?.roomName !== "battle") return false;
        await node.rooms.endBattles("the server's staff ended it", roomId);
        return true;
      },
    },
  });
  node.tokens.useFirstFormat = () => cluster.hasFirstVersion;
  const listener = new Listener(createApp(node, cluster));
  const transport = new Transport(listener.server, settings, node.metrics);
  // Its `listen` is not called, since that would put its own routes and CORS headers in front of ours.
  const colyseus = defineServer({
    presence: redis?.presence,
    driver: redis?.driver,
    rooms: node.definitions,
    transport,
    logger: consoleStyle(log),
    gracefullyShutdown: false,
    selectProcessIdToCreateRoom: (roomName, ticket) => cluster.choose(node.rooms.weightFor(roomName, ticket)),
  });

  const stopping = new Deferred<void>();
  let stopped: Promise<void> | undefined;
  let drained: Promise<void> | undefined;

  async function shutDown(failed: boolean): Promise<void> {
    stopping.resolve();
    node.admission.close();
    await listener.close();
    cluster.leave();
    const [saving] = await Promise.allSettled([node.close(failed)]);
    let closed = false;
    if (cluster.connected) void colyseus.gracefullyShutdown(false).finally(() => (closed = true));
    else void Promise.allSettled(matchMaker.disconnectAll(CloseCode.SERVER_SHUTDOWN));
    await waitUntil(() => closed, COLYSEUS_STOP_MS);
    transport.terminateAll();
    redis?.close();
    if (saving.status === "rejected") throw saving.reason;
    log.info("stopped");
  }
  const stop: FrayServer["stop"] = ({ failed = false } = {}) => (stopped ??= shutDown(failed));
  const drain = (): Promise<void> => (drained ??= node.drain().then(() => stop()));

  await matchMaker.accept();
  await listener.listen(settings.port, settings.host).catch(orClose(stop));
  await cluster.join(settings.advertise ?? listener.address);
  node.start(redis && { notes: notesInPresence(`redis/${database}`), connected: () => redis.connected });

  collectDefaultMetrics({ register: node.metrics.registry, eventLoopMonitoringPrecision: 100 });
  node.metrics.gauge("ready", "1 while /readyz passes.", () => !whyNotReady(node, cluster));
  node.metrics.gauge("redis_up", "0 while Redis is set and does not answer.", () => cluster.connected);
  node.metrics.gauge(
    "cluster_nodes",
    "Nodes that this one hears, itself included.",
    () => cluster.nodeIds.length,
  );
  log.info({ url: listener.url, node: cluster.id, pack: node.pack.current.hash }, "listening");

  return {
    ...node.backend,
    url: listener.url,
    id: cluster.id,
    get pack() {
      return node.pack.current.hash;
    },
    signToken: async (request) => (await node.tokens.sign(request)).token,
    reload: () => reloadEverywhere(cluster),
    drain,
    stop,
    stopping,
  };
}
