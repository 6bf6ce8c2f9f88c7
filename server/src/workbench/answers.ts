import type { Draft, DraftResult, WorkbenchRequests } from "../../../shared/workbench.ts";
import { complete, describeStat } from "../console/index.ts";
import { graphDiagram, treeDiagram } from "../diagrams/index.ts";
import { catalogOf } from "../rooms/sync/catalog.ts";
import { type Bench, BenchError } from "./bench.ts";

/** What a bench can be asked: the page's requests, with a replay's file in place of its id, and drafts. */
export interface Calls extends Omit<WorkbenchRequests, "replay"> {
  replay: [{ id: string; file: Uint8Array }, null];
  draft: [Draft, DraftResult];
}

type Answers = {
  [Name in keyof Calls]: (asked: Calls[Name][0]) => Calls[Name][1] | Promise<Calls[Name][1]>;
};

function found<Value>(value: Value | null | undefined, otherwise: string): Value {
  if (value === undefined || value === null) throw new BenchError(otherwise);
  return value;
}

export function answersOf(bench: Bench): Answers {
  return {
    look: ({ unit }) => bench.frame(unit),
    catalog: () => catalogOf(bench.loaded),
    diagram({ kind, id }) {
      const { trees, graphs } = bench.loaded.pack;
      const missing = `This pack has no ${kind} "${id}".`;
      return kind === "tree"
        ? treeDiagram(found(trees.get(id), missing))
        : graphDiagram(found(graphs.get(id), missing));
    },
    line: ({ line }) => bench.run(line),
    complete: ({ line }) => complete(bench.battle, line),
    pace({ paused = bench.paused, speed = bench.speed }) {
      bench.paused = paused;
      bench.speed = speed;
      return null;
    },
    step: () => bench.step().then(() => null),
    back: () => bench.back().then(() => null),
    reset: ({ encounter }) => bench.reset(encounter).then(() => null),
    whyHit: ({ hit }) =>
      found(bench.trail.why(hit), "That hit is too old to explain. Pause to keep hits for longer."),
    whyStat({ unit, stat }) {
      const { battle } = bench;
      return describeStat(
        found(battle.unit(unit), "That unit has left."),
        found(battle.pack.stats.get(stat), `This pack has no stat "${stat}".`),
      );
    },
    scenario: ({ name }) => bench.scenario(name),
    replay: ({ id, file }) => bench.openReplay(id, file).then(() => null),
    record: () => bench.record(),
    seek: ({ tick }) => bench.seek(tick).then(() => null),
    whatIf: ({ on }) => (on ? bench.playWhatIf() : bench.leaveWhatIf()).then(() => null),
    draft: (draft) => bench.tryDraft(draft),
  };
}
