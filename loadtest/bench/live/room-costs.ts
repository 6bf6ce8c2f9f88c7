import { setTimeout as sleep } from "node:timers/promises";
import { alternate, median, type BenchOptions } from "../figure.ts";
import { withRooms, type Contender } from "./contenders.ts";
import type { Party } from "./party.ts";

export interface Cost {
  /** Milliseconds of server CPU per room-second. */
  cpu: number;
  /** Per client-second. */
  bytes: number;
}

export interface Bout {
  encounter: string;
  /** A server runs for days, so each is measured once its compiler has come to rest. */
  warmUpMs: number;
  /** From the last join until the measuring. */
  settleMs: number;
}

async function costOf({ server }: Contender, parties: Party[], seconds: number): Promise<Cost> {
  const connections = parties.flatMap((party) => party.connections);
  const read = async (): Promise<[number, number, number]> => [
    await server.ask("cpuMs"),
    connections.reduce((sum, { bytes }) => sum + bytes, 0),
    performance.now(),
  ];
  const before = await read();
  await sleep(seconds * 1000);
  const [cpu, bytes, ms] = (await read()).map((value, i) => value - before[i]!) as [number, number, number];
  if (connections.some(({ connection }) => !connection.isOpen)) throw new Error("a bot lost its connection");
  return { cpu: cpu / parties.length / (ms / 1000), bytes: bytes / connections.length / (ms / 1000) };
}

/** What full rooms of one encounter cost each contender, as the median of alternating rounds. */
export async function roomCosts(
  contenders: readonly Contender[],
  { encounter, warmUpMs, settleMs }: Bout,
  { rooms, seconds, rounds }: BenchOptions,
): Promise<Cost[]> {
  for (const contender of contenders) await withRooms(contender, rooms, () => sleep(warmUpMs), encounter);
  const runs = contenders.map((contender) => {
    const measure = (parties: Party[]): Promise<Cost> =>
      sleep(settleMs).then(() => costOf(contender, parties, seconds));
    return () => withRooms(contender, rooms, measure, encounter);
  });
  return (await alternate(rounds, runs)).map((costs) => ({
    cpu: median(costs.map(({ cpu }) => cpu)),
    bytes: median(costs.map(({ bytes }) => bytes)),
  }));
}
