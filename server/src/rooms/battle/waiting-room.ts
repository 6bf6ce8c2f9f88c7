import type { Client } from "@colyseus/core";
import type { LobbyCode, LobbyMessage } from "../../../../shared/wire/index.ts";
import { ownTemplate } from "../../engine/encounters/seats.ts";
import { checkChoices, type PlaceRequest, type RoomTicket } from "../matchmaking/admission.ts";
import type { Member, Roster } from "../seats/roster.ts";
import type { Course } from "./course.ts";
import type { LiveBattle } from "./live-battle.ts";

interface Hall {
  readonly clients: Client[];
  readonly live: LiveBattle;
  remove(player: string): Promise<boolean>;
}

/** What players do before their battle begins: say that they are ready, start it, and as its host remove someone. */
export class WaitingRoom {
  private readonly room: Hall;
  private readonly ticket: RoomTicket;
  private readonly roster: Roster;
  private readonly course: Course;
  /** The last `lobby` message of each connection, as JSON. */
  private readonly told = new WeakMap<Client, string>();
  /** There has been something to tell. Until then clients that know nothing of lobbies are sent nothing. */
  private telling = false;

  constructor(room: Hall, ticket: RoomTicket, roster: Roster, course: Course) {
    this.room = room;
    this.ticket = ticket;
    this.roster = roster;
    this.course = course;
  }

  /** Whoever has been in the lobby longest, of those who are there or may still reconnect. */
  private get host(): Member | undefined {
    if (!this.ticket.lobby) return undefined;
    const returning = this.course.phase === "returning";
    return this.roster.players.find(({ seated, client }) => seated && (client !== null || returning));
  }

  ready(player: string, ready: boolean): LobbyCode {
    const member = this.roster.get(player);
    if (!member?.seated) return "noSeat";
    if (this.course.begun || this.course.over) return "begun";
    if (member.loading !== !ready) this.room.live.recording.changed();
    member.loading = !ready;
    return "ok";
  }

  /** To start is to be ready. Only a lobby asks that the others are. */
  start(player: string): LobbyCode {
    const { lobby, invited, match } = this.ticket;
    const code = this.check(player, lobby === true || invited !== undefined || match !== undefined);
    if (code !== "ok") return code;
    if (lobby && this.course.phase !== "gathering") return "paused";
    if (lobby && this.roster.present.some((member) => member.loading && member !== this.host))
      return "notReady";
    this.course.stopWaiting("gathering");
    return this.ready(player, true);
  }

  async remove(player: string, seat: number): Promise<LobbyCode> {
    const code = this.check(player, true);
    if (code !== "ok") return code;
    const target = this.room.live.battle.seats[seat]?.player ?? player;
    if (target === player) return "absent";
    // It fails only while the battle is between nodes.
    return this.room.remove(target).then(
      () => "ok",
      () => "paused",
    );
  }

  /** Whether a player of a lobby is joining it again for another team or class, which it can give them. */
  reseats(request: PlaceRequest): boolean {
    const { battle } = this.room.live;
    const seat = battle.seatOf(request.identity.id);
    const { lobby } = this.ticket;
    if (!lobby || !seat || request.spectate || this.course.begun || this.course.phase !== "gathering")
      return false;
    checkChoices(battle.encounter!, request);
    const { team = seat.team } = request;
    if (team === seat.team) return request.class !== undefined && request.class !== ownTemplate(seat.unit).id;
    const taken = this.roster.players.filter(({ place }) => battle.seats[place!.seat]!.team === team);
    return taken.length < battle.seats.filter((other) => other.team === team).length;
  }

  /** Call it after each patch. */
  publish(): void {
    if (this.course.begun || this.course.over) return;
    const { present } = this.roster;
    this.telling ||= this.ticket.lobby === true || present.some((member) => member.loading);
    if (!this.telling) return;
    const message: LobbyMessage = {
      host: this.host?.place!.seat ?? null,
      ready: present.filter((member) => !member.loading).map((member) => member.place!.seat),
    };
    const text = JSON.stringify(message);
    for (const client of this.room.clients) {
      if (this.told.get(client) !== text) client.send("lobby", message);
      this.told.set(client, text);
    }
  }

  private check(player: string, hostOnly: boolean): LobbyCode {
    if (!this.roster.get(player)?.seated) return "noSeat";
    if (this.course.begun || this.course.over) return "begun";
    return hostOnly && this.host?.identity.id !== player ? "notHost" : "ok";
  }
}
