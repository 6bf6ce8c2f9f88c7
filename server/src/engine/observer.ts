import type { BuffChange } from "../../../shared/codes.ts";
import type { Area } from "./areas/index.ts";
import type { Buff } from "./buffs/buff.ts";
import type { Hit } from "./damage/hit.ts";
import type { Outcome } from "./encounters/outcome.ts";
import type { Announcement } from "./players.ts";
import type { SkillConfig } from "./skills/config.ts";
import type { Unit } from "./units/unit.ts";

/** What changed on a unit, as bits. */
export const Change = {
  hp: 1 << 0,
  mana: 1 << 1,
  shield: 1 << 2,
  stats: 1 << 3,
  body: 1 << 4,
  clip: 1 << 5,
  pose: 1 << 6,
  /** Team, template, name or seat. */
  identity: 1 << 7,
  cooldowns: 1 << 8,
  control: 1 << 9,
  hidden: 1 << 10,
  resources: 1 << 11,
  /** What its player is offered, or when it respawns. */
  seat: 1 << 12,
} as const;

/** Something that went wrong without stopping the battle. */
export interface BattleProblem {
  readonly kind: "formula" | "cascade" | "limit" | "budget" | "undeclared";
  /** Its path in the pack, such as `buffs.poison.effects.0.every`. */
  readonly place: string;
  readonly message: string;
}

/** Hears what a battle does, as it happens. It must not change the battle. */
export interface Observer {
  spawned?(unit: Unit): void;
  despawned?(unit: Unit): void;
  /** `what` holds bits of `Change`. */
  unitChanged?(unit: Unit, what: number): void;
  buffChanged?(buff: Buff, change: BuffChange): void;
  pulsed?(buff: Buff): void;
  /** Damage or healing, also when it was dodged or met immunity. */
  hit?(hit: Hit): void;
  died?(unit: Unit, killer: Unit | null): void;
  cast?(unit: Unit, skill: SkillConfig, target: Unit | null): void;
  areaChanged?(area: Area, change: "added" | "changed" | "removed"): void;
  announced?(announcement: Announcement): void;
  /** A var of the encounter or of a team has changed. */
  varsChanged?(): void;
  /** A named wall has opened or shut. */
  wallsChanged?(): void;
  problem?(problem: BattleProblem): void;
  ended?(outcome: Outcome): void;
}
