import type { Battle } from "../battle.ts";
import { activateCarrier } from "../buffs/apply.ts";
import { Form } from "../units/form.ts";
import { Unit } from "../units/unit.ts";
import type { EncounterConfig } from "./config.ts";

/** Makes the unit that an encounter's script acts as. It is on team 0, and in none of the battle's lists. */
export function beginScript(battle: Battle, { director, carrier, id }: EncounterConfig): void {
  if (!director) return;
  const script = (battle.script = new Unit(battle, 0, new Form(battle.pack, director), { team: 0 }));
  script.mind.reset();
  script.mind.context.source = script;
  if (!carrier) return;
  const effects = activateCarrier(script, carrier, { kind: "unit", id, skill: null });
  // A snapshot has only what the battle leads to, and a carrier is in no list of buffs.
  script.worn = { slots: new Map(), bonuses: new Map(), carriers: new Map([[carrier, effects]]) };
}

/** Runs one of the encounter's own lists of steps, as a cause of its own. */
export function runScript(battle: Battle, when: "onStart" | "onTimeLimit"): void {
  const steps = battle.encounter?.[when];
  if (!steps) return;
  steps(battle.script!.mind.context);
  battle.settle();
}
