import { ServerError } from "@colyseus/core";
import type { ErrorRequestHandler } from "express";
import type { Logger } from "pino";

/** What express's own parts throw for a bad request. */
interface HttpError extends Error {
  status?: number;
  type?: string;
  limit?: number;
}

function explain(error: HttpError): [status: number, message: string] | null {
  if (error instanceof ServerError && error.code >= 400 && error.code <= 599)
    return [error.code, error.message];
  // The parser's own message quotes the body.
  if (error.type === "entity.parse.failed") return [400, "the body is not a JSON object"];
  if (error.type === "entity.too.large") return [413, `the body is larger than ${error.limit} bytes`];
  return error.status && error.status >= 400 && error.status < 500 ? [error.status, error.message] : null;
}

/** Answers `{ code, error }`, as Colyseus's clients expect. What went wrong inside goes only to the log. */
export function answerErrors(log: Logger): ErrorRequestHandler {
  return (error: HttpError, request, response, next) => {
    const known = explain(error);
    if (!known) log.error({ err: error, path: request.path }, "a request failed");
    if (response.headersSent) return next(error);
    const [code, message] = known ?? [500, "the server failed; its log says why"];
    response.status(code).json({ code, error: message });
  };
}
