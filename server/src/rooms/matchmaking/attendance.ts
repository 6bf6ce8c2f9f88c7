import { may } from "../../ops/roles.ts";
import type { Identity, RoomLimits } from "../host.ts";
import { Refusal } from "../refusal.ts";

/** Whom a room counts against. */
export interface Attendee {
  identity: Identity;
  /** Absent for those whom the limits of an address do not bind. */
  address?: string;
}

/** Which rooms of this node each player and each address is in, so that a few cannot take them all. */
export class Attendance {
  /** By player, then by room: the address that they came from. */
  private readonly players = new Map<string, Map<string, string | undefined>>();
  /** By address, then by room: how many of its players are there. */
  private readonly addresses = new Map<string, Map<string, number>>();
  private readonly limits: Pick<RoomLimits, "roomsPerPlayer" | "roomsPerAddress">;

  constructor(limits: Attendance["limits"]) {
    this.limits = limits;
  }

  /** Throws unless they may be in this room too. */
  check(attendee: Attendee, roomId: string): void {
    const { id, role } = attendee.identity;
    const { roomsPerPlayer, roomsPerAddress } = this.limits;
    const rooms = this.players.get(id);
    if (may(role, "administer") || rooms?.has(roomId)) return;
    if ((rooms?.size ?? 0) >= roomsPerPlayer) {
      const held = [...rooms!.keys()].join(", ");
      const rule = `a player may be in ${roomsPerPlayer} rooms at once, counting seats kept after a drop`;
      throw new Refusal("tooManyRooms", `${rule}; leave one first (${held})`);
    }
    if (this.addressHasSpace(attendee, roomId)) return;
    throw new Refusal("tooManyRooms", `players at one address may be in ${roomsPerAddress} rooms at once`);
  }

  addressHasSpace({ address }: Attendee, roomId = ""): boolean {
    const rooms = address === undefined ? undefined : this.addresses.get(address);
    return rooms === undefined || rooms.has(roomId) || rooms.size < this.limits.roomsPerAddress;
  }

  /** How many rooms they are in, or their address is if that is more. */
  roomsOf({ identity, address }: Attendee): number {
    const shared = address === undefined ? undefined : this.addresses.get(address);
    return Math.max(this.players.get(identity.id)?.size ?? 0, shared?.size ?? 0);
  }

  enter({ identity, address }: Attendee, roomId: string): void {
    const rooms = this.players.get(identity.id) ?? new Map<string, string | undefined>();
    if (rooms.has(roomId)) return;
    this.players.set(identity.id, rooms.set(roomId, address));
    this.count(address, roomId, 1);
  }

  /** A room whose battle is over counts against those who stay in it, and no longer against their address. */
  leaveAddressOut(player: string, roomId: string): void {
    const rooms = this.players.get(player);
    if (!rooms?.has(roomId)) return;
    this.count(rooms.get(roomId), roomId, -1);
    rooms.set(roomId, undefined);
  }

  exit(player: string, roomId: string): void {
    const rooms = this.players.get(player);
    this.count(rooms?.get(roomId), roomId, -1);
    if (rooms?.delete(roomId) && rooms.size === 0) this.players.delete(player);
  }

  private count(address: string | undefined, roomId: string, change: number): void {
    if (address === undefined) return;
    const rooms = this.addresses.get(address) ?? new Map<string, number>();
    const players = (rooms.get(roomId) ?? 0) + change;
    if (players > 0) rooms.set(roomId, players);
    else rooms.delete(roomId);
    if (rooms.size > 0) this.addresses.set(address, rooms);
    else this.addresses.delete(address);
  }
}
