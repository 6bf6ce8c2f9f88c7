import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { signInAsGuest } from "../../../client-sdk/src/index.ts";
import { loadPack } from "../../../server/src/content/index.ts";
import { siblingModule } from "../../../server/src/paths.ts";
import { inLanes } from "../../../shared/lanes.ts";
import {
  inputToList,
  positionOf,
  refusalReason,
  UNIT_FLAGS,
  type BattleState,
} from "../../../shared/wire/index.ts";
import type { PlainState } from "../baselines/plain-room.ts";
import type { TunedState } from "../baselines/tuned-room.ts";
import { connected, CountingClient, Party, PARTY_SIZE, type Dialect } from "./party.ts";
import { ServerProcess } from "./server-process.ts";
import type { UsableSkill } from "../../src/fighter.ts";

export interface TickCounts {
  ticks: number;
  lateTicks: number;
}

/** A server under test. */
export interface Contender {
  readonly server: ServerProcess;
  /** Opens a room and fills it. */
  open(encounter?: string): Promise<Party>;
  tickCounts(): Promise<TickCounts>;
  stop(): Promise<void>;
}

const { pack } = await loadPack();
const ATTACK = 1 << pack.settings.buttons.indexOf("attack");

export function usable(id: string): UsableSkill {
  const { aim, targets, range } = pack.skills.get(id)!;
  return { id, aim, targets, range: range?.constant ?? null };
}

const BENCHMARK = "benchmark";

/** For all the seats of an encounter but the first. */
const others = <T>(encounter: string, join: () => Promise<T>): Promise<T[]> =>
  Promise.all(
    pack.encounters
      .get(encounter)!
      .seats.slice(1)
      .map(() => join()),
  );

const FRAY: Dialect = {
  units: (state: BattleState) => {
    const sessions = new Map(state.seats.map(({ unit, session }) => [unit, session]));
    return Array.from(state.units.values(), (unit) => {
      const { id, team, hp, maxHp, flags } = unit;
      const session = sessions.get(id) ?? "";
      return {
        id,
        team,
        hp,
        maxHp,
        session,
        alive: (flags & UNIT_FLAGS.alive) !== 0,
        ...positionOf(unit, state),
      };
    });
  },
  skills(state: BattleState, session) {
    const id = state.seats.find((seat) => seat.session === session)!.unit;
    const bar = [...state.units.values()].find((unit) => unit.id === id)!.skills;
    return [...bar.values()]
      .filter(({ readyAt }) => readyAt <= state.tick)
      .map(({ skill }) => usable(pack.skills.list[skill]!.id));
  },
  pings: true,
  // The messages that the SDK sends, with a reply to each cast.
  send(connection, { x, y, press, cast }, fresh, { tick }: BattleState) {
    if (!fresh) return;
    connection.send(
      "input",
      inputToList({
        seq: tick,
        tick: tick + 2,
        view: Math.max(0, tick - 2),
        x,
        y,
        presses: press ? ATTACK : 0,
        held: 0,
      }),
    );
    if (cast) connection.request("cast", { ...cast, view: tick }).catch(() => {});
  },
};

const PLAIN: Dialect = {
  units: (state: PlainState) =>
    Array.from(state.units.entries(), ([id, { team, x, y, hp, maxHp, player }]) => {
      return { id: Number(id), team, x, y, hp, maxHp, alive: hp > 0, session: player };
    }),
  skills(state: PlainState, session) {
    const { cooldowns } = [...state.units.values()].find(({ player }) => player === session)!;
    return [...cooldowns.entries()].filter(([, left]) => left === 0).map(([id]) => usable(id));
  },
  send(connection, { x, y, press, cast }, fresh) {
    connection.send("input", { x, y, presses: fresh && press ? ATTACK : 0 });
    if (fresh && cast) connection.send("cast", cast);
  },
};

const TUNED: Dialect = {
  units: (state: TunedState) =>
    Array.from(state.units.entries(), ([id, { team, x, y, hp, maxHp, player }]) => {
      return { id: Number(id), team, x: x / 100, y: y / 100, hp, maxHp, alive: hp > 0, session: player };
    }),
  skills(state: TunedState, session) {
    const { readyAt } = [...state.units.values()].find(({ player }) => player === session)!;
    return [...readyAt.entries()].filter(([, tick]) => tick <= state.tick).map(([id]) => usable(id));
  },
  send: (connection, decision, fresh, state) =>
    void (fresh && PLAIN.send(connection, decision, fresh, state)),
};

