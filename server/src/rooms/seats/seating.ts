import { CloseCode, type Client, type Deferred } from "@colyseus/core";
import { CLOSE_CODES } from "../../../../shared/wire/index.ts";
import { ownTemplate } from "../../engine/encounters/seats.ts";
import type { Kit } from "../../store/index.ts";
import type { PlaceRequest } from "../matchmaking/admission.ts";
import { acknowledged } from "../internals.ts";
import { playerOf } from "../host.ts";
import type { LiveBattle } from "../battle/live-battle.ts";
import { Refusal } from "../refusal.ts";
import type { Member, Roster } from "./roster.ts";

const MINUTE_MS = 60_000;

/** What seating asks of Colyseus. */
interface Doors {
  kickClient(sessionId: string, code: number): void;
  allowReconnection(client: Client, seconds: "manual"): Deferred<Client>;
}

const recent = ({ reconnects = [] }: Member): number[] =>
  reconnects.filter((at) => at > performance.now() - MINUTE_MS);

/** Turns connections coming and going into commands. A seat belongs to a player, whichever connection is theirs. */
export class Seating {
  private readonly doors: Doors;
  private readonly roster: Roster;
  private readonly live: LiveBattle;
  private readonly reconnectsPerMinute: number;
  /** By player: the reconnection that a dropped connection may still make. */
  private readonly returns = new Map<string, Deferred<Client>>();

  constructor(doors: Doors, roster: Roster, live: LiveBattle, reconnectsPerMinute: number) {
    this.doors = doors;
    this.roster = roster;
    this.live = live;
    this.reconnectsPerMinute = reconnectsPerMinute;
  }

  /** Seats a new connection, and closes the player's earlier one. */
  join(client: Client, request: PlaceRequest, loadout: Kit["loadout"]): void {
    const member = this.roster.claim(request);
    const earlier = member.client;
    this.roster.arrive(member, client);
    member.firstSession = request.resumes ?? client.sessionId;
    member.loading = request.loading ?? (request.resumes !== undefined && member.loading);
    if (earlier) {
      member.joined ||= acknowledged(earlier);
      this.doors.kickClient(earlier.sessionId, CLOSE_CODES.replaced);
      this.returns.get(member.identity.id)?.reject(false);
    }
    this.sit(member, client, loadout);
    this.live.log.info({ player: member.identity.id, spectator: member.place === null }, "joined");
  }

  /** Before the battle begins: as `join`, but in another seat. They keep their team or class unless they name one. */
  reseat(client: Client, request: PlaceRequest, loadout: Kit["loadout"]): void {
    const { id } = request.identity;
    const { team, unit } = this.live.battle.seatOf(id)!;
    this.stand(this.roster.get(id)!, true);
    this.join(client, { ...request, team: request.team ?? team, usualClass: ownTemplate(unit).id }, loadout);
  }

  reconnect(client: Client): void {
    const member = this.memberOf(client);
    if (!member) return this.doors.kickClient(client.sessionId, CLOSE_CODES.replaced);
    this.roster.arrive(member, client);
    member.reconnects = [...recent(member), performance.now()];
    this.sit(member, client);
    this.live.log.info({ player: member.identity.id }, "reconnected");
  }

  /** The unit's tree takes over, and the connection may come back for `seconds`. */
  drop(client: Client, seconds: number): void {
    const member = this.memberOf(client);
    if (!member) return;
    const player = member.identity.id;
    member.joined ||= acknowledged(client);
    this.stand(member, false);
    // Each return costs a full state, a log line and two commands in the journal.
    if (seconds === 0 || recent(member).length >= this.reconnectsPerMinute) return;
    // Colyseus's own timer runs on when the room closes, and would keep all of it in memory until then.
    const comeback = this.doors.allowReconnection(client, "manual");
    const expiry = setTimeout(() => comeback.reject(false), seconds * 1000);
    const forget = (): void => {
      clearTimeout(expiry);
      if (this.returns.get(player) === comeback) this.returns.delete(player);
    };
    this.returns.set(player, comeback);
    void comeback.then(forget, forget);
  }

  /** One who chose to go gives up the seat. One who dropped keeps it and what they have earned, unless the battle never ends. */
  leave(client: Client, code: number | undefined): void {
    const member = this.memberOf(client);
    if (!member) return;
    const quit = code === CloseCode.CONSENTED;
    const keeps = this.isKept(member) || (member.joined && !quit && !this.live.battle.encounter?.endless);
    if (member.seated && quit) this.roster.forfeit(member.identity.id);
    this.stand(member, !keeps, quit);
    this.roster.depart(member);
    this.live.recording.changed();
    this.live.recording.checkpoint();
    this.live.log.info({ player: member.identity.id, code }, "left");
  }

  /** The player loses their seat and their loot, and is told not to come back. */
  remove(player: string): void {
    const member = this.roster.get(player);
    if (member) this.stand(member, true);
    this.roster.remove(player);
    this.returns.get(player)?.reject(false);
    if (member?.client) this.doors.kickClient(member.client.sessionId, CLOSE_CODES.removed);
    this.live.recording.changed();
    this.live.log.info({ player }, "removed");
  }

  /** Those of a resumed battle who have a seat and have not come back. */
  get away(): Member[] {
    return this.roster.players.filter((member) => member.seated && member.client === null);
  }

  /** Trees take over from those who are away. With `forGood` they have had their time to return, as after a drop. */
  goOnWithout(forGood: boolean): void {
    for (const member of this.away) {
      const vacate = forGood && this.live.battle.encounter?.endless === true && !this.isKept(member);
      this.stand(member, vacate);
      if (vacate) this.roster.depart(member);
    }
  }

  /** A seat that a backend has given is only the backend's to free. */
  private isKept({ identity }: Member): boolean {
    return this.live.battle.seatOf(identity.id)?.character !== undefined;
  }

  /** Undefined if another connection has taken this one's place. */
  private memberOf(client: Client): Member | undefined {
    const member = client.auth ? this.roster.get(playerOf(client)) : undefined;
    return member?.client?.sessionId === client.sessionId ? member : undefined;
  }

  private sit(member: Member, client: Client, loadout?: Kit["loadout"]): void {
    if (member.place === null) return;
    const { id: player, name } = member.identity;
    const first = member.seated ? {} : { ...member.place, loadout };
    const { code } = this.live.apply({ type: "takeSeat", player, name, ...first });
    if (code !== "ok" && !member.seated) {
      throw new Refusal(code === "ended" ? "ended" : "full", "the seat is no longer there");
    }
    if (!member.seated) this.live.recording.changed();
    member.seated = true;
    this.live.connect(client, member.place.seat);
  }

  private stand(member: Member, vacate: boolean, quit = false): void {
    if (!member.seated) return;
    const player = member.identity.id;
    this.live.disconnect(player);
    if (!vacate && !this.live.battle.seatOf(player)?.present) return;
    const { code } = this.live.apply({ type: "leaveSeat", player, vacate, ...(quit && !vacate && { quit }) });
    if (vacate && code === "ok") member.seated = false;
  }
}
