import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { startTestServer } from "../support/server.ts";

test("the page's player and whole item make a match on the built-in pack", async () => {
  const page = readFileSync(packagePath("docs", "backend.md"), "utf8");
  const [player, item] = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, text]) => JSON.parse(text!));
  const node = await startTestServer();
  onTestFinished(() => node.stop());
  const players = [player, { id: "p2", items: [item] }];
  const { tickets } = await node.server.createMatch({ encounter: "dragon-lair", players });
  expect(Object.keys(tickets)).toEqual([player.id, "p2"]);
});
