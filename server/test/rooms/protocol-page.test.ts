import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { matchMaker } from "@colyseus/core";
import { Metadata } from "@colyseus/schema";
import { expect, onTestFinished, test } from "vitest";
import { CLIENT_MESSAGES, CLOSE_CODES, PROTOCOL_VERSION, REFUSALS } from "../../../shared/wire/index.ts";
import * as schemas from "../../../shared/wire/state.ts";
import { kill } from "../../src/engine/index.ts";
import { BUILT_IN_PACK, packagePath } from "../../src/paths.ts";
import { roomOf, until, useServer } from "./support.ts";

const page = readFileSync(packagePath("docs", "protocol.md"), "utf8");
const fray = useServer({ pack: BUILT_IN_PACK });

test("the page's own client walks into the raid, lands hits, and is told of its win", async () => {
  const [, source] = /```js\n(.*?)```/s.exec(page)!;
  const client = spawn(process.execPath, ["--input-type=module", "-", fray.server.url], {
    cwd: packagePath(),
  });
  onTestFinished(() => void client.kill());
  const exited = once(client, "close");
  let output = "";
  for (const stream of [client.stdout, client.stderr]) stream.on("data", (text) => (output += text));
  client.stdin.end(source);

  await until(() => /hit unit \d+ for [1-9]/.test(output) || client.exitCode !== null);
  expect(output).toMatch(/hit unit/);
  const { live } = roomOf((await matchMaker.query({}))[0]!.roomId);
  const { team } = live.battle.seats[0]!;
  for (const enemy of live.battle.units.filter((unit) => unit.team !== team)) kill(enemy, null);
  live.battle.settle();
  expect(await exited).toEqual([0, null]);
  expect(output).toMatch(/won, \d+ items pending\nwon, \d+ items committed\n$/);
});

test("the page names every field, message, refusal and close code", () => {
  expect(page).toContain(`protocol version **${PROTOCOL_VERSION}**`);
  for (const [name, type] of Object.entries(schemas)) {
    const section = page.split(`### ${name}\n`)[1]!.split("\n##")[0]!;
    for (const field of Object.keys(Metadata.getFields(type)))
      expect(section, name).toContain(`\`${field}\``);
  }
  for (const word of [...Object.keys(CLIENT_MESSAGES), ...Object.keys(REFUSALS)])
    expect(page).toContain(`\`${word}\``);
  for (const code of Object.values(CLOSE_CODES)) expect(page).toContain(`| ${code} `);
});
