import { FormulaError, type Expression } from "../../../../shared/formula/index.ts";
import type { Context } from "../context.ts";
import { Hit } from "../damage/hit.ts";
import type { GameEvent } from "../events/event.ts";
import type { Linker } from "../pack/linker.ts";
import type { WordKind } from "../pack/words.ts";
import { unknownName } from "../support/names.ts";

export interface EventMember {
  readonly type: string;
  readonly description: string;
  readonly gives?: WordKind;
  read(event: GameEvent, ctx: Context): unknown;
}

const member = (
  type: string,
  description: string,
  read: EventMember["read"],
  gives?: WordKind,
): EventMember => ({
  type,
  description,
  read,
  gives,
});

/** What `event.NAME` reads on every event. An event type may add fields of its own. */
export const EVENT_MEMBERS: ReadonlyMap<string, EventMember> = new Map(
  Object.entries({
    source: member("unit", "Who caused it.", (event) => event.source),
    target: member("unit", "Whom it happened to.", (event) => event.target),
    amount: member(
      "number",
      "The hp really lost or gained; in the pipeline, the amount so far.",
      (event) => event.amount,
    ),
    raw: member("number", "The amount before the pipeline.", (event) => event.raw),
    absorbed: member("number", "What shields and intercepts took.", (event) => event.absorbed),
    overkill: member("number", "Damage past 0 hp, or healing past full.", (event) => event.overkill),
    lethal: member(
      "boolean",
      "The hit killed; in the pipeline, the damage so far would, once it is rounded.",
      (event) =>
        event instanceof Hit &&
        event.kind === "damage" &&
        (event.killed ?? event.rounded(event.amount) >= event.target.hp),
    ),
    taken: member("number", "In an intercept's steps, what it took.", (_event, ctx) => ctx.taken),
    school: member("string", "The id of the damage's school.", (event) => event.school?.id ?? "", "school"),
    crit: member("boolean", "It was a critical hit.", (event) => event.crit),
    blocked: member("boolean", "A block took some or all of it.", (event) => event.blocked),
    periodic: member("boolean", "It came from a pulse.", (event) => event.periodic),
    skill: member(
      "string",
      "The id of the skill, clip or item that began it.",
      ({ origin }) => (origin && origin.kind !== "unit" ? origin.id : ""),
      "skill, clip or item",
    ),
    buff: member(
      "string",
      "The id of the buff that was added or removed, or that gave the hit.",
      (event) => event.buff?.config.id ?? "",
      "buff",
    ),
  }),
);

const UNSET: Record<string, unknown> = { number: 0, boolean: false, string: "" };

export function eventMember(name: string, link: Linker): Expression<Context> {
  const common = EVENT_MEMBERS.get(name);
  if (common) return { type: common.type, run: (ctx) => common.read(ctx.event!, ctx) };

  const own = new Map(
    [...link.pack.registry.events.values()].flatMap(({ fields }) => Object.entries(fields ?? {})),
  );
  const type = own.get(name);
  if (!type)
    throw new FormulaError(unknownName("event field", name, [...EVENT_MEMBERS.keys(), ...own.keys()]));
  const unset = UNSET[type] ?? null;
  return { type, run: (ctx) => ctx.event!.data?.[name] ?? unset };
}
