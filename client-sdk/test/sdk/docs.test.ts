import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../server/src/paths.ts";
import { startTestServer } from "../../../server/test/support/server.ts";

test("the manual's first example is ten lines, and prints buffs with countdowns", async () => {
  const example = /```js\n(.*?)\n```/s.exec(readFileSync(packagePath("docs", "sdk.md"), "utf8"))![1]!;
  expect(example.split("\n").length).toBeLessThanOrEqual(10);
  const server = await startTestServer();
  const source = example
    .replace("http://127.0.0.1:2567", server.url)
    .replace("fray-battle-server/client", new URL("../../src/index.ts", import.meta.url).href);
  const child = spawn(process.execPath, [...process.execArgv, "--input-type=module", "--eval", source], {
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
