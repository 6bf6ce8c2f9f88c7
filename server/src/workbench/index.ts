import { type AuthContext, RegisteredHandler } from "@colyseus/core";
import type { Router } from "express";
import { WORKBENCH_ROOM } from "../../../shared/workbench.ts";

import { identify, type Identity, isStaff, Refusal } from "../rooms/index.ts";
import { type WorkbenchHost, WorkbenchRoom } from "./room.ts";
import { workbenchRoutes } from "./routes.ts";

export type { WorkbenchHost } from "./room.ts";

export interface Workbench {
  /** For the `rooms` of `defineServer`. */
  definitions: Record<typeof WORKBENCH_ROOM, RegisteredHandler>;
  /** Mount it at `WORKBENCH_API`, behind a check of the gm role. */
  router: Router;
}

export function createWorkbench(host: WorkbenchHost): Workbench {
  const grounds = new Set<WorkbenchRoom>();

  class HostedWorkbenchRoom extends WorkbenchRoom {
    protected readonly host = host;
    protected readonly grounds = grounds;

    static override async onAuth(token: string, options: object, context: AuthContext): Promise<Identity> {
      const identity = await identify(host, token, context);
      if (!isStaff(identity)) throw new Refusal("forbidden", "the workbench is for game masters and admins");

      // Colyseus goes on to create the room with this very object.
      Object.assign(options, { owner: identity.id });
      return identity;
    }
  }

  return {
    definitions: { [WORKBENCH_ROOM]: new RegisteredHandler(HostedWorkbenchRoom) },
    router: workbenchRoutes(host),
  };
}
