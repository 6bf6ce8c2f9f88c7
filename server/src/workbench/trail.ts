import type { BuffChange } from "../../../shared/codes.ts";
import type { BuffSpan, FrameHit, FrameLine } from "../../../shared/workbench.ts";
import { describeExplanation } from "../console/why.ts";
import {
  type Announcement,
  type Battle,
  type BattleProblem,
  type Buff,
  explainHit,
  type Hit,
  type HitExplanation,
  type Observer,
  type Unit,
} from "../engine/index.ts";

const KEPT = { hits: 40, spans: 30, marks: 120, lines: 3 };

interface Noted {
  summary: FrameHit;
  /** Put into words only when it is asked for or saved, which most hits never are. */
  why: HitExplanation | string;
}

/** A trail as plain JSON. Units and buff instances go by their ids, and hits by their place in `noted`. */
export interface SavedTrail {
  lastProblem: string;
  lines: FrameLine[];
  hitCount: number;
  noted: Noted[];
  recent: number[];
  hits: [unit: number, hits: number[]][];
  past: [unit: number, spans: BuffSpan[]][];
  running: BuffSpan[];
  /** The ids behind the spans' indexes, which another pack may number otherwise. */
  buffs: Record<number, string>;
}

function wordsOf(noted: Noted): string {
  return typeof noted.why === "string" ? noted.why : (noted.why = describeExplanation(noted.why));
}

function keep<Item>(list: Item[], item: Item, most: number): void {
  if (list.push(item) > most) list.shift();
}

function listOf<Item>(lists: Map<number, Item[]>, { id }: Unit): Item[] {
  let list = lists.get(id);
  if (!list) lists.set(id, (list = []));
  return list;
}

/** What has lately happened in one battle, bounded for each unit: the inspectors' memory. */
export class Trail implements Observer {
  lastProblem = "";
  lines: FrameLine[] = [];
  private readonly battle: Battle;
  private readonly recent: Noted[] = [];
  private readonly hits = new Map<number, Noted[]>();
  private readonly past = new Map<number, BuffSpan[]>();
  private readonly running = new Map<number, BuffSpan>();
  private hitCount = 0;

  /** `saved` is from the battle that this one was restored from. */
  constructor(battle: Battle, saved?: SavedTrail) {
    this.battle = battle;
    if (saved) this.load(saved);
    else for (const unit of battle.units) for (const buff of unit.buffs) this.buffChanged(buff, "added");
    battle.watch(this);
  }

  save(): SavedTrail {
    const noted = [...new Set([this.recent, ...this.hits.values()].flat())];
    const places = new Map(noted.map((each, place) => [each, place]));
    const placesOf = (list: Noted[]): number[] => list.map((each) => places.get(each)!);
    const running = [...this.running.values()];
    const { list } = this.battle.pack.buffs;
    return {
      lastProblem: this.lastProblem,
      lines: this.lines,
      hitCount: this.hitCount,
      noted: noted.map((each) => ({ summary: each.summary, why: wordsOf(each) })),
      recent: placesOf(this.recent),
      hits: Array.from(this.hits, ([unit, hits]) => [unit, placesOf(hits)]),
      past: [...this.past],
      running,
      buffs: Object.fromEntries(
        [running, ...this.past.values()].flat().map(({ buff }) => [buff, list[buff]?.id ?? ""]),
      ),
    };
  }

  /** Oldest first: everybody's, or those that one unit gave or took. */
  hitsOf(unit?: Unit): FrameHit[] {
    return ((unit ? this.hits.get(unit.id) : this.recent) ?? []).map(({ summary }) => summary);
  }

  /** A hit that is still kept, handler by handler. */
  why(id: number): string | undefined {
    const found = [...this.hits.values()].flat().find(({ summary }) => summary.id === id);
    return found && wordsOf(found);
  }

  spansOf(unit: Unit, since: number): BuffSpan[] {
    const running = unit.buffs.slice(-KEPT.spans).flatMap((buff) => {
      const span = this.running.get(buff.id);
      return span ? [{ ...span, to: Number.isFinite(buff.endsAt) ? buff.endsAt : null }] : [];
    });
    const ended = this.past.get(unit.id)?.filter(({ to }) => to !== null && to >= since) ?? [];
    return [...ended, ...running].sort((a, b) => a.id - b.id);
  }

  hit(hit: Hit): void {
    const { source, target, amount, absorbed, crit, periodic, blocked, outcome } = hit;
    const summary: FrameHit = {
      id: ++this.hitCount,
      tick: this.battle.tick,
      type: hit.kind,
      source: source && { id: source.id, name: source.name },
      target: { id: target.id, name: target.name },
      cause: hit.buff?.config.id ?? hit.origin?.id ?? "",
      school: hit.school?.id ?? null,
      amount,
      absorbed,
      crit,
      periodic,
      blocked,
      outcome,
    };
    const noted = { summary, why: explainHit(hit) };
    keep(this.recent, noted, KEPT.hits);
    for (const unit of new Set([target, source ?? target])) {
      if (!unit.gone) keep(listOf(this.hits, unit), noted, KEPT.hits);
    }
  }

  buffChanged(buff: Buff, change: BuffChange): void {
    const { tick } = this.battle;
    if (change === "added") {
      const { id, config, startedAt: from } = buff;
      this.running.set(id, {
        id,
        buff: config.index,
        source: "",
        from,
        to: null,
        reason: null,
        pulses: [],
        stacks: [],
      });
    }
    const span = this.running.get(buff.id);
    if (!span) return;
    if (change === "removed") {
      this.running.delete(buff.id);
      keep(listOf(this.past, buff.owner), { ...span, to: tick, reason: buff.reason }, KEPT.spans);
      return;
    }
    span.source = buff.source?.name ?? "nobody";
    if (span.stacks.at(-1)?.count !== buff.stacks)
      keep(span.stacks, { tick, count: buff.stacks }, KEPT.marks);
  }

  pulsed(buff: Buff): void {
    const span = this.running.get(buff.id);
    if (span) keep(span.pulses, this.battle.tick, KEPT.marks);
  }

  announced({ word, numbers = [], text = "", unit }: Announcement): void {
    const id = (this.lines.at(-1)?.id ?? 0) + 1;
    const line = { id, tick: this.battle.tick, speaker: unit?.name ?? "", word, numbers, text };
    this.lines = [...this.lines.slice(1 - KEPT.lines), line];
  }

  despawned(unit: Unit): void {
    this.hits.delete(unit.id);
    this.past.delete(unit.id);
  }

  problem({ place, message }: BattleProblem): void {
    this.lastProblem = `${place}: ${message}`;
  }

  private load(saved: SavedTrail): void {
    const { buffs } = this.battle.pack;
    const notedAt = (places: number[]): Noted[] => places.map((place) => saved.noted[place]!);
    const renumbered = (spans: BuffSpan[]): BuffSpan[] =>
      spans.map((span) => ({ ...span, buff: buffs.get(saved.buffs[span.buff]!)?.index ?? -1 }));
    this.lastProblem = saved.lastProblem;
    this.lines = saved.lines;
    this.hitCount = saved.hitCount;
    this.recent.push(...notedAt(saved.recent));
    for (const [unit, places] of saved.hits) this.hits.set(unit, notedAt(places));
    for (const [unit, spans] of saved.past) this.past.set(unit, renumbered(spans));
    for (const span of renumbered(saved.running)) this.running.set(span.id, span);
  }
}
