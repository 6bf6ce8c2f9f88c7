import { Battle, type Pack } from "../engine/index.ts";
import type { Driver, Setting } from "./command.ts";
import { execute, type LineResult, runLine } from "./execute.ts";

/** Scenarios and training start from this seed, so what was tried by hand repeats as a scenario. */
export const SCENARIO_SEED = 1;

export interface SessionOptions {
  seed?: number;
  /** Called with the first battle, and with each that a command starts in its place. */
  onBattle?(battle: Battle): void;
}

/** A battle whose time passes only when a line says `wait`. */
export class Session implements Driver {
  battle!: Battle;
  setting!: Setting;
  private readonly pack: Pack;
  private readonly options: SessionOptions;

  constructor(pack: Pack, options: SessionOptions = {}) {
    this.pack = pack;
    this.options = options;
    this.restart({ seed: options.seed ?? SCENARIO_SEED });
  }

  run(line: string): LineResult {
    return execute(this.battle, line, this);
  }

  wait(ticks: number): void {
    for (let passed = 0; passed < ticks; passed++) this.battle.step();
  }

  restart(setting: Setting): void {
    this.setting = setting;
    this.battle = new Battle(this.pack, { ...setting, explain: true, console: runLine });
    this.options.onBattle?.(this.battle);
  }
}
