import express, { type ErrorRequestHandler, type Request, type Router } from "express";
import { BackendError } from "../../backend/api.ts";
import { openApiDocument, ROUTES } from "../../backend/openapi.ts";
import { BACKEND_LIMITS } from "../../backend/schemas.ts";
import type { Made, Matches } from "../matches.ts";
import { jsonBody } from "./auth.ts";
import { type Authorize, requires } from "./guard.ts";

type Handler = (request: Request<{ id: string; player: string }>) => Promise<Made<object> | object | void>;

const answerBackendErrors: ErrorRequestHandler = (error, _request, response, next) => {
  if (!(error instanceof BackendError)) return next(error);
  const { status: code, message, problems } = error;
  response.status(code).json({ code, error: message, ...(problems.length > 0 && { problems }) });
};

/** The routes of a studio's backend. */
export function backendRoutes(matches: Matches, authorize: Authorize): Router {
  const handlers: Record<keyof typeof ROUTES, Handler> = {
    createMatch: ({ body }) => matches.create(body),
    getMatch: ({ params }) => matches.get(params.id),
    endMatch: ({ params }) => matches.end(params.id),
    addPlayer: ({ params, body }) => matches.add(params.id, body),
    removePlayer: ({ params }) => matches.remove(params.id, params.player),
    signal: ({ params, body }) => matches.signal(params.id, body),
    results: ({ query }) => matches.results({ ...query }),
  };
  const allowed = requires("arrange", authorize);
  const body = jsonBody({ maxBodyBytes: BACKEND_LIMITS.bodyBytes });
  // A client turns `/matches/ID/players/..` into `/matches/ID/`, which must not end the match.
  const router = express.Router({ strict: true });
  for (const [name, { method, path }] of Object.entries(ROUTES)) {
    router[method](path.replaceAll(/\{(\w+)\}/g, ":$1"), allowed, body, async (request, response) => {
      const answer = await handlers[name as keyof typeof ROUTES](request as Parameters<Handler>[0]);
      response.set("Cache-Control", "no-store");
      if (!answer) response.status(204).end();
      else if ("fresh" in answer) response.status(answer.fresh ? 201 : 200).json(answer.reply);
      else response.json(answer);
    });
  }
  let document: object | undefined;
  router.get(
    "/openapi.json",
    allowed,
    (_request, response) => void response.json((document ??= openApiDocument())),
  );
  return router.use(answerBackendErrors);
}
