import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BattleClient, Seat, SeatTotals } from "../../../src/index.ts";
import { tintOf } from "../draw/actor.ts";
import { nameOf, sideColor } from "../draw/scene.ts";
import { teamName } from "../ui/mode.tsx";
import { number } from "../ui/words.ts";

const ASK_MS = 1000;
const ROWS = 8;

/** By seat. An enemy who is out of sight keeps the figures that were last known. */
type Totals = ReadonlyMap<number, SeatTotals>;

export function useTotals(battle: BattleClient): Totals {
  const [totals, setTotals] = useState<Totals>(new Map());
  useEffect(() => {
    const take = (seats: SeatTotals[]): void =>
      setTotals((known) => new Map([...known, ...seats.map((each) => [each.seat, each] as const)]));
    // While the connection is down the meter stands still.
    const ask = (): void => void battle.totals().then(take, () => undefined);
    const timer = setInterval(ask, ASK_MS);
    const stop = battle.on("ended", ask);
    ask();
    return () => {
      clearInterval(timer);
      stop();
    };
  }, [battle]);
  return totals;
}

function Row({
  battle,
  seat,
  total,
  most,
}: {
  battle: BattleClient;
  seat: Seat;
  total: SeatTotals;
  most: number;
}): JSX.Element {
  const info = seat.unit?.info;
  return (
    <li class={`row ${seat === battle.seat ? "own" : ""}`}>
      <i
        style={{ width: `${(total.damage / most) * 100}%`, background: info ? tintOf(info) : "var(--dim)" }}
      />
      <span class="grow cut">{nameOf({ name: seat.name || (info?.name ?? "Bot"), seat })}</span>
      {total.healing > 0 && <span class="good">+{number(total.healing)}</span>}
      <b>{number(total.damage)}</b>
    </li>
  );
}

/** Each team's seats, the greatest damage first. The viewer's own always has a row. */
export function Meter({
  battle,
  totals,
  viewer,
}: {
  battle: BattleClient;
  totals: Totals;
  viewer: number;
}): JSX.Element {
  const teams = [...new Set([viewer, ...battle.seats.map(({ team }) => team)])];
  const ranked = [...totals.values()].sort((a, b) => b.damage - a.damage);
  const most = ranked[0]?.damage || 1;
  const rowsOf = (team: number): JSX.Element[] =>
    ranked
      .filter(({ seat }) => battle.seats[seat]?.team === team)
      .filter(({ seat }, place) => place < Math.floor(ROWS / teams.length) || seat === battle.seat?.index)
      .map((total) => <Row key={total.seat} {...{ battle, total, most }} seat={battle.seats[total.seat]!} />);
  return (
    <section class="panel meter" aria-label="Damage meter">
      <h2 class="row">
        <span class="grow" />
        <span class="good">Healing</span> Damage
      </h2>
      {teams.map((team) => {
        const rows = rowsOf(team);
        return (
          rows.length > 0 && (
            <div key={team}>
              {teams.length > 1 && <h3 style={{ color: sideColor(team, viewer) }}>{teamName(team)}</h3>}
              <ol>{rows}</ol>
            </div>
          )
        );
      })}
    </section>
  );
}
