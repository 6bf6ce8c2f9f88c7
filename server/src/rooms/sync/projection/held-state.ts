import type { BattleState } from "../../../../../shared/wire/index.ts";
import type { Shelves } from "../interest/interest.ts";
import type { Entry } from "./entry.ts";
import type { Viewer } from "./viewer.ts";

const keyed = <Item>(items: readonly Item[]): Map<string, Item> =>
  new Map(items.map((item, index) => [String(index), item]));

/** An object that reads as `base` but for the given values. */
function overlaid<Base extends object>(base: Base, values: Record<string, unknown>): Base {
  const defined = Object.entries(values);
  return Object.create(base, Object.fromEntries(defined.map(([name, value]) => [name, { value }]))) as Base;
}

/** What a viewer's client should hold, in plain objects that read as its state does. Each value is whole. */
export function heldState(state: BattleState, { units, buffs, areas }: Shelves, viewer: Viewer): BattleState {
  const { acks, ackSeat, presses, secrets, root, named } = viewer;
  const sourced = (entry: Entry): object => {
    const held = entry.sent!.read();
    if (named.has(entry)) held.source = named.get(entry)!;
    return held;
  };
  const none = new Map();
  return overlaid(state, {
    ...root.read(),
    seats: state.seats.map((seat, index) =>
      index === ackSeat?.index ? overlaid(seat, acks.sent!.read()) : seat,
    ),
    units: keyed(
      units.heldBy(viewer).map(({ sent, skills }) => ({
        ...(sent!.ref === presses.sent?.ref ? { ...sent!.read(), ...presses.sent.read() } : sent!.read()),
        skills: keyed(skills.map((skill) => skill.read())),
      })),
    ),
    buffs: keyed(buffs.heldBy(viewer).map(sourced)),
    areas: keyed(areas.heldBy(viewer).map(sourced)),
    secrets: keyed(secrets ? [{ ...secrets.read(), units: none, buffs: none, areas: none }] : []),
  });
}
