import type { Identity } from "./host.ts";
import { Refusal } from "./refusal.ts";

/** Which rooms of this node each player is in, so that one player cannot take them all. */
export class Attendance {
  private readonly rooms = new Map<string, Set<string>>();
  private readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  check({ id, role }: Identity, roomId: string): void {
    const rooms = this.rooms.get(id);
    if (rooms === undefined || rooms.has(roomId) || rooms.size < this.limit || role === "admin") return;
    throw new Refusal("tooManyRooms", `a player may be in ${this.limit} rooms at once; leave one first`);
  }

  enter(identity: Identity, roomId: string): void {
    this.check(identity, roomId);
    this.rooms.set(identity.id, (this.rooms.get(identity.id) ?? new Set<string>()).add(roomId));
  }

  exit(player: string, roomId: string): void {
    const rooms = this.rooms.get(player);
    if (rooms?.delete(roomId) && rooms.size === 0) this.rooms.delete(player);
  }
}
