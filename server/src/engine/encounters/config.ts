import { z } from "zod";
import { noteApplication } from "../buffs/applications.ts";
import { type BuffConfig, carrierOf } from "../buffs/config.ts";
import { constant, ticks } from "../formulas/fields.ts";
import { LIMITS } from "../limits.ts";
import { displayFields, displayOf, list, ref, type Display, type Linked } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { defineSection, type Config } from "../pack/section.ts";
import { warnIfOutside } from "../space/arena.ts";
import { sleepFields } from "../trees/index.ts";
import type { UnitConfig } from "../units/config.ts";
import { atSpots, oneByOne, seatField, spawnField } from "./places.ts";
import { SCRIPT_SCOPE, scriptFields } from "./script-config.ts";
import { viewField } from "./view-config.ts";

const loot = z.strictObject({
  rolls: z.int().min(0).max(100).default(1).describe("Items for each player of the winning team."),
  table: z
    .array(
      z.strictObject({
        item: ref("items").optional().describe("The item; without one, the roll gives nothing."),
        weight: constant().prefault(1).describe("How likely it is, against the others."),
      }),
    )
    .describe("What a roll can give."),
});

const fields = {
  access: z
    .enum(["open", "queue", "staff", "backend"])
    .default("open")
    .describe(
      "Who starts it: any player, the queue, only game masters and admins, or only the studio's backend.",
    ),
  arena: ref("arenas").optional().describe("Where it is fought. Open ground by default."),
  timeLimit: ticks().prefault("1800s").describe("After this nobody wins."),
  endless: z.boolean().default(false).describe("Neither time nor deaths end it."),
  classes: list(ref("units")).optional().describe("What players may choose from; by default the seats' own."),
  seats: z.array(seatField).default([]).describe("Places for players. A tree plays each empty one."),
  spawns: z.array(spawnField).default([]).describe("The other units."),
  arenaSpawns: z
    .boolean()
    .default(true)
    .describe("The `spawns` of its arena, such as a map's, are there too."),
  loot: loot.optional().describe("What winners get."),
  weight: z
    .int()
    .min(1)
    .max(200)
    .optional()
    .describe(
      "How many ordinary battles it counts as on a node. By default one for every 8 seats and every 50 spawns.",
    ),
  view: viewField.describe("What each client is sent. By default all of the battle, on every tick."),
  ...sleepFields,
  ...scriptFields,
};

type EncounterFields = Readonly<Linked<typeof fields>>;
export type EncounterConfig = Config &
  Display &
  EncounterFields & {
    readonly classes: NonNullable<EncounterFields["classes"]>;
    /** Carries its `effects`. */
    readonly carrier: BuffConfig | null;
    /** The template of the unit that its script acts as; null if it has no script. */
    readonly director: UnitConfig | null;
  };

const schema = z.strictObject({ ...displayFields, ...fields });

export const encounterSection = defineSection<EncounterConfig>({
  name: "encounters",
  noun: "encounter",
  description: "Battles that can be started. The last team standing wins, unless a script decides.",
  schema,
  compile(raw, link) {
    const written = link.parse(schema, raw);
    const carrier = carrierOf(raw, link.within(SCRIPT_SCOPE));
    if (!written) return undefined;
    const { arena } = written;
    const own = {
      seats: atSpots(written.seats, arena, link.at("seats")),
      spawns: atSpots(written.spawns, arena, link.at("spawns")),
    };
    const natives = (written.arenaSpawns && arena?.spawns) || [];
    const seats = oneByOne(own.seats, LIMITS.seats, link.at("seats"));
    const spawns = oneByOne([...own.spawns, ...natives], LIMITS.units - seats.length, link.at("spawns"));
    const encounter = { ...written, seats, spawns };
    const { onStart, onTimeLimit, tree } = encounter;
    const scripted = onStart ?? onTimeLimit ?? tree ?? carrier;
    const teams = new Set([...encounter.seats, ...encounter.spawns].flatMap(({ team: side }) => side || []));
    const unknownSpawns = arena !== undefined && arena.spawns === undefined;
    if (teams.size < 2 && !unknownSpawns && !encounter.endless && encounter.victory !== "script" && !onStart)
      link.error("it needs units of two teams, `victory: script` or `endless: true`");
    if (encounter.victory === "script")
      link.afterAll(() => {
        if (!link.pack.features.has("endBattle"))
          link.at("victory").warn("no step is an `endBattle`, so only time ends this");
      });
    for (const buff of encounter.everySeat.buffs) noteApplication(buff, false, link);
    const id = String(link.path[1]);
    const director = scripted
      ? link.pack.parts.add(`${link.place}:director`, { ...link.pack.plainUnit, id, name: id, tree })
      : null;
    link.afterAll(() => checkPlaces({ ...written, ...own }, link));
    const classes = encounter.classes ?? [...new Set(encounter.seats.map((place) => place.class))];
    return { ...encounter, ...displayOf(encounter, link), classes, carrier, director };
  },
});

function checkPlaces({ arena, seats, spawns }: EncounterFields, link: Linker): void {
  if (!arena) return;
  for (const [kind, places] of Object.entries({ seats, spawns })) {
    places.forEach((place, index) => warnIfOutside(arena, place, link.at(kind, index)));
  }
}
