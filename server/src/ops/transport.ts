import type { Server } from "node:http";
import { matchMaker } from "@colyseus/core";
import { WebSocketTransport, type TransportOptions } from "@colyseus/ws-transport";
import type { WebSocket } from "ws";
import { originAllowed } from "./http/origins.ts";
import type { Metrics } from "./metrics.ts";
import type { Settings } from "./settings.ts";

/** A client that is told to go and carries on sending is read for this long, instead of 30 s. */
const CLOSE_TIMEOUT_MS = 2000;
const MAX_PINGS_A_SECOND = 20;

/** WebSocket pings and pongs never reach a room, so its message rate does not cover them. */
function limitPings(socket: WebSocket, metrics: Metrics): void {
  let since = 0;
  let pings = 0;
  const count = (): void => {
    const now = performance.now();
    if (now - since >= 1000) [since, pings] = [now, 0];
    if (pings++ !== MAX_PINGS_A_SECOND) return;
    metrics.dropped("flooding");
    socket.terminate();
  };
  socket.on("ping", count).on("pong", count);
}

/**
 * Colyseus answers a socket with no session with an echo service, for anyone and at any rate. It leaves one open
 * whose URL it cannot parse, and looks rooms up in a plain object.
 */
function seatIn(url = ""): { room: string; token: string | null } | null {
  const [, room, query] = /^\/[\w-]+\/([\w-]+)\?(.*)$/.exec(url) ?? [];
  const given = new URLSearchParams(query);
  if (!room || room in Object.prototype || !given.get("sessionId")) return null;
  return { room, token: given.get("reconnectionToken") };
}

export class Transport extends WebSocketTransport {
  constructor(server: Server, settings: Settings, metrics: Metrics) {
    const options: TransportOptions & { closeTimeout: number } = {
      server,
      maxPayload: settings.maxMessageBytes,
      closeTimeout: CLOSE_TIMEOUT_MS,
      verifyClient({ origin, req }, done) {
        const seat = seatIn(req.url);
        if (!seat) return done(false, 401);
        if (!originAllowed(origin, req.headers.host, settings.origins)) {
          metrics.refused("origin");
          return done(false, 403);
        }
        // This closes the player's dead connection, which Colyseus does only for one who asks matchmaking first.
        if (seat.token) matchMaker.getLocalRoomById(seat.room)?.checkReconnectionToken(seat.token);
        done(true);
      },
    };
    super(options);
    this.wss.on("connection", (socket) => limitPings(socket, metrics));
  }

  terminateAll(): void {
    for (const socket of this.wss.clients) socket.terminate();
  }
}
