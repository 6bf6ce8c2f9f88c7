// What is asked afresh for each seat, since nobody reports when it changes.
import { toJson, type WireOffer } from "../../../../../shared/wire/index.ts";
import type { Pack, Unit } from "../../../engine/index.ts";
import { offerTo } from "../../../mechanics/index.ts";
import { hasSecretExtras, secretExtras } from "./extras.ts";
import { isJudged, judgeSkills } from "./judged-skills.ts";
import type { Shelf } from "./shelf.ts";
import type { UnitEntry } from "./unit-entry.ts";
import type { Viewer } from "./viewer.ts";

export interface SeatText {
  readonly field: "skills" | "extras" | "offer";
  /** It is asked in every patch. The others are when their unit is stirred, and a few times a second besides. */
  readonly prompt?: true;
  needed(pack: Pack): boolean;
  /** Empty if there is nothing to tell. */
  read(unit: Unit, viewer: Viewer, units: Shelf<Unit, UnitEntry>): string;
}

function offerText(unit: Unit): string {
  const offer = offerTo(unit);
  if (!offer) return "";
  const options = offer.options.map(({ index }) => index);
  return toJson({
    id: offer.id,
    options,
    until: offer.until === Infinity ? 0 : offer.until,
  } satisfies WireOffer);
}

export const SEAT_TEXTS: readonly SeatText[] = [
  {
    field: "skills",
    needed: ({ skills }) => skills.list.some(isJudged),
    read: (unit, { pressUnit }) => (pressUnit?.judged === false ? "" : judgeSkills(unit)),
  },
  {
    field: "extras",
    prompt: true,
    needed: hasSecretExtras,
    read: (unit, viewer, units) => secretExtras(unit, units.heldBy(viewer)),
  },
  { field: "offer", needed: ({ features }) => features.has("offer"), read: offerText },
];
