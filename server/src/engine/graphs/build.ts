import { DEFAULT_BUFFER, DEFAULT_GRAVITY, REACTION_WORDS } from "../../../../shared/motion/index.ts";
import type { Linker } from "../pack/linker.ts";
import type { Config } from "../pack/section.ts";
import { unknownName } from "../support/names.ts";
import type { Clip, ClipHit, GraphConfig, Interrupt } from "./config.ts";
import type { Fail, MergedClip, MergedGraph } from "./inherit.ts";
import { reads, requires } from "./reading.ts";
import type { ClipName, WrittenHit, WrittenInterrupt } from "./schema.ts";

/** A clip tries them all in every tick. */
const MOST_INTERRUPTS = 64;
const POISE_RECOVERY_SECONDS = 3;

/** Turns names into indexes and fills in defaults. */
export function buildGraph(graph: MergedGraph, link: Linker, fail: Fail): Omit<GraphConfig, keyof Config> {
  const { tickRate } = link.pack.settings;
  const ids = [...graph.clips.keys()];
  const indexOf = (name: ClipName | undefined): number => {
    const index = name ? ids.indexOf(name.id) : -1;
    if (name && index < 0) fail(name.link, unknownName("clip", name.id, ids), name.id);
    return index;
  };
  const interruptOf = ({ to, when, after, before }: WrittenInterrupt, any: boolean): Interrupt => {
    if (before > 0 && before <= after)
      fail(to.link, "its window never opens: `before` must be later than `after`");
    const reacts = reads(when.text, REACTION_WORDS);
    const dormant = requires(when.text, ["pressed", ...REACTION_WORDS]);
    return { to: indexOf(to), when: when.text, after, before, any, holds: when, reacts, dormant };
  };

  const names = [...ids, ...[...graph.clips.values()].flatMap(({ tags = [] }) => tags)];
  const limited = <T>(written: readonly T[] | undefined, place: Linker): readonly T[] => {
    if (!written || written.length <= MOST_INTERRUPTS) return written ?? [];
    fail(place, `at most ${MOST_INTERRUPTS} interrupts, with those inherited; this has ${written.length}`);
    return [];
  };
  const shared = limited(graph.any, link.at("any")).map((written) => {
    for (const name of written.except) {
      if (!names.includes(name.id)) fail(name.link, unknownName("clip or tag", name.id, names), name.id);
    }
    return { interrupt: interruptOf(written, true), except: written.except.map(({ id }) => id) };
  });

  const clips = [...graph.clips].map(([id, clip], index): Clip => {
    const problem = timingProblem(clip);
    if (problem) fail(clip.link, problem);
    const { tags = [], length, move = 1, invulnerable = false } = clip;
    const interrupts = [
      ...shared
        .filter(({ except }) => !except.some((name) => name === id || tags.includes(name)))
        .map(({ interrupt }) => interrupt),
      ...limited(clip.interrupts, clip.link).map((written) => interruptOf(written, false)),
    ];
    return {
      id,
      index,
      tags,
      origin: { kind: "clip", id, skill: null },
      length: length ? Math.max(1, length.constant ?? tickRate) : 0,
      lengthOf: length && length.constant === undefined ? length : null,
      next: length && clip.loop ? index : indexOf(clip.next),
      needs: clip.needs === "none" ? null : (clip.needs ?? (clip.hit ? "attack" : null)),
      interrupts,
      reactions: interrupts.filter(({ reacts }) => reacts),
      busy: clip.busy ?? false,
      move,
      turn: clip.turn ?? move > 0,
      face: clip.face === "none" ? null : (clip.face ?? null),
      dash: clip.dash ?? 0,
      jump: clip.jump ?? null,
      gravity: clip.gravity ?? 1,
      hit: clip.hit ? hitOf(clip.hit, clip.link.place) : null,
      guard: clip.guard ?? null,
      invulnerable: invulnerable === true ? { after: 0, before: 0 } : invulnerable || null,
      stun: clip.stun ?? false,
      poise: clip.superArmor ? Infinity : (clip.poise ?? graph.poise ?? 0),
      onEnter: clip.do ?? null,
      pulse: clip.pulse ?? null,
      finish: clip.finish ?? null,
    };
  });

  for (const clip of clips) {
    link.pack.parts.add(`${link.place}.clips.${clip.id}`, clip);
    if (clip.hit) link.pack.parts.add(`${link.place}.clips.${clip.id}.hit`, clip.hit);
  }
  if (!graph.start) fail(link, 'missing field "start": which clip does a unit begin in?');
  return {
    place: link.place,
    base: graph.extends ?? null,
    start: indexOf(graph.start),
    opening: indexOf(graph.opening),
    death: indexOf(graph.death),
    buffer: graph.buffer ?? DEFAULT_BUFFER,
    gravity: graph.gravity ?? DEFAULT_GRAVITY,
    poiseRecovery: graph.poiseRecovery ?? POISE_RECOVERY_SECONDS * tickRate,
    clips,
    clipsById: new Map(clips.map((clip) => [clip.id, clip])),
  };
}

function timingProblem({ length, next, loop, finish, stun, pulse }: MergedClip): string | null {
  if (loop && next) return "a clip has `next` or `loop: true`, not both";
  if (!loop && !length) return "a clip has `length` and `next`, or `loop: true`";
  if (!loop && !next) return "this clip cannot be left when its length has been played: give it a `next`";
  if (!length && (finish || stun)) return `\`${finish ? "finish" : "stun"}\` needs a clip with a \`length\``;
  return pulse?.every === 0 ? "a pulse's `every` must be at least one tick" : null;
}

function hitOf(hit: WrittenHit, place: string): ClipHit {
  const { hitstop } = hit;
  return {
    place,
    reach: hit.reach.constant ?? 0,
    reachOf: hit.reach,
    arc: hit.arc,
    width: hit.width,
    inner: hit.inner,
    height: hit.height ?? Infinity,
    tags: hit.tags,
    hitstun: hit.hitstun ?? null,
    blockstun: hit.blockstun ?? null,
    hitstop: typeof hitstop === "number" ? { self: hitstop, target: hitstop } : hitstop,
    steps: hit.do,
    onBlock: hit.onBlock ?? hit.do,
  };
}
