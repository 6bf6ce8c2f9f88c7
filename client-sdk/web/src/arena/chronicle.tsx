import type { JSX } from "preact";
import type { Announcement, CombatEvent } from "../../../src/index.ts";
import { tintOf } from "../draw/actor.ts";
import { type Line, wordsOf } from "../ui/mode.tsx";
import { number } from "../ui/words.ts";

const LINES = 7;
const ROWS = 8;
const NEWS = { most: 3, ms: 3500 };

interface Total {
  name: string;
  team: number;
  color: string;
  damage: number;
  healing: number;
}

function describe(event: CombatEvent): string {
  const target = event.target?.name ?? "Someone";
  if (event.type === "death") return `${target} dies`;
  if (event.type === "cast")
    return `${event.source?.name ?? "Someone"} uses ${event.skill?.name ?? "a skill"}`;
  const cause = (event.periodic ? event.buff : (event.skill ?? event.buff))?.name;
  const who = cause ?? event.source?.name ?? "Something";
  if (event.outcome !== "landed")
    return `${target} ${event.outcome === "dodged" ? "dodges" : "is immune to"} ${who}`;
  if (event.type === "heal") return `${who} heals ${target} for ${event.amount}`;
  const absorbed = event.absorbed > 0 ? ` (${event.absorbed} absorbed)` : "";
  return `${who} ${event.crit ? "crits" : "hits"} ${target} for ${event.amount}${absorbed}`;
}

/** The recent combat log and each unit's totals, from the events that this client has seen. */
export class Chronicle {
  lines: { key: number; text: string; tone: string }[] = [];
  readonly totals = new Map<number, Total>();
  private heard: (Line & { at: number })[] = [];
  private count = 0;

  /** The announcements that are still up. */
  get news(): Line[] {
    return this.heard.filter(({ at }) => performance.now() - at < NEWS.ms);
  }

  announce(announcement: Announcement): void {
    const line = { key: this.count++, speaker: announcement.unit?.name ?? "", text: wordsOf(announcement) };
    this.heard = [...this.heard.slice(1 - NEWS.most), { ...line, at: performance.now() }];
    this.note(line.speaker ? `${line.speaker}: ${line.text}` : line.text, "news");
  }

  add(event: CombatEvent, own: number | null): void {
    const { source, target, type } = event;
    if (source && (event.type === "damage" || event.type === "heal")) {
      const total = this.totals.get(source.id) ?? { damage: 0, healing: 0 };
      total[event.type === "heal" ? "healing" : "damage"] += event.amount;
      this.totals.set(source.id, {
        ...total,
        name: source.name,
        team: source.team,
        color: tintOf(source.info),
      });
    }
    // A whole raid's hits scroll by too fast to read, so a player sees their own.
    const involved = own === null || source?.id === own || target?.id === own;
    const notable = type === "death" && (target?.seat || target?.info.tags.includes("boss"));
    if (!notable && (!involved || (event.type === "heal" && event.amount === 0))) return;
    const tone =
      type === "heal" ? "good" : type === "death" || (type === "damage" && target?.id === own) ? "bad" : "";
    this.note(describe(event), tone);
  }

  private note(text: string, tone: string): void {
    this.lines = [...this.lines.slice(1 - LINES), { key: this.count++, text, tone }];
  }
}

export function Log({ chronicle }: { chronicle: Chronicle }): JSX.Element {
  return (
    <section class="panel log" aria-label="Combat log">
      <h2>Combat log</h2>
      <ol>
        {chronicle.lines.map(({ key, text, tone }) => (
          <li key={key} class={`cut ${tone}`}>
            {text}
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Meter({ chronicle, teams }: { chronicle: Chronicle; teams: readonly number[] }): JSX.Element {
  const rows = [...chronicle.totals]
    .filter(([, total]) => teams.includes(total.team))
    .sort(([, a], [, b]) => b.damage - a.damage)
    .slice(0, ROWS);
  const most = rows[0]?.[1].damage || 1;
  return (
    <section class="panel meter" aria-label="Damage meter">
      <h2 class="row">
        <span class="grow" />
        <span class="good">Healing</span> Damage
      </h2>
      <ol>
        {rows.map(([id, { name, color, damage, healing }]) => (
          <li key={id} class="row">
            <i style={{ width: `${(damage / most) * 100}%`, background: color }} />
            <span class="grow cut">{name}</span>
            {healing > 0 && <span class="good">+{number(healing)}</span>}
            <b>{number(damage)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}
