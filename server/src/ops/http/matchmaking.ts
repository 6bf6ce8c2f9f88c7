import { setTimeout as sleep } from "node:timers/promises";
import { ErrorCode, ServerError, createAuthContext, matchMaker } from "@colyseus/core";
import express, { type Router } from "express";
import type { Logger } from "pino";
import { z } from "zod";
import { BATTLE_ROOM } from "../../../../shared/wire/index.ts";
import { moving, Refusal, type JoinContext } from "../../rooms/index.ts";
import { refusalFor } from "../admission.ts";
import type { Cluster } from "../cluster.ts";
import { withoutArguments } from "../log.ts";
import type { Node } from "../node.ts";
import { may } from "../roles.ts";
import { jsonBody } from "./auth.ts";
import { addressKey, rateLimit, tokenOf } from "./guard.ts";

// Flat, because Colyseus copies and serialises options recursively before a room can check them.
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const joinOptions = z.record(z.string(), scalar).default({});

/** Colyseus's own answers to a request that cannot be met. */
const EXPECTED: number[] = [
  ErrorCode.MATCHMAKE_NO_HANDLER,
  ErrorCode.MATCHMAKE_INVALID_CRITERIA,
  ErrorCode.MATCHMAKE_INVALID_ROOM_ID,
  ErrorCode.MATCHMAKE_EXPIRED,
];

/** Colyseus would pass any error's text and code on to the client. */
function forClient(error: ServerError, log: Logger): ServerError {
  const known = Refusal.from(error) ?? (EXPECTED.includes(error.code) ? error : null);
  if (known) return known;
  log.warn({ cause: withoutArguments(error) }, "a join failed");
  return new Refusal("unavailable", "the join failed; try again");
}

/** How long a join waits for a battle that is between nodes. The proxy gives a request 8 s. */
const ARRIVAL_MS = 4500;
const ARRIVAL_POLL_MS = 40;
/** The store is asked again after this many polls, in case the battle could not be resumed. */
const POLLS_PER_QUERY = 25;

/** Holds joins by id while their battle is on the way to a node, so that players are not told that it is gone. */
class Arrivals {
  readonly #node: Node;
  readonly #cluster: Cluster;
  /** By room. All its players wait for one search, which leaves the node its time for taking battles up. */
  readonly #searches = new Map<string, Promise<boolean>>();

  constructor(node: Node, cluster: Cluster) {
    this.#node = node;
    this.#cluster = cluster;
  }

  async join<Seat>(roomId: string, join: () => Promise<Seat>): Promise<Seat> {
    const deadline = performance.now() + ARRIVAL_MS;
    while (!this.#node.admission.closed && performance.now() < deadline) {
      const search =
        this.#searches.get(roomId) ?? this.#search(roomId).finally(() => this.#searches.delete(roomId));
      this.#searches.set(roomId, search);
      if (!(await search)) continue;
      try {
        return await join();
      } catch (error) {
        if (Refusal.from(error)?.message !== moving().message) throw error;
      }
      await sleep(ARRIVAL_POLL_MS);
    }
    throw moving();
  }

  /** Whether a join is worth trying, since the room is there or is not expected. False after about a second. */
  async #search(roomId: string): Promise<boolean> {
    const { admission, rooms } = this.#node;
    for (let polls = 0; polls < POLLS_PER_QUERY && !admission.closed; polls++) {
      const listed = await matchMaker.getRoomById(roomId);
      if (listed && !listed.metadata?.arriving && !this.#cluster.isSilent(listed.processId)) return true;
      if (polls === 0 && !(await rooms.mover.expects(roomId))) return true;
      await sleep(ARRIVAL_POLL_MS);
    }
    return false;
  }
}

/** Stands in for Colyseus's own route, which reads a body of any size and believes any address header. */
export function matchmakingRoutes(node: Node, cluster: Cluster, log: Logger): Router {
  const { settings, tokens, tickets, authenticate, metrics, rooms } = node;
  const arrivals = new Arrivals(node, cluster);
  const limit = rateLimit("joinRate", "joins from one address", settings.joinsPerMinute, metrics);

  return express.Router().post("/matchmake/:method/:room", jsonBody(settings), async (request, response) => {
    const { method, room } = request.params as { method: string; room: string };
    const token = tokenOf(request);
    // Checking a token and making a room only to refuse it would take the time that running battles need.
    const obstacle = token && method === "create" && room === BATTLE_ROOM && cluster.refusal;
    if (obstacle && !(obstacle === "full" && rooms.canMakeSpace())) {
      metrics.refused("overloaded");
      throw refusalFor(obstacle);
    }
    const bearer = await tokens.verify(token).catch(() => null);
    const exempt = bearer !== null && (bearer.kind === "bot" || may(bearer.role, "administer"));
    const address = exempt ? undefined : addressKey(request.ip);
    if (address !== undefined) await limit(address, response);
    // A reconnection token is proof enough. Otherwise Colyseus would say which rooms exist before it asks who calls.
    if (!bearer && method !== "reconnect" && !(await tickets.read(token))) await authenticate(token);

    const options = joinOptions.safeParse(request.body);
    if (!options.success)
      throw new Refusal("badOptions", "join options must be an object of text, numbers and booleans");
    if (method === "reconnect" && !options.data.reconnectionToken) {
      throw new Refusal("badOptions", "a reconnect needs its reconnectionToken");
    }
    if (!cluster.connected) {
      metrics.refused("unavailable");
      throw new Refusal("unavailable", "matchmaking is unavailable; try again shortly");
    }
    const context: JoinContext = createAuthContext({
      headers: request.headers as Record<string, string>,
      token,
      req: request,
    });
    context.ip = request.ip;
    context.address = address;
    const join = (): Promise<unknown> =>
      matchMaker.controller.invokeMethod(method, room, options.data, context);
    const joining = method === "joinById" ? arrivals.join(room, join) : join();
    const seat = await joining.catch((error: ServerError) => Promise.reject(forClient(error, log)));
    response.json(seat);
  });
}
