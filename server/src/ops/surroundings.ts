import { LocalPresence, matchMaker } from "@colyseus/core";
import { getTransport } from "@colyseus/core/Transport";
import type { Logger } from "pino";
import type { Settings } from "./settings.ts";

const POLL_MS = 100;

/**
 * Says what Fray cannot do in a studio's own Colyseus server. That is made after Fray, and has no event for
 * when it starts to listen. Calls `ready` then, and gives the way to stop waiting for it.
 */
export function checkSurroundings(
  settings: Settings,
  log: Logger,
  ready: (shared: boolean) => void,
): () => void {
  const timer = setInterval(() => {
    const transport = getTransport();
    if (!transport || matchMaker.state !== matchMaker.MatchMakerState.READY) return;
    clearInterval(timer);
    // Both limits need a socket of the `ws` package, which counts its waiting bytes and can be cut.
    if (!("wss" in transport)) {
      log.warn(
        { transport: transport.constructor.name },
        "maxQueuedBytes and joinTimeout do not work on this transport, so a client that stops reading or never finishes joining is not dropped; use @colyseus/ws-transport",
      );
    }
    const shared = !(matchMaker.presence instanceof LocalPresence);
    ready(shared);
    if (!settings.databaseUrl && shared)
      log.error("processes that share a presence need databaseUrl, or each keeps profiles of its own");
  }, POLL_MS).unref();
  return () => clearInterval(timer);
}
