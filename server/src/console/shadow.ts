import { Battle, Random, SnapshotError } from "../engine/index.ts";
import { runLine } from "./execute.ts";
import { lastResults } from "./memory.ts";
import { Session } from "./session.ts";

/** About this many ticks of each `wait` end in a restore. */
const RESTORES_PER_WAIT = 3;

const CURE =
  "Declare an effect's state with `state` and `hooks` in place of `create`, and keep any other state as data in " +
  "`defineState` or `defineSlot`; the upgrade step is in Fray's CHANGELOG.md.";

/** A second run of a script, in which the battle is saved and restored after each line and at random ticks. */
export class Shadow extends Session {
  private readonly random = new Random(0, "shadow");
  private readonly suspects = new Set<string>();

  /** Runs the line that has just been run on `original`, and says what is wrong if the two now differ. */
  follow(line: string, original: Battle): string | undefined {
    let fault = "the battle goes differently once it has been saved and restored";
    try {
      this.run(line);
      this.restore();
      if (this.battle.hash() === original.hash()) return undefined;
    } catch (error) {
      if (!(error instanceof SnapshotError)) throw error;
      fault = `the battle cannot be saved and restored: ${error.message}`;
    }
    const named = [...this.suspects].join(" or ") || "a variable of a plug-in's module";
    return `${fault}. A snapshot cannot see into ${named}.\n${CURE}`;
  }

  override wait(ticks: number): void {
    for (let passed = 0; passed < ticks; passed++) {
      this.battle.step();
      if (this.random.chance(RESTORES_PER_WAIT / ticks)) this.restore();
    }
  }

  private restore(): void {
    const { battle } = this;
    const snapshot = battle.snapshot();
    for (const suspect of snapshot.undeclared) this.suspects.add(suspect);
    this.battle = Battle.restore(battle.pack, JSON.parse(JSON.stringify(snapshot)), { console: runLine });
    lastResults.set(this.battle, lastResults.get(battle) ?? "ok");
  }
}
