import { matchMaker, subscribeIPC } from "@colyseus/core";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { Admission, type Obstacle } from "../../src/ops/admission.ts";
import { Cluster } from "../../src/ops/cluster.ts";

test("a draining node waits for a peer that is ramping up, and refuses at once if the peer is overloaded", async () => {
  await matchMaker.setup();
  const admission = new Admission(
    { maxRooms: 9, shedLoad: true },
    { battles: () => 0, storeFull: () => false },
  );
  admission.draining = true;
  const log = pino({ level: "silent" });
  const cluster = new Cluster({ admission, actions: {} as never, connected: () => true, database: 0, log });
  await cluster.join("here");
  onTestFinished(() => cluster.leave());
  const answer = vi.fn<() => Obstacle | null>();
  await subscribeIPC(matchMaker.presence, "fray:nodes:peer", answer);
  const say = (refusal: Obstacle | null) => {
    answer.mockReturnValue(refusal);
    matchMaker.presence.publish("fray:nodes", {
      id: "peer",
      address: "there",
      load: 60,
      refusal,
      database: 0,
    });
  };

  say("rampingUp");
  const choice = cluster.choose();
  await vi.waitUntil(() => answer.mock.calls.length > 0);
  say(null);
  expect(await choice).toBe("peer");

  say("overloaded");
  expect(await cluster.choose()).toBe(cluster.id);
});
