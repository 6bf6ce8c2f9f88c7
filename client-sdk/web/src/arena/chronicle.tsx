import type { JSX } from "preact";
import type { Announcement, BattleClient, CombatEvent, Seat } from "../../../src/index.ts";
import { nameOf } from "../draw/scene.ts";
import { type Line, wordsOf } from "../ui/mode.tsx";

const LINES = 7;
const NEWS = { most: 3, ms: 3500 };

/** What has become of a seat's player, if anything has. */
function comingsAndGoings(before: Pick<Seat, "name" | "present">, { name, present }: Seat): string {
  if (before.name !== "" && name !== before.name) return `${before.name} has left`;
  if (present === before.present) return "";
  return !present ? `${name} is away` : name === before.name ? `${name} is here` : `${name} has joined`;
}

function describe(event: CombatEvent): string {
  const target = event.target ? nameOf(event.target) : "Someone";
  const source = event.source && nameOf(event.source);
  if (event.type === "death") return `${target} dies`;
  if (event.type === "cast") return `${source ?? "Someone"} uses ${event.skill?.name ?? "a skill"}`;
  const cause = (event.periodic ? event.buff : (event.skill ?? event.buff))?.name;
  const who = cause ?? source ?? "Something";
  if (event.outcome !== "landed")
    return `${target} ${event.outcome === "dodged" ? "dodges" : "is immune to"} ${who}`;
  if (event.type === "heal") return `${who} heals ${target} for ${event.amount}`;
  const absorbed = event.absorbed > 0 ? ` (${event.absorbed} absorbed)` : "";
  return `${who} ${event.crit ? "crits" : "hits"} ${target} for ${event.amount}${absorbed}`;
}

/** The recent combat log and news, from the events that this client has seen. */
export class Chronicle {
  lines: { key: number; text: string; tone: string }[] = [];
  private seats: Pick<Seat, "name" | "present">[] = [];
  private heard: (Line & { at: number })[] = [];
  private count = 0;

  /** The announcements that are still up. */
  get news(): Line[] {
    return this.heard.filter(({ at }) => performance.now() - at < NEWS.ms);
  }

  announce(announcement: Announcement): void {
    this.tell(wordsOf(announcement), announcement.unit ? nameOf(announcement.unit) : "");
  }

  /** Tells of the other players who have come or gone since the last call, while the battle runs. */
  watch({ seats, seat: own, phase }: BattleClient): void {
    for (const seat of phase === "running" ? seats : []) {
      const before = this.seats[seat.index];
      const news = before && seat !== own && comingsAndGoings(before, seat);
      if (news) this.tell(news);
    }
    this.seats = seats.map(({ name, present }) => ({ name, present }));
  }

  add(event: CombatEvent, own: number | null): void {
    const { source, target, type } = event;

    // A whole raid's hits scroll by too fast to read, so a player sees their own.
    const involved = own === null || source?.id === own || target?.id === own;
    const notable = type === "death" && (target?.seat || target?.info.tags.includes("boss"));
    if (!notable && (!involved || (event.type === "heal" && event.amount === 0))) return;
    const tone =
      type === "heal" ? "good" : type === "death" || (type === "damage" && target?.id === own) ? "bad" : "";
    this.note(describe(event), tone);
  }

  private tell(text: string, speaker = ""): void {
    this.heard = [
      ...this.heard.slice(1 - NEWS.most),
      { key: this.count++, speaker, text, at: performance.now() },
    ];
    this.note(speaker ? `${speaker}: ${text}` : text, "news");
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
