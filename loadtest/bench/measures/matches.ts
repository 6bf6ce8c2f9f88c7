import { connect } from "../../../client-sdk/src/index.ts";
import { connectBackend, type Backend, type PlayerRequest } from "../../../server/src/backend/index.ts";
import { alternate, figure, median, timed, type Figure } from "../figure.ts";
import { startFray } from "../live/contenders.ts";
import type { ServerProcess } from "../live/server-process.ts";

const WARM_UP = 20;
const SAMPLES = 100;
const ENCOUNTER = "dragon-lair";

const PARTY = ["ada", "bob", "cat", "dan"].map((id): PlayerRequest => ({
  id,
  stats: { maxHp: 4321 },
  items: [
    { item: "kings-fang", quality: 1.2 },
    { slot: "rolled", stats: { attack: 9 }, effects: [{ type: "stat", stat: "critChance", add: "5%" }] },
  ],
}));

/** The siege's 200 players with no item, with one whole item each, and with the twelve that fill the largest body. */
async function rosters(backend: Backend, server: ServerProcess): Promise<Figure[]> {
  const make = (items: number) => async (): Promise<{ time: number; stall: number }> => {
    const players = Array.from({ length: 200 }, (_, player) => ({
      id: `p${player}`,
      items: Array.from({ length: items }, (_item, at) => ({
        slot: `s${at}`,
        stats: { attack: player + at },
        effects: [{ type: "stat", stat: "critChance", add: "1%" }],
      })),
    }));
    const times: number[] = [];
    await server.ask("longestStall");
    const { id } = await timed(times, () => backend.createMatch({ encounter: "siege", players }));
    const stall = await server.ask("longestStall");
    await backend.endMatch(id);
    return { time: times[0]!, stall };
  };
  const sizes = [0, 1, 12];
  return (await alternate(3, sizes.map(make))).flatMap((runs, at) =>
    (["time", "stall"] as const).map((of) =>
      figure({
        name: `A siege with ${200 * sizes[at]!} whole items: ${of === "time" ? "making it" : "the longest stall"}`,
        unit: "ms",
        value: median(runs.map((run) => run[of])),
      }),
    ),
  );
}

/** A backend's match beside a player's `create`, in turns on one server. */
export async function matches(): Promise<Figure[]> {
  const fray = await startFray(["--no-shed-load"]);
  const { url } = fray.server;
  const backend = connectBackend(url, { token: fray.token });
  const player = await connect(url, { token: fray.token, storage: null });
  const times: Record<"match" | "ticket" | "create" | "request", number[]> = {
    match: [],
    ticket: [],
    create: [],
    request: [],
  };
  let large: Figure[];
  try {
    for (let round = 0; round < WARM_UP + SAMPLES; round++) {
      const match = await timed(times.match, () =>
        backend.createMatch({ encounter: ENCOUNTER, players: PARTY }),
      );
      const seated = await timed(times.ticket, async () =>
        (await connect(url, { token: match.tickets.ada, storage: null })).joinById(match.roomId),
      );
      await seated.leave();
      await backend.endMatch(match.id);
      await (await timed(times.create, () => player.create({ encounter: ENCOUNTER }))).leave();
      const { roomId } = await timed(times.request, () =>
        player.http<{ roomId: string }>("POST", "/matchmake/create/battle", { encounter: ENCOUNTER }),
      );
      await player.http("DELETE", `/admin/rooms/${roomId}`);
    }
    large = await rosters(backend, fray.server);
  } finally {
    await fray.stop();
  }
  const usual = (all: number[]): number => median(all.slice(WARM_UP));
  const create = { name: "for a player's create", value: usual(times.create) };
  const request = { name: "for create's HTTP request alone", value: usual(times.request) };
  const making = { name: "Making a match", unit: "ms", value: usual(times.match) };
  const joined = usual(times.match.map((ms, at) => ms + times.ticket[at]!));
  return [
    figure({ ...making, baseline: create, target: { atMost: 2 } }),
    figure({ name: "The same, and joining it by ticket", unit: "ms", value: joined, baseline: create }),
    figure({ ...making, baseline: request }),
    ...large,
  ];
}
