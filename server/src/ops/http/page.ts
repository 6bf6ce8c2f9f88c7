import { existsSync } from "node:fs";
import { ServerError } from "@colyseus/core";
import express, { type RequestHandler, type Router } from "express";
import helmet from "helmet";
import { packagePath } from "../../paths.ts";

const ROOT = packagePath("dist", "web");

/** Nothing is loaded from elsewhere, no inline script runs, and no other site frames the page. */
export const safeHeaders: RequestHandler = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      // The workbench's editor writes its own style elements.
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", "data:", "blob:"],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  // These two belong to whatever terminates TLS; over plain HTTP browsers report the second as an error.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  xFrameOptions: { action: "deny" },
});

function page(file: string): RequestHandler {
  return (_request, response) => {
    if (!existsSync(ROOT)) throw new ServerError(404, "the page has not been built; run `npm run build`");
    response.sendFile(file, { root: ROOT, headers: { "Cache-Control": "no-cache" } });
  };
}

/** The arena and the workbench. */
export function pageRoutes(): Router {
  return (
    express
      .Router({ strict: true })
      .get("/", safeHeaders, page("index.html"))
      .get("/workbench", safeHeaders, page("workbench.html"))
      .get("/workbench/", (_request, response) => response.redirect("../workbench"))
      // Their names hold a hash of their contents.
      .use("/assets", express.static(`${ROOT}/assets`, { immutable: true, maxAge: "1y" }))
      .use(express.static(ROOT, { index: false, redirect: false }))
  );
}
