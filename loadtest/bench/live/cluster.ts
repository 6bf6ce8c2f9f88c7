import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../../../client-sdk/src/index.ts";
import type { NodeReport } from "../../../server/src/ops/index.ts";
import { parseSettings } from "../../../server/src/ops/settings.ts";
import { openTokens } from "../../../server/src/ops/tokens.ts";
import { siblingModule } from "../../../server/src/paths.ts";
import { ServerProcess } from "./server-process.ts";
import {
  freePort,
  startNginx,
  startPostgres,
  startRedis,
  tempFolder,
  untilServing,
  type Service,
} from "./services.ts";

const FRAY = siblingModule(import.meta.url, "../../../server/src/cli/main");
/** Of each node's log, shown if the work fails. */
const LAST_LINES = 5;

export interface LocalCluster {
  /** The proxy's. */
  url: string;
  /** An admin's. */
  token: string;
  /** The latest process in each place. */
  nodes: ServerProcess[];
  /** Those that have stopped too, the oldest first. */
  processes: ServerProcess[];
  /** What each node that runs says of itself. */
  reports(): Promise<NodeReport[]>;
  /** Stops a node by a signal, and starts another in its place. Gives the exit code, once all know the new one. */
  replace(at: number, signal: NodeJS.Signals): Promise<number | null>;
}

/** Runs `work` beside nodes of `fray serve` with its defaults but for `settings`, on Redis, PostgreSQL and the shipped nginx, all on loopback. */
export async function withCluster<Result>(
  size: number,
  work: (cluster: LocalCluster) => Promise<Result>,
  settings: string[] = [],
): Promise<Result> {
  const hosts = Array.from({ length: size }, (_, at) => `127.0.0.${at + 2}`);
  const [data, port, secret] = [tempFolder(), await freePort(), randomBytes(32).toString("hex")];
  const services: Service[] = [];
  const nodes: ServerProcess[] = [];
  const processes: ServerProcess[] = [];
  try {
    for (const open of [startRedis, startPostgres, () => startNginx(hosts, port)])
      services.push(await open());
    const [redis, postgres, { url }] = services as [Service, Service, Service];
    const { token } = await (await openTokens(parseSettings({ data, secret }))).sign({ role: "admin" });
    const start = async (at: number): Promise<void> => {
      const shared = ["--secret", secret, "--redis-url", redis.url, "--database-url", postgres.url];
      const own = ["--host", hosts[at]!, "--port", String(port), "--data", join(data, String(at))];
      const flags = [...shared, ...own, ...settings, "--trust-proxy", "loopback", "--json"];
      processes.push((nodes[at] = await ServerProcess.start(FRAY, ["serve", ...flags])));
    };
    const reports = async (): Promise<NodeReport[]> => {
      const admin = await connect(url, { token, storage: null });
      return (await admin.http<{ nodes: NodeReport[] }>("GET", "/admin/nodes")).nodes;
    };
    const allReady = (): Promise<void> =>
      untilServing(async () => {
        if ((await reports()).filter(({ ready }) => ready).length !== size)
          throw new Error("the nodes did not all become ready");
      });
    const replace: LocalCluster["replace"] = async (at, signal) => {
      const code = await nodes[at]!.stop(signal);
      await start(at);
      await allReady();
      return code;
    };

    for (const at of hosts.keys()) await start(at);
    await allReady();
    return await work({ url, token, nodes, processes, reports, replace });
  } catch (error) {
    for (const { log } of processes) console.error(log.slice(-LAST_LINES).join("\n"));
    throw error;
  } finally {
    await Promise.all(processes.map((node) => node.stop()));
    await Promise.all(services.map((service) => service.stop()));
    rmSync(data, { recursive: true });
  }
}
