import { z } from "zod";
import { type Answer, type Asked, type RequestName, SPEEDS } from "../../../shared/workbench.ts";
import { complete, describeHit, describeStat } from "../console/index.ts";
import { graphDiagram, treeDiagram } from "../diagrams/index.ts";
import { catalogOf } from "../rooms/index.ts";
import { type Bench, BenchError } from "./bench.ts";

export interface Request<Name extends RequestName> {
  shape: z.ZodType<Asked<Name>>;
  answer(asked: Asked<Name>): Answer<Name> | Promise<Answer<Name>>;
}

export type Requests = { [Name in RequestName]: Request<Name> };

const id = z.string().min(1).max(200);
const nothing = z.object({});
const line = z.object({ line: z.string().max(1000).regex(/^.*$/) });

function found<Value>(value: Value | null | undefined, otherwise: string): Value {
  if (value === undefined || value === null) throw new BenchError(otherwise);
  return value;
}

/** What the page may ask of its bench. */
export function requestsOf(bench: Bench, readReplay: (id: string) => Promise<Uint8Array | null>): Requests {
  return {
    look: { shape: z.object({ unit: z.uint32().optional() }), answer: ({ unit }) => bench.frame(unit) },
    catalog: { shape: nothing, answer: () => catalogOf(bench.loaded) },
    diagram: {
      shape: z.object({ kind: z.enum(["tree", "graph"]), id }),
      answer({ kind, id: wanted }) {
        const { trees, graphs } = bench.loaded.pack;
        const missing = `This pack has no ${kind} "${wanted}".`;
        return kind === "tree"
          ? treeDiagram(found(trees.get(wanted), missing))
          : graphDiagram(found(graphs.get(wanted), missing));
      },
    },
    line: { shape: line, answer: (asked) => bench.run(asked.line) },
    complete: { shape: line, answer: (asked) => complete(bench.battle, asked.line) },
    pace: {
      shape: z.object({ paused: z.boolean().optional(), speed: z.literal(SPEEDS).optional() }),
      answer({ paused = bench.paused, speed = bench.speed }) {
        bench.paused = paused;
        bench.speed = speed;
        return null;
      },
    },
    step: { shape: nothing, answer: () => bench.step().then(() => null) },
    reset: {
      shape: z.object({ encounter: id.optional() }),
      answer: ({ encounter }) => bench.reset(encounter).then(() => null),
    },
    whyHit: {
      shape: z.object({ hit: z.uint32() }),
      answer: ({ hit }) =>
        describeHit(
          found(bench.trail.findHit(hit), "That hit is too old to explain. Pause to keep hits for longer."),
        ),
    },
    whyStat: {
      shape: z.object({ unit: z.uint32(), stat: id }),
      answer({ unit, stat }) {
        const { battle } = bench;
        return describeStat(
          found(battle.unit(unit), "That unit has left."),
          found(battle.pack.stats.get(stat), `This pack has no stat "${stat}".`),
        );
      },
    },
    scenario: { shape: z.object({ name: id }), answer: ({ name }) => bench.scenario(name) },
    replay: {
      shape: z.object({ id }),
      async answer(asked) {
        await bench.openReplay(
          asked.id,
          found(await readReplay(asked.id), "No replay has that id. It may be past its retention."),
        );
        return null;
      },
    },
    seek: { shape: z.object({ tick: z.uint32() }), answer: ({ tick }) => bench.seek(tick).then(() => null) },
  };
}
