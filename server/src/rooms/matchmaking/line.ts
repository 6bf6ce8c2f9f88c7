import type { Client } from "@colyseus/core";
import type { EncounterConfig } from "../../engine/index.ts";
import { Refusal } from "../refusal.ts";
import type { QueueRequest } from "./admission.ts";
import type { Attendee } from "./attendance.ts";
import { newCode } from "./room-code.ts";

export interface Waiter {
  client: Client;
  attendee: Attendee;
  rating: number;
  /** When they came, as `performance.now()`. */
  since: number;
  group: Group;
}

/** Those who are matched as one: a party, or without a code a player alone. */
export interface Group {
  code?: string;
  size: number;
  members: Waiter[];
}

type Wish = Pick<QueueRequest, "identity" | "party" | "partySize">;

export const noSuchParty = (): Refusal => new Refusal("notFound", "no party with that code is waiting");

/** How many seats each team has. */
export function teamsOf({ seats }: EncounterConfig): Map<number, number> {
  const teams = new Map<number, number>();
  for (const { team } of seats) teams.set(team, (teams.get(team) ?? 0) + 1);
  return teams;
}

export function checkPartySize(encounter: EncounterConfig, size = 1): void {
  const most = Math.max(...teamsOf(encounter).values());
  if (size > most)
    throw new Refusal("badOptions", `a team of ${encounter.id} has at most ${most} seats, not ${size}`);
}

/** Who waits in a queue, and with whom. */
export class Line {
  /** In the order in which they came. */
  readonly waiters = new Map<Client, Waiter>();
  private readonly parties = new Map<string, Group>();

  /** The groups that have all their members, the longest waiting first. */
  get complete(): Group[] {
    return [...this.waiters.values()]
      .filter((waiter) => waiter.group.members[waiter.group.size - 1] === waiter)
      .map(({ group }) => group);
  }

  /** The size of the group that a player would be in. Throws a refusal if it has no place for them. */
  sizeFor({ identity, party: code, partySize }: Wish): number {
    const party = code === undefined ? undefined : this.parties.get(code);
    if (!party && code !== undefined && partySize === undefined) throw noSuchParty();
    if (!party) return partySize ?? 1;
    if (party.size !== (partySize ?? party.size))
      throw new Refusal("badOptions", `that party is of ${party.size} players, not ${partySize}`);
    if (party.members.filter(({ attendee }) => attendee.identity.id !== identity.id).length >= party.size)
      throw new Refusal("full", "that party has all its players");
    return party.size;
  }

  add(client: Client, attendee: Attendee, rating: number, wish: Wish): Group {
    const size = this.sizeFor(wish);
    const code = wish.party ?? (wish.partySize === undefined ? undefined : newCode());
    const group = this.parties.get(code ?? "") ?? { code, size, members: [] };
    if (code !== undefined) this.parties.set(code, group);
    const waiter = { client, attendee, rating, since: performance.now(), group };
    group.members.push(waiter);
    this.waiters.set(client, waiter);
    return group;
  }

  /** Gives the group that they were in, which then waits for someone to take their place. */
  remove(client: Client): Group | undefined {
    const group = this.waiters.get(client)?.group;
    if (!group) return undefined;
    this.waiters.delete(client);
    group.members = group.members.filter((member) => member.client !== client);
    if (group.members.length === 0) this.parties.delete(group.code ?? "");
    return group;
  }
}
