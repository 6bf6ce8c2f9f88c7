import { decodeEvents, positionOf, type BattleState } from "../../../shared/wire/index.ts";
import { figure, type Figure } from "../figure.ts";
import type { Party } from "./party.ts";

/** Watches what Fray's bots are really sent, to show that the load is as heavy as it is meant to be. */
export function watchWorkload(parties: readonly Party[]): () => Figure[] {
  const seen = { patches: 0, buffs: 0, timed: 0, hits: 0, moving: 0, units: 0 };
  const started = performance.now();
  const decisions = (): number =>
    parties.reduce((sum, party) => sum + party.decisions / party.connections.length, 0);
  const decisionsBefore = decisions();

  for (const { connections } of parties) {
    const places = new Map<number, string>();
    connections[0]!.onStateChange((state: BattleState) => {
      seen.patches++;
      seen.buffs += state.buffs.size;
      for (const buff of state.buffs.values()) seen.timed += Number(buff.endsAt !== 0);
      seen.hits += decodeEvents(state.events).filter(
        (event) => event.type === "damage" && event.outcome === "landed",
      ).length;
      for (const unit of state.units.values()) {
        const { x, y } = positionOf(unit, state);
        seen.units++;
        seen.moving += Number(places.get(unit.id) !== `${x} ${y}`);
        places.set(unit.id, `${x} ${y}`);
      }
    });
  }

  return () => {
    const roomSeconds = (parties.length * (performance.now() - started)) / 1000;
    return [
      figure({
        name: "Workload: patches",
        unit: "/s",
        value: seen.patches / roomSeconds,
        target: { atLeast: 29.5 },
      }),
      figure({
        name: "Workload: live buffs",
        unit: "",
        value: seen.buffs / seen.patches,
        target: { atLeast: 100 },
      }),
      figure({ name: "Workload: of those, counting down", unit: "", value: seen.timed / seen.patches }),
      figure({
        name: "Workload: units moving",
        unit: "%",
        value: (100 * seen.moving) / seen.units,
        target: { atLeast: 66.6 },
      }),
      figure({
        name: "Workload: hits landed",
        unit: "/s",
        value: seen.hits / roomSeconds,
        target: { atLeast: 34 },
      }),
      figure({
        name: "Workload: inputs per bot",
        unit: "/s",
        value: (decisions() - decisionsBefore) / roomSeconds,
      }),
    ];
  };
}
