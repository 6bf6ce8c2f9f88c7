import type { PackData } from "../pack/pack.ts";
import { findCycles } from "../support/cycles.ts";
import type { Clip, GraphConfig, Interrupt } from "./config.ts";
import type { MergedGraph } from "./inherit.ts";
import { reads } from "./reading.ts";

export interface Finding {
  readonly clip: Clip;
  readonly code: "noLength" | "noExit" | "leftAtOnce";
  /** The clips that it goes round. */
  readonly cycle: string;
  readonly severity: "error" | "warning";
  readonly message: string;
}

/** Clips that cannot be left, and loops in which no clip is ever played. */
export function findTraps(graph: GraphConfig, merged: MergedGraph): Finding[] {
  const { clips } = graph;
  const findings: Finding[] = [];
  const pathOf = (cycle: Clip[]): string => cycle.map(({ id }) => id).join(" -> ");

  for (const cycle of findCycles(clips, (clip) => [clips[clip.next] ?? clip])) {
    const clip = cycle[0]!;
    if (cycle.every(({ id }) => merged.clips.get(id)!.length?.constant === 0)) {
      const message = `a loop of transitions within one tick, as each clip has a length of 0: ${pathOf(cycle)}`;
      findings.push({ clip, code: "noLength", cycle: pathOf(cycle), severity: "error", message });
    }
    const restsThere = cycle.some(({ index }) => index === graph.start || index === graph.death);
    const hasExit = cycle.some(
      (member) => member.needs !== null || exitsOf(member).some(({ to }) => !cycle.includes(clips[to]!)),
    );
    if (restsThere || hasExit) continue;
    const how =
      cycle.length > 2 ? `it only goes round ${pathOf(cycle)}` : "it loops, and no interrupt leads out";
    findings.push({
      clip,
      code: "noExit",
      cycle: pathOf(cycle),
      severity: "warning",
      message: `clip "${clip.id}" cannot be left: ${how}`,
    });
  }

  const exits = immediateExits(graph);
  const always = exits.get("true");
  for (const [when, leadsTo] of exits) {
    for (const cycle of findCycles(
      [...leadsTo.keys()],
      (clip) => leadsTo.get(clip) ?? always?.get(clip) ?? [],
    )) {
      const message = `a loop of transitions: each clip is left within one tick, since "${when}" still holds: ${pathOf(cycle)}`;
      findings.push({
        clip: cycle[0]!,
        code: "leftAtOnce",
        cycle: pathOf(cycle),
        severity: "warning",
        message,
      });
    }
  }
  return findings;
}

/** By condition: where it takes each clip that it would leave at once. */
function immediateExits({ clips }: GraphConfig): Map<string, Map<Clip, Clip[]>> {
  const byCondition = new Map<string, Map<Clip, Clip[]>>();
  const lasting = new Set([...new Set(clips.flatMap(exitsOf))].filter(holdsAgainAtOnce));
  for (const clip of clips) {
    for (const { when, to, holds } of exitsOf(clip).filter((exit) => lasting.has(exit))) {
      const leadsTo = byCondition.get(when) ?? new Map<Clip, Clip[]>();
      byCondition.set(when, leadsTo);
      if (!leadsTo.has(clip)) leadsTo.set(clip, [clips[to]!]);
      if (holds.constant === true) break;
    }
  }
  return byCondition;
}

/** The ids of the clips that a unit can come to play, and of those that other clips are `like`. */
export function usedClips(graph: GraphConfig, merged: MergedGraph, named: ReadonlySet<string>): Set<string> {
  const { clips, start, opening, death } = graph;
  const reached = new Set(
    clips.filter(({ id, index }) => named.has(id) || [start, opening, death].includes(index)),
  );
  for (const clip of reached) {
    for (const index of [clip.next, ...exitsOf(clip).map(({ to }) => to)])
      if (index >= 0) reached.add(clips[index]!);
  }
  const models = [...merged.clips.values()].flatMap(({ like }) => like?.id ?? []);
  return new Set([...[...reached].map(({ id }) => id), ...models]);
}

/** Whatever follows a `clip` key anywhere in a pack: a skill's, a tree node's, or a plug-in's. */
export function clipsNamedIn(data: PackData): Set<string> {
  const named = new Set<string>();
  const containers = new Set<object>([data]);
  for (const container of containers) {
    for (const [key, value] of Object.entries(container)) {
      if (typeof value === "object" && value !== null) containers.add(value);
      else if (key === "clip") named.add(String(value));
    }
  }
  return named;
}

/** The interrupts whose condition can hold, in a window that opens before the clip ends. */
function exitsOf({ interrupts, length, lengthOf, stun }: Clip): Interrupt[] {
  const last = length === 0 || lengthOf || stun ? Infinity : length - 1;
  return interrupts.filter(({ holds, after }) => holds.constant !== false && after <= last);
}

/** A press is spent and a hit is heard once; any other condition is still true on the next tick. */
function holdsAgainAtOnce({ when, reacts, after }: Interrupt): boolean {
  return after <= 1 && !reacts && !reads(when, ["pressed", "connected", "clip", "playing"]);
}
