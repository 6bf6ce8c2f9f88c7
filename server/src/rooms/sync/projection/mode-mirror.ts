import { toWire } from "../../../../../shared/motion/index.ts";
import { toJson, type BattleState, type WireObjective } from "../../../../../shared/wire/index.ts";
import { objectivesOf, varsOf, type Battle, type Observer } from "../../../engine/index.ts";
import { writeText } from "./text.ts";

/** Keeps an encounter's vars, objectives and doors in the state. */
export class ModeMirror implements Observer {
  private readonly battle: Battle;
  private readonly state: BattleState;
  private readonly objectives: string[];
  private varsStale: boolean;
  private wallsStale = true;

  static isNeeded({ encounter, space }: Battle): boolean {
    if (space.terrain.ground?.doors.size) return true;
    if (!encounter) return false;
    const { vars, teamVars, objectives } = encounter;
    return vars.size + teamVars.size + Object.keys(objectives).length > 0;
  }

  constructor(battle: Battle, state: BattleState) {
    this.battle = battle;
    this.state = state;
    this.objectives = Object.keys(battle.encounter?.objectives ?? {});
    this.varsStale = battle.encounter !== null;
  }

  varsChanged(): void {
    this.varsStale = true;
  }

  wallsChanged(): void {
    this.wallsStale = true;
  }

  /** Vars wait for a later patch unless `withVars`. Objectives are asked after with them, or if they are `due`. */
  flush(withVars: boolean, due: boolean): void {
    const { battle, state } = this;
    const asks = this.objectives.length > 0 && (due || (this.varsStale && withVars));
    if (this.varsStale && withVars) writeText(state, "vars", toJson(varsOf(battle)));
    if (withVars) this.varsStale = false;
    if (this.wallsStale) writeText(state, "openWalls", listed(battle.space.terrain.open));
    this.wallsStale = false;
    if (asks) writeText(state, "objectives", listed(this.readObjectives()));
  }

  private readObjectives(): WireObjective[] {
    return objectivesOf(this.battle).map(({ id, team, progress, at }) => {
      const index = this.objectives.indexOf(id);
      const hundredths = progress === null ? null : Math.floor(progress * 100 + 1e-6);
      return at ? [index, team, hundredths, toWire(at.x), toWire(at.y)] : [index, team, hundredths];
    });
  }
}

const listed = (list: readonly unknown[]): string => (list.length > 0 ? toJson(list) : "");
