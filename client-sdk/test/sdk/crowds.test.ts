import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Random } from "../../../server/src/engine/index.ts";
import { startTestServer } from "../../../server/test/support/server.ts";
import { connect } from "../../src/index.ts";
import { collect } from "../support/play.ts";
import { startProxy } from "../support/proxy.ts";
import { useVirtualTime } from "../support/time.ts";

const time = useVirtualTime();
const dice = new Random(1, "network");
let server, proxy, client;

beforeAll(async () => {
  const pack = fileURLToPath(new URL("../support/crowd-pack.yaml", import.meta.url));
  server = await time.until(startTestServer({ pack }));
  proxy = await startProxy(server.url, { latency: 150, jitter: 30 }, () => dice.next());
  client = await time.until(connect(proxy.url, { name: "far" }));
});

afterAll(async () => {
  proxy.stop();
  await time.until(server.stop());
  vi.useRealTimers();
});

/** Plays from behind the proxy, steering by the battle every quarter of a second. */
async function play(encounter, seconds, steer) {
  const battle = await time.until(client.create({ encounter }));
  onTestFinished(() => time.until(battle.leave()));
  await time.pass(1000);
  const corrections = collect(battle, "corrected");
  let [walked, touching] = [0, 0];
  for (let frame = 0; frame < seconds * 64; frame++) {
    const { x, y } = battle.me;
    if (frame % 16 === 0) battle.move(...steer(battle));
    await time.pass(16);
    battle.update();
    walked += Math.hypot(battle.me.x - x, battle.me.y - y);
    if (battle.units.some((unit) => unit !== battle.me && Math.hypot(unit.x - x, unit.y - y) < 1.3))
      touching++;
  }
  expect(corrections.length).toBeGreaterThan(seconds * 15);
  return { battle, worst: Math.max(...corrections), walked, touching: touching / 64 };
}

/** Along the edge of the others, leaning into them. */
function round({ me, units }) {
  const others = units.filter((unit) => unit !== me);
  const [dx, dy] = ["x", "y"].map(
    (axis) => others.reduce((sum, unit) => sum + unit[axis], 0) / others.length - me[axis],
  );
  const angle = Math.atan2(dy, dx) + 1.05;
  return [Math.cos(angle), Math.sin(angle)];
}

test("a player who leans on a door walks through it when it opens, uncorrected", async () => {
  const { battle, worst } = await play("door", 5, () => [1, 0]);
  expect(battle.me.x).toBeGreaterThan(2);
  expect(worst).toBeLessThan(0.2);
});

test.each(["standing", "marching", "hunting"])(
  "walking along a %s crowd gives no correction over 50 cm",
  async (crowd) => {
    const { worst, walked, touching } = await play(crowd, 8, round);
    expect(walked).toBeGreaterThan(4);
    expect(touching).toBeGreaterThan(2);
    expect(worst).toBeLessThanOrEqual(0.5);
  },
);
