import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../support/server.ts";
import { eventually, expectTicking, packText, play, writePack } from "./support.ts";

/** Each battle holds the thread for this long in every 33 ms tick, so the thread fits no more than 33. */
const COST_MS = 1;

const PLUGIN = `
import { defineStep } from "fray-battle-server/engine";
const run = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${COST_MS});
export default { name: "dawdle", steps: [defineStep({ type: "dawdle", description: "Takes time.", fields: {}, run })] };
`;
const COSTLY = `
plugins: [./dawdle.ts]
buffs:
  slow: { effects: [{ type: periodic, every: 1t, do: [{ type: dawdle }] }] }
`;

test("asked for more battles than it can tick, a node refuses clearly and takes only as many as fit", async () => {
  const pack = writePack(packText().replace("dummy: {", "dummy: { buffs: [slow],") + COSTLY);
  writeFileSync(join(pack, "dawdle.ts"), PLUGIN);
  const { url, guest, stop } = await startTestServer({ pack, shedLoad: true });
  onTestFinished(() => stop().finally(() => rmSync(pack, { recursive: true })));
  const first = await play(url, (await guest()).token);
  await eventually(() => expect(first.room.state.tick).toBeGreaterThan(5 * 30));

  const tries = await Promise.allSettled(
    Array.from({ length: 60 }, async () => play(url, (await guest()).token)),
  );
  const players = [first];
  for (const tried of tries) {
    if (tried.status === "fulfilled") players.push(tried.value);
    else expect(tried.reason).toMatchObject({ code: 503, message: expect.stringContaining("too busy") });
  }
  expect(players.length * COST_MS).toBeLessThan(1000 / 30);
  await expectTicking(...players);
});
