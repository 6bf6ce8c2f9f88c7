import { connect } from "../../../client-sdk/src/index.ts";
import { connectBackend, type PlayerRequest } from "../../../server/src/backend/index.ts";
import { figure, median, timed, type Figure } from "../figure.ts";
import { startFray } from "../live/contenders.ts";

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
  ];
}