const FLOOR: Dialect = {
  units: () => [],
  skills: () => [],
  send: (connection, { x, y }, fresh) => void (fresh && connection.send("input", { x, y })),
};

/** A node refuses new battles for a few seconds after other work on the machine has made its ticks late. */
async function patiently<T>(create: () => Promise<T>, tries = 60): Promise<T> {
  try {
    return await create();
  } catch (error) {
    if (tries <= 1 || refusalReason((error as Error).message) !== "overloaded") throw error;
    return sleep(1000).then(() => patiently(create, tries - 1));
  }
}

/** `fray serve` with its defaults, but for `flags`. */
export async function startFray(
  flags: string[] = [],
): Promise<
  Contender & { token: string; data: string; openEmpty(): Promise<void>; openSiege(): Promise<Party[]> }
> {
  const data = await mkdtemp(join(tmpdir(), "fray-bench-"));
  const cli = siblingModule(import.meta.url, "../../../server/src/cli/main");
  const server = await ServerProcess.start(cli, ["serve", "--port", "0", "--data", data, "--json", ...flags]);
  const sign = [
    ...process.execArgv,
    fileURLToPath(cli),
    "token",
    "--role",
    "admin",
    "--data",
    data,
    "--json",
  ];
  const { token } = JSON.parse((await promisify(execFile)(process.execPath, sign)).stdout) as {
    token: string;
  };
  const clientOf = (bearer: string): CountingClient => {
    const client = new CountingClient(server.url);
    client.auth.token = bearer;
    return client;
  };
  const guest = async (): Promise<CountingClient> =>
    clientOf((await signInAsGuest(server.url, { token })).token);

  return {
    server,
    token,
    data,
    async open(encounter = BENCHMARK) {
      // Only staff may start the benchmark, so an admin opens the room and goes once the bots are in.
      const options = { encounter, private: true, spectate: true };
      const host = await patiently(() => clientOf(token).create("battle", options));
      const enter = async (): ReturnType<typeof connected> =>
        connected((await guest()).joinById(host.roomId));
      const connections = [await enter(), ...(await others(encounter, enter))];
      await host.leave();
      return new Party(connections, FRAY);
    },
    /** Each bot is a party of its own, since each sees another part of the battle. */
    async openSiege() {
      const host = await clientOf(token).create("battle", {
        encounter: "siege",
        private: true,
        spectate: true,
      });
      const enter = async (): Promise<Party> =>
        new Party([await connected((await guest()).joinById(host.roomId))], FRAY);
      const parties = await inLanes(PARTY_SIZE, pack.encounters.get("siege")!.seats, enter);
      await host.leave();
      return parties;
    },
    async openEmpty() {
      const client = await guest();
      await (await connected(patiently(() => client.create("battle", {})))).leave();
    },
    async tickCounts() {
      const response = await fetch(`${server.url}/admin/nodes`, {
        headers: { authorization: `Bearer ${token}` },
      });
      return ((await response.json()) as { nodes: TickCounts[] }).nodes[0]!;
    },
    async stop() {
      await server.stop();
      await rm(data, { recursive: true, force: true });
    },
  };
}

export async function startBaseline(room: "plain" | "tuned" | "floor"): Promise<Contender> {
  const server = await ServerProcess.start(siblingModule(import.meta.url, "../baselines/server"));
  const client = new CountingClient(server.url);
  return {
    server,
    async open(encounter = BENCHMARK) {
      const first = await connected(client.create(room, { encounter }));
      return new Party(
        [first, ...(await others(encounter, () => connected(client.joinById(first.roomId))))],
        { plain: PLAIN, tuned: TUNED, floor: FLOOR }[room],
      );
    },
    tickCounts: async () => (await fetch(`${server.url}/ticks`)).json() as Promise<TickCounts>,
    stop: async () => void (await server.stop()),
  };
}

/** Runs `use` with `count` full rooms, which are left afterwards. */
export async function withRooms<T>(
  contender: Contender,
  count: number,
  use: (parties: Party[]) => Promise<T>,
  encounter?: string,
): Promise<T> {
  const parties: Party[] = [];
  try {
    while (parties.length < count) parties.push(await contender.open(encounter));
    return await use(parties);
  } finally {
    await Promise.all(parties.map((party) => party.leave()));
  }
}
