// Events and announcements, as each viewer may know them.
import { encodeEvent, type WireAnnouncement, type WireEvent } from "../../../../../shared/wire/index.ts";
import {
  canSee,
  canSeeBuff,
  isInAudience,
  type Announcement,
  type Hit,
  type Observer,
  type SkillConfig,
  type Unit,
} from "../../../engine/index.ts";
import type { Sight } from "../interest/sight.ts";
import type { BuffEntry } from "./buff-entry.ts";
import type { UnitEntry } from "./unit-entry.ts";
import type { Viewer } from "./viewer.ts";

/** No screen shows more announcements in one patch, and the rest would only swell it. */
const MOST_NEWS = 64;

const NOBODY: readonly Viewer[] = [];

/** Gathers what happens between two patches. An event goes to those who held its unit in the last one. */
export class Tidings implements Observer {
  /** The events that everyone is told. */
  common = "";
  private readonly sight: Sight;
  private readonly viewers: readonly Viewer[];
  private readonly units: Map<Unit, UnitEntry>;
  /** Some viewer's events are not the common ones. */
  private apart = false;
  private readonly news: { told: WireAnnouncement; unit: Unit | null; hearers: Viewer[] }[] = [];

  constructor(sight: Sight, viewers: readonly Viewer[], units: Map<Unit, UnitEntry>) {
    this.sight = sight;
    this.viewers = viewers;
    this.units = units;
  }

  /** What a secret buff does is shown without its name. */
  hit(hit: Hit): void {
    const { target, buff, source } = hit;
    const isOpen = buff === null || (canSeeBuff(null, buff) && !buff.owner.hidden);
    if (isOpen && this.isPublic(target)) return this.tellAll(hitEvent(hit, true, true));
    const texts: (string | undefined)[] = [];
    for (const viewer of this.witnesses(target)) {
      const named =
        !buff ||
        ((isOpen || (canSeeBuff(viewer.unit, buff) && canSee(viewer.unit, buff.owner))) &&
          this.mayName(viewer, buff.owner));
      const sourced = this.mayName(viewer, source);
      this.tell(
        viewer,
        (texts[Number(named) * 2 + Number(sourced)] ??= encodeEvent(hitEvent(hit, named, sourced))),
      );
    }
  }

  died(unit: Unit, killer: Unit | null): void {
    const event = (source: Unit | null): WireEvent => ({
      type: "death",
      source: source?.id ?? 0,
      target: unit.id,
    });
    if (this.isPublic(unit)) return this.tellAll(event(killer));
    for (const viewer of this.witnesses(unit))
      this.tell(viewer, encodeEvent(event(this.mayName(viewer, killer) ? killer : null)));
  }

  cast(unit: Unit, { index }: SkillConfig, target: Unit | null): void {
    const event = (aim: Unit | null): WireEvent => ({
      type: "cast",
      source: unit.id,
      target: aim?.id ?? 0,
      skill: index,
    });
    const covert = target?.hidden === true || this.sight.phased;
    if (!covert && this.isPublic(unit)) return this.tellAll(event(target));
    const texts: (string | undefined)[] = [];
    for (const viewer of this.witnesses(unit)) {
      const seen =
        target !== null && (!covert || canSee(viewer.unit, target)) && this.mayName(viewer, target);
      this.tell(viewer, (texts[Number(seen)] ??= encodeEvent(event(seen ? target : null))));
    }
  }

  buffRemoved({ buff, common, watchers }: BuffEntry): void {
    const event = { type: "buffRemoved", id: buff.id, reason: buff.reason ?? "removed" } as const;
    if (common) return this.tellAll(event);
    const text = watchers.length > 0 ? encodeEvent(event) : "";
    for (const viewer of watchers) this.tell(viewer, text);
  }

  announced(announcement: Announcement): void {
    const { word, numbers, text, data, unit = null } = announcement;
    const hearers = this.viewers.filter((viewer) => hears(viewer.seat?.unit ?? null, announcement));
    if (hearers.length === 0) return;
    // Copied, since a plug-in may go on to change its data within the tick.
    const told = structuredClone({
      word,
      numbers: numbers?.length ? numbers : undefined,
      text,
      data,
      unit: unit?.id,
    });
    this.news.push({ told, unit, hearers });
  }

  /** Call it once it is settled who sees what, so that a unit may be announced as it appears. */
  deliverNews(): void {
    if (this.news.length === 0) return;
    for (const { told, unit, hearers } of this.news.splice(0)) {
      const everywhere = this.sight.whole || !unit?.id;
      for (const viewer of hearers)
        if ((everywhere || viewer.holds(this.units.get(unit))) && viewer.news.length < MOST_NEWS)
          viewer.announce(told);
    }
  }

  /** Call it once the patch is made. */
  clear(): void {
    this.common = "";
    this.apart = false;
  }

  private isPublic(unit: Unit): boolean {
    return this.sight.whole && !this.sight.phased && !unit.hidden;
  }

  private witnesses(unit: Unit): readonly Viewer[] {
    const near = this.sight.whole ? this.viewers : (this.units.get(unit)?.watchers ?? NOBODY);
    return unit.hidden || this.sight.phased ? near.filter((viewer) => canSee(viewer.unit, unit)) : near;
  }

  /** Under fog, not even the id of an unseen unit is told. */
  private mayName(viewer: Viewer, unit: Unit | null): boolean {
    if (unit === null || this.sight.fog === null) return true;
    return viewer.holds(this.units.get(unit)) && canSee(viewer.unit, unit);
  }

  private tellAll(event: WireEvent): void {
    const text = encodeEvent(event);
    this.common += text;
    if (this.apart) for (const viewer of this.viewers) if (viewer.events !== null) viewer.events += text;
  }

  private tell(viewer: Viewer, text: string): void {
    viewer.tell((viewer.events ?? this.common) + text);
    this.apart = true;
  }
}

/** A viewer of `null` is the public. */
function hears(viewer: Unit | null, { unit, team, visibleTo = "everyone" }: Announcement): boolean {
  if (team !== undefined && viewer?.team !== team) return false;
  return unit ? isInAudience(viewer, visibleTo, unit) && canSee(viewer, unit) : visibleTo === "everyone";
}

export function hitEvent(hit: Hit, named: boolean, sourced: boolean): WireEvent {
  return {
    type: hit.kind,
    source: sourced ? (hit.source?.id ?? 0) : 0,
    target: hit.target.id,
    amount: hit.amount,
    absorbed: hit.absorbed,
    crit: hit.crit,
    periodic: hit.periodic,
    blocked: hit.blocked,
    outcome: hit.outcome,
    school: hit.school?.index ?? -1,
    skill: named ? (hit.origin?.skill?.index ?? -1) : -1,
    buff: named ? (hit.buff?.config.index ?? -1) : -1,
  };
}
