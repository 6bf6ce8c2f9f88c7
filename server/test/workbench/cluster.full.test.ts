import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { WORKBENCH_API, WORKBENCH_ROOM } from "../../../shared/workbench.ts";
import { spawnServer } from "../support/server.ts";
import { startPostgres, startRedis } from "../support/services.ts";

test("a draft sent to one node reaches a ground on another", async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const flags = ["--redis-url", redis.url, "--database-url", postgres.url];
  const env = { FRAY_SECRET: randomUUID() };
  const first = await spawnServer(flags, { env });
  onTestFinished(async () => void (await first.stop()));
  const token = await first.token("gm");
  const room = await (await connect(first.url, { token })).colyseus.create(WORKBENCH_ROOM);
  const second = await spawnServer(flags, { env });
  onTestFinished(async () => void (await second.stop()));

  const draft = { files: [{ name: "mine.yaml", text: "buffs: { mine: {} }" }] };
  const elsewhere = await connect(second.url, { token });
  expect(await elsewhere.http("PUT", `${WORKBENCH_API}/grounds/${room.roomId}/draft`, draft)).toMatchObject({
    value: { applied: true },
  });
  expect(JSON.parse(await room.request("line", { line: "buff dummy mine" }))).toMatchObject({
    value: { code: "ok" },
  });
  await room.leave();
});
