import type { Json, ResultCode } from "../../shared/codes.ts";
import type { ArenaData } from "../../shared/motion/index.ts";
import {
  CLIENT_MESSAGES,
  type CommandReply,
  type FollowCode,
  type FollowReply,
} from "../../shared/wire/index.ts";
import { check, COMMAND, NUMBER, TEXT, UNIT } from "./arguments.ts";
import { Company } from "./company.ts";
import type { Mode } from "./mode.ts";
import type { Objective, Offer, Seat, Unit } from "./types.ts";

/** What a battle's encounter, plug-ins and server add to the fight. */
export abstract class ModeClient extends Company {
  protected abstract readonly mode: Mode;

  /** As it stands now: without the walls that are open. */
  get arena(): ArenaData | null {
    return this.mode.walls.arena;
  }

  get openWalls(): readonly string[] {
    return this.mode.walls.open;
  }

  /** State of the server's own, or null. */
  get custom(): Json {
    return this.mode.custom;
  }

  /** The encounter's numbers, such as the wave; `encounter.vars` has their names. */
  get vars(): Readonly<Record<string, number>> {
    return this.mode.vars.vars;
  }

  /** The same by team, such as its score. */
  get teamVars(): Readonly<Record<string, Readonly<Record<string, number>>>> {
    return this.mode.vars.teamVars;
  }

  get objectives(): readonly Objective[] {
    return this.mode.objectives;
  }

  get offer(): Offer | null {
    return this.mode.offer;
  }

  /** Takes an option of your offer, counted from 1. */
  async choose(option: number): Promise<ResultCode> {
    check("The option", option, NUMBER);
    return this.offer ? this.command("choose", { offer: this.offer.id, option }) : "absent";
  }

  /** Uses a unit whose `info.interact` is set, such as a lever. */
  async interact(unit: Unit | number): Promise<ResultCode> {
    check("The unit", unit, UNIT);
    return this.command("interact", { target: typeof unit === "number" ? unit : unit.id });
  }

  /** Sends a command that a plug-in has added. One that it lacks, or whose message does not fit, gives `unknown`. */
  async command(name: string, message: Json = {}): Promise<ResultCode> {
    check("The command's name", name, TEXT);
    check("The command's message", message, COMMAND);
    return (await this.request<CommandReply>(CLIENT_MESSAGES.command, { name, message })).code;
  }

  /** For a spectator: moves the view to another seat, or a seat's index. */
  async follow(seat: Seat | number): Promise<FollowCode> {
    const index = typeof seat === "object" ? seat?.index : seat;
    check("The seat or its index", index, NUMBER);
    return (await this.request<FollowReply>(CLIENT_MESSAGES.follow, { seat: index })).code;
  }
}
