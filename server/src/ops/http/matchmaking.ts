import { ErrorCode, ServerError, createAuthContext, matchMaker } from "@colyseus/core";
import express, { type Router } from "express";
import { z } from "zod";
import { Refusal } from "../../rooms/index.ts";
import type { Cluster } from "../cluster.ts";
import { jsonBody, type AuthParts } from "./auth.ts";
import { addressKey, rateLimit, tokenOf } from "./guard.ts";

// Flat, because Colyseus copies and serialises options recursively before a room can check them.
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const joinOptions = z.record(z.string(), scalar).default({});

/** Stands in for Colyseus's own route, which reads a body of any size and believes any address header. */
export function matchmakingRoutes(
  { settings, tokens, authenticate, metrics }: AuthParts,
  cluster: Cluster,
): Router {
  const limit = rateLimit("joinRate", "joins from one address", settings.joinsPerMinute, metrics);

  return express.Router().post("/matchmake/:method/:room", jsonBody(settings), async (request, response) => {
    const { method, room } = request.params as { method: string; room: string };
    const token = tokenOf(request);
    const bearer = await tokens.verify(token).catch(() => null);
    if (bearer?.kind !== "bot" && bearer?.role !== "admin") await limit(addressKey(request.ip), response);
    // A reconnection token is proof enough. Otherwise Colyseus would say which rooms exist before it asks who calls.
    if (!bearer && method !== "reconnect") await authenticate(token);

    const options = joinOptions.safeParse(request.body);
    if (!options.success)
      throw new Refusal("badOptions", "join options must be an object of text, numbers and booleans");
    if (!cluster.connected) {
      metrics.refused("unavailable");
      throw new Refusal("unavailable", "matchmaking is unavailable; try again shortly");
    }
    const context = createAuthContext({
      headers: request.headers as Record<string, string>,
      token,
      req: request,
    });
    context.ip = request.ip;
    try {
      response.json(await matchMaker.controller.invokeMethod(method, room, options.data, context));
    } catch (error) {
      // One from another node has lost its status on the way.
      const refusal = Refusal.from(error);
      if (refusal) throw refusal;
      if (!(error instanceof ServerError) || (error.code >= 400 && error.code <= 599)) throw error;
      throw new ServerError(ErrorCode.MATCHMAKE_UNHANDLED, "the join failed; try again");
    }
  });
}
