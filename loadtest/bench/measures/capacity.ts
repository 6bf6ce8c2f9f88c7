import { setTimeout as sleep } from "node:timers/promises";
import { figure, type BenchOptions, type Figure } from "../figure.ts";
import { startBaseline, startFray, type Contender } from "../live/contenders.ts";
import type { Party } from "../live/party.ts";

const FIRST = 20;
const GROWTH = 1.15;
const MOST_ROOMS = 600;
const MOST_LATE = 0.01;
/** A count must hold for long enough to meet the collector's long pauses and the store's writes. */
const PROOF_SECONDS = 40;

/** Adds rooms until more than 1% of ticks are a tick late, then takes some away until a count holds for a while. */
async function capacityOf(contender: Contender, seconds: number): Promise<number> {
  const parties: Party[] = [];
  const holds = async (count: number, forSeconds: number): Promise<boolean> => {
    while (parties.length < count) parties.push(await contender.open());
    await Promise.all(parties.splice(count).map((party) => party.leave()));
    await sleep(2000);
    const before = await contender.tickCounts();
    await sleep(forSeconds * 1000);
    const after = await contender.tickCounts();
    const connected = parties.every(({ connections }) =>
      connections.every(({ connection }) => connection.isOpen),
    );
    return connected && after.lateTicks - before.lateTicks <= MOST_LATE * (after.ticks - before.ticks);
  };
  const held: number[] = [];
  try {
    for (let count = FIRST; count <= MOST_ROOMS; count = Math.ceil(count * GROWTH)) {
      if (!(await holds(count, seconds)) && !(await holds(count, seconds))) break;
      held.push(count);
    }
    for (const count of held.toReversed()) if (await holds(count, PROOF_SECONDS)) return count;
    return 0;
  } finally {
    await Promise.all(parties.map((party) => party.leave()));
    await contender.stop();
  }
}

export async function capacity({ seconds }: BenchOptions): Promise<Figure[]> {
  // By default a node refuses rooms before it is this full.
  const fray = await capacityOf(
    await startFray(["--max-rooms", String(MOST_ROOMS), "--no-shed-load"]),
    seconds / 2,
  );
  const plain = await capacityOf(await startBaseline("plain"), seconds / 2);
  return [
    figure({
      name: "Rooms with 99% of ticks on time",
      unit: "",
      value: fray,
      baseline: { name: "plain room", value: plain },
    }),
  ];
}
