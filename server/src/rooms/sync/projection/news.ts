// Announcements as the wire has them.
import { toJson, type WireAnnouncement } from "../../../../../shared/wire/index.ts";
import { canSee, isInAudience, type Announcement, type Unit } from "../../../engine/index.ts";

/** No screen shows more in one tick, and the rest would only swell the patch. */
const MOST_PER_PATCH = 64;

/** A viewer of `null` is the public. */
export function hears(viewer: Unit | null, { unit, team, visibleTo = "everyone" }: Announcement): boolean {
  if (team !== undefined && viewer?.team !== team) return false;
  return unit ? isInAudience(viewer, visibleTo, unit) && canSee(viewer, unit) : visibleTo === "everyone";
}

/** What one viewer has been told since the last patch. */
export class News {
  private readonly told: WireAnnouncement[] = [];

  add({ word, numbers, text, data, unit }: Announcement): void {
    if (this.told.length >= MOST_PER_PATCH) return;
    // Copied, since a plug-in may go on to change its data within the tick.
    const told = { word, numbers: numbers?.length ? numbers : undefined, text, data, unit: unit?.id };
    this.told.push(structuredClone(told));
  }

  /** Catches up with what another viewer has been told, unless this one has a list of its own already. */
  follow(other: News): void {
    if (this.told.length === 0) this.told.push(...other.told);
  }

  get empty(): boolean {
    return this.told.length === 0;
  }

  take(): string {
    return this.empty ? "" : toJson(this.told.splice(0));
  }
}
