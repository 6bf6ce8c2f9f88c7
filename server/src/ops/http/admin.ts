import { ServerError, matchMaker } from "@colyseus/core";
import express, { type Request, type Router } from "express";
import type { Logger } from "pino";
import type { Cluster } from "../cluster.ts";
import type { Reload } from "../packs.ts";
import type { AuthParts } from "./auth.ts";
import { identityOf, requires } from "./guard.ts";

export interface ClusterReload {
  /** Whether every node took the pack. */
  ok: boolean;
  nodes: ({ id: string } & Partial<Reload>)[];
}

export async function reloadEverywhere(cluster: Cluster): Promise<ClusterReload> {
  const nodes = await Promise.all(
    cluster.nodeIds.map(async (id) => ({
      id,
      ...(await cluster.ask(id, "reload").catch((error: Error) => ({ ok: false, error: error.message }))),
    })),
  );
  return { ok: nodes.every((node) => node.ok), nodes };
}

export function adminRoutes({ authorize, metrics }: AuthParts, cluster: Cluster, log: Logger): Router {
  const audit = (request: Request, action: string): void =>
    log.info({ audit: true, by: identityOf(request).id, ...request.params }, action);
  const listing = (): typeof matchMaker.driver => {
    if (!cluster.connected) throw new ServerError(503, "rooms cannot be listed while Redis is down");
    return matchMaker.driver;
  };

  const router = express.Router();
  router.use("/admin", requires("administer", authorize));

  router.get("/metrics", requires("scrape", authorize), async (_request, response) => {
    response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });

  router.get("/admin/nodes", async (request, response) => {
    const ids = cluster.nodeIds;
    const reports = await Promise.all(
      ids.map((id) => cluster.ask(id, "report", "gc" in request.query).catch(() => null)),
    );
    response.json({ nodes: reports.filter(Boolean), silent: ids.filter((_id, index) => !reports[index]) });
  });

  router.get("/admin/rooms", async (_request, response) => {
    const rooms = (await listing().query({})).map(
      ({ roomId, name, processId, clients, createdAt, metadata }) => {
        return { id: roomId, name, node: processId, clients, createdAt, metadata };
      },
    );
    response.json({ rooms });
  });

  router.delete("/admin/rooms/:room", async (request, response) => {
    const room = await listing().findOne({ roomId: request.params.room });
    if (!room || !(await cluster.ask(room.processId, "endBattle", room.roomId))) {
      throw new ServerError(404, "there is no such battle");
    }
    audit(request, "battle ended by an admin");
    response.json({ ok: true });
  });

  router.post("/admin/reload", async (request, response) => {
    audit(request, "reload asked for");
    const result = await reloadEverywhere(cluster);
    response.status(result.ok ? 200 : 422).json(result);
  });

  router.post(["/admin/drain", "/admin/nodes/:target/drain"], async (request, response) => {
    const ids = cluster.nodeIds;
    // Behind a proxy, "this node" is any node.
    const id = (request.params.target as string | undefined) ?? (ids.length === 1 ? cluster.id : null);
    if (!id) throw new ServerError(400, "name the node: POST /admin/nodes/ID/drain");
    if (!ids.includes(id)) throw new ServerError(404, "there is no such node");
    audit(request, "drain asked for");
    await cluster.ask(id, "drain");
    response.status(202).json({ ok: true, id });
  });
  return router;
}
