// Large rosters, beside the node's other work.
import { setImmediate as turn } from "node:timers/promises";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { itemSection } from "../../src/engine/gear/config.ts";
import { verdictOn } from "../moving/support.ts";
import { writePack } from "../ops/support.ts";
import { startTestServer, type TestServer } from "../support/server.ts";
import { PACK } from "./support.ts";

const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));
const items = times(20, (slot) => ({ slot, effects: [{ type: "stat", stat: "maxHp", add: 1 }] }));

let node: TestServer;
beforeAll(async () => {
  node = await startTestServer({
    pack: writePack(`${PACK}  host: { endless: true, seats: [${times(50, () => "*seat")}] }`),
  });
});
afterAll(() => node.stop());

test("the thread is let go of while whole items are linked, and the match replays", async () => {
  const compile = vi.spyOn(itemSection, "compile");
  const players = times(50, (index) => ({ id: `p${index}`, items }));
  const making = node.server.createMatch({ encounter: "host", players });
  const linkedPerTurn: number[] = [];
  while (!(await Promise.race([making, turn()]))) {
    linkedPerTurn.push(compile.mock.calls.length);
    compile.mockClear();
  }
  compile.mockRestore();
  expect(Math.max(...linkedPerTurn)).toBeGreaterThan(0);
  expect(Math.max(...linkedPerTurn)).toBeLessThan(players.length * items.length);

  const { result } = await node.server.endMatch((await making).id);
  expect(result!.players).toHaveLength(50);
  expect(await verdictOn({ dataDir: node.data }, result!.battle)).toBe("match");
});

test("a player who is too large to link in one go is refused", async () => {
  const giant = { id: "giant", items: items.map((item) => ({ ...item, name: "x".repeat(1000) })) };
  const { id } = await node.server.createMatch({ encounter: "raid" });
  await expect(node.server.addPlayer(id, giant)).rejects.toThrow("at most 16384 bytes");
  await expect(node.server.createMatch({ encounter: "raid", players: [giant] })).rejects.toMatchObject({
    status: 422,
    problems: [{ path: "players.0" }],
  });
});
