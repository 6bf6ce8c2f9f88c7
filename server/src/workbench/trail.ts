import type { BuffChange } from "../../../shared/codes.ts";
import type { BuffSpan, FrameHit } from "../../../shared/workbench.ts";
import type { Battle, BattleProblem, Buff, Hit, Observer, Unit } from "../engine/index.ts";

const KEPT = { hits: 40, spans: 30, marks: 120 };

interface Noted {
  summary: FrameHit;
  hit: Hit;
}

function keep<Item>(list: Item[], item: Item, most: number): void {
  if (list.push(item) > most) list.shift();
}

function listOf<Item>(lists: Map<Unit, Item[]>, unit: Unit): Item[] {
  let list = lists.get(unit);
  if (!list) lists.set(unit, (list = []));
  return list;
}

/** What has lately happened in one battle, bounded for each unit: the inspectors' memory. */
export class Trail implements Observer {
  lastProblem = "";
  private readonly battle: Battle;
  private readonly recent: Noted[] = [];
  private readonly hits = new Map<Unit, Noted[]>();
  private readonly past = new Map<Unit, BuffSpan[]>();
  private readonly running = new Map<Buff, BuffSpan>();
  private hitCount = 0;

  constructor(battle: Battle) {
    this.battle = battle;
    for (const unit of battle.units) for (const buff of unit.buffs) this.buffChanged(buff, "added");
    battle.watch(this);
  }

  /** Oldest first: everybody's, or those that one unit gave or took. */
  hitsOf(unit?: Unit): FrameHit[] {
    return ((unit ? this.hits.get(unit) : this.recent) ?? []).map(({ summary }) => summary);
  }

  findHit(id: number): Hit | undefined {
    return [...this.hits.values()].flat().find(({ summary }) => summary.id === id)?.hit;
  }

  spansOf(unit: Unit, since: number): BuffSpan[] {
    const running = unit.buffs.slice(-KEPT.spans).flatMap((buff) => {
      const span = this.running.get(buff);
      return span ? [{ ...span, to: Number.isFinite(buff.endsAt) ? buff.endsAt : null }] : [];
    });
    const ended = this.past.get(unit)?.filter(({ to }) => to !== null && to >= since) ?? [];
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
    const noted = { summary, hit };
    keep(this.recent, noted, KEPT.hits);
    for (const unit of new Set([target, source ?? target])) {
      if (!unit.gone) keep(listOf(this.hits, unit), noted, KEPT.hits);
    }
  }

  buffChanged(buff: Buff, change: BuffChange): void {
    const { tick } = this.battle;
    if (change === "added") {
      const { id, config, startedAt: from } = buff;
      this.running.set(buff, {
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
    const span = this.running.get(buff);
    if (!span) return;
    if (change === "removed") {
      this.running.delete(buff);
      keep(listOf(this.past, buff.owner), { ...span, to: tick, reason: buff.reason }, KEPT.spans);
      return;
    }
    span.source = buff.source?.name ?? "nobody";
    if (span.stacks.at(-1)?.count !== buff.stacks)
      keep(span.stacks, { tick, count: buff.stacks }, KEPT.marks);
  }

  pulsed(buff: Buff): void {
    const span = this.running.get(buff);
    if (span) keep(span.pulses, this.battle.tick, KEPT.marks);
  }

  despawned(unit: Unit): void {
    this.hits.delete(unit);
    this.past.delete(unit);
  }

  problem({ place, message }: BattleProblem): void {
    this.lastProblem = `${place}: ${message}`;
  }
}
