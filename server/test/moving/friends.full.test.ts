// Parties, lobbies, ratings and rematches whose players come through different nodes, some of which go.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { collect } from "../../../client-sdk/test/support/play.ts";
import { eventually } from "../ops/support.ts";
import { begun, FRIENDS_PACK, inQueue, lobbyOf, ratingsOf, win } from "../rooms/friends.ts";
import { kept } from "./site.ts";
import { startCluster, ticking, type TestCluster } from "./support.ts";

let cluster: TestCluster;
beforeAll(async () => void (cluster = await startCluster(2, [FRIENDS_PACK])));
beforeEach(() => cluster.fill());
afterAll(() => cluster.stop());

const named = (name: string) => connect(cluster.url, { name, storage: null });

test("a party stays one through the loss of its queue, is rated once through a kill, and meets again", async () => {
  const [ann, bo, cy, di] = [await named("Ann"), await named("Bo"), await named("Cy"), await named("Di")];
  const leader = await inQueue(ann, { encounter: "pairs", partySize: 2 });
  const stranger = await inQueue(cy, { encounter: "pairs" });
  const friend = await inQueue(bo, { party: leader.party!.code });
  // Whichever node has the queue, it is gone after one of these.
  for (const at of [0, 1]) {
    await cluster.nodes[at]!.stop("SIGINT");
    await cluster.fill();
  }
  const last = await inQueue(di, { encounter: "pairs" });
  const battles = await Promise.all([leader, friend, stranger, last].map(({ battle }) => battle));
  const [ours, mate, foe] = battles;
  await begun(...battles);
  expect(battles.map(({ seat }) => seat!.team === ours!.seat!.team)).toEqual([true, true, false, false]);

  await eventually(async () =>
    expect(await cluster.sql("select 1 from tails where battle = $1", ours!.id)).not.toEqual([]),
  );
  const statuses = battles.map((battle) => collect(battle, "status"));
  await cluster.nodes[cluster.indexOf(ours!)]!.stop("SIGKILL");
  await eventually(() => expect(statuses.map((seen) => seen.at(-1))).toEqual(Array(4).fill("connected")));
  await ticking(...battles);
  const heard = foe!.next("chat");
  expect(await ours!.say("still here", "all")).toBe("ok");
  expect(await heard).toMatchObject({ name: "Ann" });
  await win(ours!);
  const ratings = await Promise.all([ann, bo, cy, di].map(async (fray) => (await ratingsOf(fray)).pairs!));
  expect(ratings.map(({ rating, matches }) => [rating > 1500, matches])).toEqual([
    [true, 1],
    [true, 1],
    [false, 1],
    [false, 1],
  ]);

  await cluster.fill();
  const again = await Promise.all(
    [ann.rematch(ours!), bo.rematch(mate!), cy.rematch(foe!)].map((one) => one.then(kept)),
  );
  expect(new Set(again.map(({ roomId }) => roomId)).size).toBe(1);
});

test("a lobby keeps its host, who is ready and who was removed when its node is killed", async () => {
  const pest = await named("Cy");
  const host = kept(await (await named("Ann")).create({ encounter: "pairs", lobby: true, team: 2 }));
  const slow = kept(await (await named("Bo")).joinByCode(host.code!, { loading: true }));
  expect(await host.remove((await pest.joinByCode(host.code!)).seat!)).toBe("ok");
  const statuses = [host, slow].map((battle) => collect(battle, "status"));
  await cluster.nodes[cluster.indexOf(host)]!.stop("SIGKILL");
  await eventually(() => expect(statuses.map((seen) => seen.at(-1))).toEqual(["connected", "connected"]));
  await eventually(async () => expect(await host.start()).toBe("notReady"));
  expect(lobbyOf(slow)).toEqual({ host: "Ann", ready: ["Ann"] });
  await expect(pest.joinByCode(host.code!)).rejects.toMatchObject({ code: "forbidden" });
  await slow.ready();
  expect(await host.start()).toBe("ok");
  await begun(host, slow);
});
