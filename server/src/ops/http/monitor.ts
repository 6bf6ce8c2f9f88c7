import { ServerError } from "@colyseus/core";
import express, { type ErrorRequestHandler, type Request, type RequestHandler, type Router } from "express";
import type { Logger } from "pino";
import { identityOf, requires, tokenOf, type Authorize } from "./guard.ts";

/** A browser cannot send a bearer token with a page, so the token may also be the password of its prompt. */
function tokenOrPassword(request: Request): string | undefined {
  const [scheme, encoded = ""] = (request.headers.authorization ?? "").split(" ");
  return scheme === "Basic" ? Buffer.from(encoded, "base64").toString().split(":").at(-1) : tokenOf(request);
}

/** The browser then adds that password to any site's requests, and the monitor acts on a plain GET. */
const ownPageOnly: RequestHandler = (request, _response, next) => {
  const { referer, host, authorization } = request.headers;
  const ownPage = !!referer && URL.canParse(referer) && new URL(referer).host === host;
  if (authorization?.startsWith("Basic") && !ownPage)
    throw new ServerError(403, "only the monitor's page may call this");
  next();
};

const prompt: ErrorRequestHandler = (error, _request, response, next) => {
  response.set("WWW-Authenticate", 'Basic realm="Any name, and an admin token as the password"');
  next(error);
};

/** Colyseus's monitor, for admins. It is loaded on first use. */
export function monitorRoutes(authorize: Authorize, log: Logger): Router {
  let panel: Promise<RequestHandler> | undefined;
  const router = express.Router();
  router.use(requires("administer", authorize, tokenOrPassword), prompt);
  router.use(async (request, response, next) => {
    // Its page has inline scripts, and must name itself as the referrer.
    response.set({ "Content-Security-Policy": "frame-ancestors 'none'", "Referrer-Policy": "same-origin" });
    // Any spelling of a path may reach the monitor's calls, but they all need a query.
    if (!request.url.includes("?")) return next();
    const { roomId, method } = request.query;
    if (method) log.info({ audit: true, by: identityOf(request).id, room: roomId, method }, "monitor call");
    ownPageOnly(request, response, next);
  });
  router.use(async (request, response, next) => {
    panel ??= import("@colyseus/monitor").then(({ monitor }) => monitor() as RequestHandler);
    await (
      await panel
    )(request, response, next);
  });
  return router;
}
