import type { Clip, GraphConfig } from "./config.ts";

/** Ticks by which the attacker is free before the enemy; negative if the enemy is free first. */
export interface Advantage {
  /** For contact on the first active tick of the move's last hit. */
  readonly first: number;
  readonly last: number;
}

/** A run of clips joined by `next` that strikes. Ticks are null where a formula or a loop decides them. */
export interface MoveFrames {
  /** Its first clip's id. */
  readonly move: string;
  readonly clips: readonly string[];
  readonly startup: number | null;
  /** From the first tick that can hit to the last. */
  readonly active: number | null;
  readonly recovery: number | null;
  readonly onHit: Advantage | null;
  readonly onBlock: Advantage | null;
}

/** The frame data of each move. A hit with no stun of its own is judged against a unit on the same graph. */
export function frameData(graph: GraphConfig): MoveFrames[] {
  const { clips } = graph;
  const followers = new Set(clips.filter(({ index, next }) => next !== index).map(({ next }) => next));
  const interrupted = new Set(clips.flatMap(({ interrupts }) => interrupts.map(({ to }) => to)));
  return clips
    .filter(({ index }) => interrupted.has(index) || !followers.has(index) || index === graph.start)
    .map((first) => runFrom(first, graph))
    .filter((run) => run.some(({ hit }) => hit !== null))
    .map((run) => framesOf(run, graph));
}

/** A move: a clip and those that follow it by `next`. */
export function runFrom(first: Clip, { clips, start }: GraphConfig): Clip[] {
  const run = new Set([first]);
  for (const { next } of run)
    if (next >= 0 && next !== start && clips[next]!.length > 0) run.add(clips[next]!);
  return [...run];
}

function framesOf(run: Clip[], graph: GraphConfig): MoveFrames {
  const firstHit = run.findIndex(({ hit }) => hit !== null);
  const lastHit = run.findLastIndex(({ hit }) => hit !== null);
  const hit = run[lastHit]!.hit!;
  const window = ticksOf([run[lastHit]!]);
  const recovery = ticksOf(run.slice(lastHit + 1));
  const advantage = (stun: number | null): Advantage | null => {
    if (stun === null || window === null || recovery === null) return null;
    const last = stun + hit.hitstop.target - hit.hitstop.self - recovery;
    return { first: last - (window - 1), last };
  };
  return {
    move: run[0]!.id,
    clips: run.map(({ id }) => id),
    startup: ticksOf(run.slice(0, firstHit)),
    active: ticksOf(run.slice(firstHit, lastHit + 1)),
    recovery,
    onHit: advantage(hit.hitstun ?? mirrorStun(graph, "wasHit")),
    onBlock: advantage(hit.blockstun ?? mirrorStun(graph, "wasBlocked")),
  };
}

function ticksOf(clips: Clip[]): number | null {
  if (clips.some(({ length, lengthOf }) => length === 0 || lengthOf !== null)) return null;
  return clips.reduce((sum, { length }) => sum + length, 0);
}

/** The tick of contact is the reaction's first, so the stun is one shorter than its clips. */
function mirrorStun(graph: GraphConfig, word: string): number | null {
  const reaction = graph.clips.flatMap(({ reactions }) => reactions).find(({ when }) => when.trim() === word);
  const ticks = reaction ? ticksOf(runFrom(graph.clips[reaction.to]!, graph)) : null;
  return ticks === null ? null : ticks - 1;
}
