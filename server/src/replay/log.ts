import type { BuffChange } from "../../../shared/codes.ts";
import type { Battle, Command, CommandResult, Hit, Observer, Unit } from "../engine/index.ts";

export interface LogLine {
  tick: number;
  text: string;
}

function nameOf(unit: Unit | null): string {
  return unit ? `${unit.name}#${unit.id}` : "the world";
}

function describeHit(hit: Hit): string {
  const cause = hit.buff?.config.id ?? hit.origin?.id;
  const source = nameOf(hit.source) + (cause ? `'s ${cause}` : "");
  const target = nameOf(hit.target);
  if (hit.outcome !== "landed") return `${source} misses ${target}: ${hit.outcome}`;
  if (hit.kind === "heal") return `${source} heals ${target} for ${hit.amount}`;
  const notes = [
    hit.crit && "critical",
    hit.blocked && "blocked",
    hit.absorbed > 0 && `${hit.absorbed} absorbed`,
    hit.overkill > 0 && `${hit.overkill} overkill`,
  ].filter(Boolean);
  return `${source} hits ${target} for ${hit.amount} ${hit.school?.id}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

/** Tells a battle in words, a line for each thing that happens. */
export class CombatLog {
  readonly #write: (line: LogLine) => void;
  #battle: Battle | undefined;

  constructor(write: (line: LogLine) => void) {
    this.#write = write;
  }

  watch(battle: Battle): void {
    this.#battle = battle;
    const observer: Observer = {
      spawned: (unit) => this.#say(`${nameOf(unit)} enters as ${unit.template.id}, on team ${unit.team}`),
      despawned: (unit) => this.#say(`${nameOf(unit)} leaves`),
      cast: (unit, skill, target) =>
        this.#say(`${nameOf(unit)} casts ${skill.id}${target ? ` at ${nameOf(target)}` : ""}`),
      hit: (hit) => this.#say(describeHit(hit)),
      died: (unit, killer) =>
        this.#say(`${nameOf(unit)} dies${killer ? `, killed by ${nameOf(killer)}` : ""}`),
      buffChanged: ({ owner, source, config, stacks, reason }, change: BuffChange) => {
        if (change === "added") this.#say(`${nameOf(owner)} gains ${config.id} from ${nameOf(source)}`);
        else if (change !== "removed") this.#say(`${nameOf(owner)}'s ${config.id} is ${change}, x${stacks}`);
        else if (reason !== "battleEnd") this.#say(`${nameOf(owner)} loses ${config.id}: ${reason}`);
      },
      problem: ({ place, message }) => this.#say(`problem in ${place}: ${message}`),
      ended: ({ reason, winner }) =>
        this.#say(`the battle ends: ${reason}${winner === null ? "" : `, team ${winner} wins`}`),
    };
    for (const unit of battle.units) observer.spawned?.(unit);
    battle.watch(observer);
  }

  /** Call before a command is applied, and again with its result. */
  command(command: Command, result?: CommandResult): void {
    if (!result) {
      if (command.type === "takeSeat") this.#say(`player ${command.player} takes a seat as ${command.name}`);
      if (command.type === "leaveSeat")
        this.#say(`player ${command.player} ${command.vacate || command.quit ? "leaves" : "drops"}`);
      if (command.type === "enrol") this.#say(`the backend gives player ${command.entrant.id} a seat`);
      if (command.type === "signal")
        this.#say(
          `the backend signals ${[command.name, command.player ?? [], command.numbers ?? []].flat().join(" ")}`,
        );
      if (command.type === "console") this.#say(`${command.by ?? "a game master"} types: ${command.line}`);
    } else if (result.code !== "ok" && command.type !== "input") {
      const asked = command.type === "cast" ? command.skill : command.type === "player" ? command.name : null;
      const what =
        asked !== null && "player" in command ? `player ${command.player}'s ${asked}` : command.type;
      this.#say(`${what} is refused: ${result.code}`);
    }
  }

  #say(text: string): void {
    this.#write({ tick: this.#battle?.tick ?? 0, text });
  }
}
