import cors from "cors";
import express, { type Express, type Request } from "express";
import { Refusal } from "../../rooms/index.ts";
import type { Cluster } from "../cluster.ts";
import type { Node } from "../node.ts";
import { adminRoutes } from "./admin.ts";
import { answerErrors } from "./errors.ts";
import { dropForwardedPorts } from "./guard.ts";
import { matchmakingRoutes } from "./matchmaking.ts";
import { monitorRoutes } from "./monitor.ts";
import { originAllowed } from "./origins.ts";
import { pageRoutes, safeHeaders } from "./page.ts";

/** Why a load balancer should send this node no new client. Being busy is not a reason: it passes battles on. */
export function whyNotReady(node: Node, cluster: Cluster): string | null {
  if (node.admission.draining) return "draining";
  if (node.store.status().spoolFull) return "storeFull";
  if (node.store.status().misconfigured) return "storeMisconfigured";
  return cluster.connected ? null : "redisDown";
}

export function createApp(node: Node, cluster: Cluster): Express {
  const { settings, log } = node;
  const app = express();
  app.set("trust proxy", settings.trustProxy);
  app.use(safeHeaders, dropForwardedPorts);

  const fromProxy = (request: Request): boolean =>
    (app.get("trust proxy fn") as (address?: string, hop?: number) => boolean)(
      request.socket.remoteAddress,
      0,
    );
  let warned = false;
  app.use((request, _response, next) => {
    if (!warned && request.headers["x-forwarded-for"] && !fromProxy(request)) {
      warned = true;
      const peer = request.socket.remoteAddress;
      log.warn(
        { peer },
        "if this peer is your proxy, name it in --trust-proxy, or all its players share one address's limits",
      );
    }
    next();
  });

  app.get("/healthz", (_request, response) => void response.json({ ok: true }));
  app.get("/readyz", (_request, response) => {
    const reason = whyNotReady(node, cluster);
    response.status(reason ? 503 : 200).json(reason ? { ok: false, reason } : { ok: true });
  });

  // For the proxy alone: it asks in its own name, and what it passes on for clients has X-Forwarded-For.
  app.get("/cluster/route/:id", async (request, response, next) => {
    if (request.headers["x-forwarded-for"] || !fromProxy(request)) return next();
    response
      .status(204)
      .set("X-Fray-Node", await cluster.addressOf(request.params.id))
      .end();
  });

  // Before CORS: no other site may read it.
  app.use("/monitor", monitorRoutes(node.authorize, log));
  app.use(pageRoutes());

  app.use(
    cors((request: Request, done) => {
      const { origin, host } = request.headers;
      // Colyseus's SDK sends credentials. Fray reads no cookie, so allowing them gives nothing away.
      const allowed = {
        origin: true,
        credentials: true,
        maxAge: 600,
        exposedHeaders: ["ETag", "Retry-After"],
      };
      if (originAllowed(origin, host, settings.origins)) return done(null, allowed);
      node.metrics.refused("origin");
      done(new Refusal("forbidden", "this page's origin is not among the server's --origins"));
    }),
  );
  app.use(matchmakingRoutes(node, cluster, log), node.routes, adminRoutes(node, cluster, log));
  app.use(
    (_request, response) => void response.status(404).json({ code: 404, error: "there is nothing here" }),
  );
  app.use(answerErrors(log));
  return app;
}
