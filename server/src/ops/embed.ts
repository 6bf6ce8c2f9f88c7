import type { Router } from "express";
import type { Logger } from "pino";
import type { Registry } from "prom-client";
import type { Backend } from "../backend/api.ts";
import { Refusal, type Identity } from "../rooms/index.ts";
import { ratingIn } from "./accounts.ts";
import type { Authenticate } from "./http/guard.ts";
import { pageRoutes } from "./http/page.ts";
import { createLog } from "./log.ts";
import { holdsAddress } from "./names.ts";
import { openNode, type Node, type OwnCode } from "./node.ts";
import { notesInPresence } from "./notes.ts";
import type { Reload } from "./packs.ts";
import { roleIn } from "./roles.ts";
import { parseSettings, type SettingsInput } from "./settings.ts";
import { checkSurroundings } from "./surroundings.ts";
import type { TokenRequest } from "./tokens.ts";

/** In a server of your own, these are that server's business. */
type ProcessSetting =
  | "port"
  | "host"
  | "origins"
  | "trustProxy"
  | "redisUrl"
  | "advertise"
  | "joinsPerMinute"
  | "maxRoomsPerAddress"
  | "maxMessageBytes";

export interface FrayOptions extends Omit<SettingsInput, ProcessSetting>, OwnCode {
  logger?: Logger;
}

export interface Fray extends Backend {
  /** Spread these into the `rooms` of `defineServer`. */
  rooms: Node["definitions"];
  /** Guest sign-in, the catalog, profiles, replays, the backend's routes and the workbench's API. */
  routes: Router;
  /** The arena at `/` and the workbench at `/workbench`. */
  page: Router;
  metrics: Registry;
  signToken(request: TokenRequest): Promise<string>;
  reload(): Promise<Reload>;
  /** Takes no new battle, and resolves when those running have moved to another process or are over, or `drainTimeout` has passed. */
  drain(): Promise<void>;
  /** Stores the battles that are left, for the next process, and saves everything. Rejects if a result could be neither stored nor spooled. */
  close(): Promise<void>;
}

function refusingOnThrow(authenticate: Authenticate): Authenticate {
  return async (token) => {
    try {
      const { id, name, role, rating } = await authenticate(token);
      // Rooms take any role but `player` for staff, and a studio's accounts have roles of their own.
      return {
        id,
        name: holdsAddress(name) ? "Player" : name,
        role: roleIn(role) as Identity["role"],
        rating: ratingIn(rating),
      };
    } catch (error) {
      throw Refusal.from(error) ?? new Refusal("unauthorized", "the token was not accepted");
    }
  };
}

/** Fray's rooms and routes, to mount in a Colyseus server of your own. It leaves that server's settings alone. */
export async function createFray({
  logger,
  authenticate,
  chatFilter,
  hooks,
  ...input
}: FrayOptions = {}): Promise<Fray> {
  const settings = parseSettings(authenticate ? { ...input, guests: false } : input);
  const log = logger ?? createLog(settings.logLevel);
  const node = await openNode(settings, log, {
    authenticate: authenticate && refusingOnThrow(authenticate),
    chatFilter,
    hooks,
  });
  const stopChecking = checkSurroundings(settings, log, (shared) =>
    node.start(shared ? { notes: notesInPresence("presence"), connected: () => true } : null),
  );
  return {
    ...node.backend,
    rooms: node.definitions,
    routes: node.routes,
    page: pageRoutes(),
    metrics: node.metrics.registry,
    signToken: async (request) => (await node.tokens.sign(request)).token,
    reload: () => node.pack.reload(),
    drain: node.drain,
    close() {
      stopChecking();
      return node.close();
    },
  };
}
