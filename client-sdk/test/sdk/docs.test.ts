import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../server/src/paths.ts";
import { SDK_URL, startTestServer } from "../../../server/test/support/server.ts";
import { connect } from "../../src/index.ts";
import { eventually } from "../support/play.ts";

const EXAMPLES = [...readFileSync(packagePath("docs", "sdk.md"), "utf8").matchAll(/```js\n(.*?)\n```/gs)].map(
  ([, source]) => source!,
);

test("the manual's first example is ten lines, and prints buffs with countdowns", async () => {
  const example = EXAMPLES[0]!;
  expect(example.split("\n").length).toBeLessThanOrEqual(10);
  const server = await startTestServer();
  const source = example
    .replace("http://127.0.0.1:2567", server.url)
    .replace("fray-battle-server/client", SDK_URL);
  const child = spawn(process.execPath, ["--input-type=module", "--eval", source], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    await closed;
    await server.stop();
  });
  let countdown: string | undefined;
  for await (const line of createInterface(child.stdout)) {
    if (!/ x\d+ \d+\.\d /.test(line)) continue;
    countdown = line;
    break;
  }
  expect(countdown).toBeDefined();
});

test("the manual's example of acting uses a skill and a unit that the raid has", async () => {
  const server = await startTestServer();
  const battle = await (await connect(server.url, { token: await server.token("gm") })).join();
  onTestFinished(async () => {
    await battle.leave();
    await server.stop();
  });
  const enemy = battle.units.find(({ info }) => info.tags.includes("boss"))!;
  const example = EXAMPLES.find((source) => source.includes("battle.console"))!;
  const [, skill] = /battle\.cast\("(.*?)"/.exec(example)!;
  const [, line] = /battle\.console\(.(.*).\);/.exec(example)!;
  await eventually(() => expect(battle.phase).toBe("running"));
  expect(await battle.cast(skill!, enemy)).not.toBe("unknown");
  expect(await battle.console(line!)).toMatchObject({ code: "ok" });
});
