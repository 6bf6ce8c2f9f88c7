import type { AuthContext, RegisteredHandler } from "@colyseus/core";
import type { RequestHandler } from "express";
import { BATTLE_ROOM, QUEUE_ROOM } from "../../../shared/wire/index.ts";
import { Admission, PlacedHandler, type RoomTicket } from "./matchmaking/admission.ts";
import { Attendance } from "./matchmaking/attendance.ts";
import { weightOf } from "./battle/weight.ts";
import { BattleRoom } from "./battle/battle-room.ts";
import { Talk } from "./battle/talk.ts";
import { catalogRoute } from "./catalog-route.ts";
import { limitsOf, type Identity, type RoomHost } from "./host.ts";
import { idlest, NodeBusy } from "./matchmaking/idleness.ts";
import { Mover } from "./moving/mover.ts";
import type { HostedBattle, RoomNode } from "./node.ts";
import { Placement } from "./matchmaking/placement.ts";
import { QueueRoom } from "./matchmaking/queue-room.ts";
import { NodeFull } from "./refusal.ts";

export interface Rooms {
  /** For the `rooms` of `defineServer`. */
  definitions: Record<typeof BATTLE_ROOM | typeof QUEUE_ROOM, RegisteredHandler>;
  /** This node's unfinished battles, and the clients in all its battle rooms. */
  counts(): { battles: number; clients: number };
  /** What those battles weigh together; with `above`, only those that weigh more than that. */
  weight(above?: number): number;
  /** What a room weighs that is about to be made with these options. */
  weightFor(roomName: string, ticket: RoomTicket): number;
  /** Whether a battle that nobody is playing could give way to a new one. */
  canMakeSpace(): boolean;
  /** Ends one battle or all, and resolves when their results are safe. It does not need Redis. */
  endBattles(cause: string, roomId?: string): Promise<void>;
  mover: Mover;
  /** The name under which the server has defined the battle room. */
  battleRoomName(): string;
  catalogRoute: RequestHandler;
}

/** Fray's rooms, bound to one host. Nothing here changes a process-wide setting. */
export function createRooms(host: RoomHost): Rooms {
  const admission = new Admission(host, new Placement());
  const limits = limitsOf(host);
  const running = (): HostedBattle[] => [...node.battles].filter((room) => !room.over);
  const weigh = ({ live }: HostedBattle): number => weightOf(live.battle.encounter!);
  const spare = (forLobby: boolean, busy = false, weight = 1): HostedBattle | undefined =>
    idlest(
      running().filter((room) => (!busy || room.live.battle.tick > 0) && weigh(room) >= weight),
      limits.reserveSeconds,
      forLobby,
    );
  const node: RoomNode = {
    host,
    attendance: new Attendance(limits),
    talk: new Talk(host.talk),
    battles: new Set(),
    arrivals: new Map(),
    dear: new Set(),
    makeSpace(forLobby, weight) {
      try {
        host.admitBattle(weight);
      } catch (error) {
        const idle = error instanceof NodeFull && spare(forLobby, error instanceof NodeBusy, weight);
        if (!idle) throw error;
        // One takes the place of the other. The measures of load would not show that for some seconds.
        void idle.end("nobody was playing, and the server needed the room");
      }
    },
    battleRoomName: () => battle.name,
  };

  class HostedBattleRoom extends BattleRoom {
    protected readonly node = node;

    static override onAuth(token: string, options: unknown, context: AuthContext): Promise<Identity> {
      return admission.toBattle(token, options, context);
    }
  }

  class HostedQueueRoom extends QueueRoom {
    protected readonly node = node;

    static override onAuth(token: string, options: unknown, context: AuthContext): Promise<Identity> {
      return admission.toQueue(token, options, context);
    }
  }

  const battle: RegisteredHandler = new PlacedHandler(HostedBattleRoom);
  return {
    definitions: { [BATTLE_ROOM]: battle, [QUEUE_ROOM]: new PlacedHandler(HostedQueueRoom) },
    counts() {
      const rooms = [...node.battles];
      const clients = rooms.reduce((sum, room) => sum + room.clients.length, 0);
      return { battles: running().length, clients };
    },
    weight: (above = 0) =>
      running()
        .map(weigh)
        .reduce((sum, weight) => sum + (weight > above ? weight : 0), 0),
    weightFor(roomName, ticket) {
      const encounter =
        roomName === battle.name ? host.pack().pack.encounters.get(ticket.encounter) : undefined;
      return encounter ? weightOf(encounter) : 1;
    },
    mover: new Mover(node),
    battleRoomName: node.battleRoomName,
    canMakeSpace: () => spare(false) !== undefined,
    async endBattles(cause, roomId) {
      const rooms = [...node.battles].filter((room) => room.roomId === (roomId ?? room.roomId));
      await Promise.all(rooms.map((room) => room.end(cause)));
    },
    catalogRoute: catalogRoute(node),
  };
}
