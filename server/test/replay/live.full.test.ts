import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { Bot } from "../../../loadtest/src/index.ts";
import { folderWith } from "../support/packs.ts";
import { FRAY, spawnServer } from "../support/server.ts";

// For a longer run set BATTLES, BATTLE_SECONDS, and OTHER_NODE to the program of a second Node version.
const BATTLES = Number(process.env.BATTLES ?? 2);
const SECONDS = Number(process.env.BATTLE_SECONDS ?? 8);
const NODES = [process.execPath, process.env.OTHER_NODE].filter((node) => node !== undefined);
const AT_ONCE = 10;
const BOTS = 4;
const timeout = 120_000 + BATTLES * (SECONDS + 20) * 1000;

test("live raids, with drops and reconnects, replay to the same hash", { timeout }, async ({ annotate }) => {
  const data = folderWith();
  const server = await spawnServer([], { data });
  onTestFinished(async () => void (await server.stop()));
  const counts = { reconnects: 0, ticks: 0, commands: 0, victories: 0 };

  async function raid() {
    const options = { dropEvery: Math.min(SECONDS * 300, 10_000), dropFor: 300 };
    const bots = await Promise.all(Array.from({ length: BOTS }, () => Bot.connect(server.url, options)));
    const master = await (
      await connect(server.url, { token: await server.token("gm") })
    ).create({ spectate: true });
    for (const bot of bots) bot.play(await bot.client.joinById(master.roomId));
    await vi.waitFor(() => expect(master.outcome ?? master.time > SECONDS).toBeTruthy(), {
      timeout,
      interval: 200,
    });
    if (!master.outcome) await master.console("end");
    await Promise.all([master.leave(), ...bots.map((bot) => bot.leave())]);
    for (const bot of bots) counts.reconnects += bot.takeTally().counts.reconnects;
    return master.id;
  }

  const ids: string[] = [];
  while (ids.length < BATTLES) {
    ids.push(...(await Promise.all(Array.from({ length: Math.min(AT_ONCE, BATTLES - ids.length) }, raid))));
  }
  await server.stop();
  expect(counts.reconnects).toBeGreaterThan(0);

  for (const id of ids) {
    const args = [...FRAY, "replay", id, "--data", data, "--json"];
    const outputs = await Promise.all(NODES.map((node) => promisify(execFile)(node, args)));
    const reports = outputs.map(({ stdout }) => JSON.parse(stdout));
    const [{ result, ticks, commands }] = reports;
    for (const report of reports) expect(report).toMatchObject({ status: "match", hash: result.hash });
    counts.ticks += ticks;
    counts.commands += commands;
    if (result.reason === "victory") counts.victories++;
  }
  await annotate(JSON.stringify({ battles: ids.length, nodes: NODES.length, ...counts }));
});
