// The example's studio in front of three nodes. For the full size:
// CHAOS_MATCHES=200 CHAOS_KILLS=8 npx vitest run server/test/backend/cluster
import { setTimeout as sleep } from "node:timers/promises";
import express from "express";
import { expect, onTestFinished, test, vi } from "vitest";
import { createStudio } from "../../examples/backend/studio.ts";
import { connectBackend, type MatchEnded } from "../../src/backend/index.ts";
import { Random } from "../../src/engine/index.ts";
import { logged, startCluster, ticking, verdictOn } from "../moving/support.ts";
import { call, eventually } from "../ops/support.ts";
import {
  EXAMPLE_PACK,
  expectExampleToPay,
  goldOf,
  joinWith,
  listening,
  resultOf,
  SECRET,
} from "./support.ts";

const size = (name: string, usual: number) => Number(process.env[`CHAOS_${name}`] ?? usual);
const [MATCHES, KILLS] = [size("MATCHES", 20), size("KILLS", 1)];
const MOODS = ["down", "slow", "500 before paying", "500 after paying", "well"] as const;

async function studioAndCluster() {
  // Colyseus warns of every socket to a node that is dead.
  const warned = vi.spyOn(console, "warn").mockReturnValue();
  onTestFinished(() => warned.mockRestore());
  const front = express();
  const door = await listening(front);
  const cluster = await startCluster(3, [
    EXAMPLE_PACK,
    "--webhook-url",
    `${door.url}/fray`,
    "--webhook-secret",
    SECRET,
  ]);
  onTestFinished(() => cluster.stop());
  await cluster.fill();
  const token = await cluster.nodes[0]!.token("service");
  const fray = connectBackend(cluster.url, { token, retryFor: 60_000 });
  const studio = createStudio(fray, SECRET);
  return { front, door, cluster, token, fray, studio, studioUrl: (await listening(studio.app)).url };
}

test("the example pays, any node answers for any match, and a match moves off a draining node", async () => {
  const { front, cluster, token, fray, studio, studioUrl } = await studioAndCluster();
  front.use(studio.app);
  await expectExampleToPay(cluster.url, studioUrl);

  const body = {
    id: "once",
    encounter: "troll-bridge",
    players: [{ id: "ada", stats: { maxHp: 1e6, attack: 0 } }, { id: "bob" }],
  };
  const urls = [...cluster.nodes, ...cluster.nodes].map(({ url }) => url);
  const answers = await Promise.all(urls.map((url) => call(url, "POST /matches", { token, body })));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 201]);
  expect(new Set(answers.map(({ json }) => json.roomId)).size).toBe(1);
  const { json } = await call(cluster.url, "GET /admin/rooms", {
    token: await cluster.nodes[0]!.token("admin"),
  });
  expect(json.rooms.filter(({ metadata }: typeof json) => metadata.players.length > 0)).toHaveLength(1);
  expect(await cluster.sql("select count(*)::int from battles")).toEqual([{ count: 2 }]);
  const huge = await call(cluster.url, "POST /matches", {
    token,
    body: { ...body, metadata: "x".repeat(300_000) },
  });
  expect(huge.json).toMatchObject({ code: 413 });

  const ada = await joinWith(cluster.url, answers[0]!.json, "ada");
  for (const { url } of cluster.nodes)
    await connectBackend(url, { token, retryFor: 0 }).signal("once", { name: "revive" });
  expect(await cluster.nodes[cluster.indexOf(ada)]!.stop("SIGTERM")).toBe(0);
  await fray.removePlayer("once", "bob");
  await ticking(ada);
  expect(ada.me!.maxHp).toBe(1e6);
  const { battle } = await resultOf(fray, "once");
  expect(await verdictOn(cluster.address, battle)).toBe("match");
  await studio.catchUp();
  await eventually(async () => expect(await goldOf(studioUrl)).toEqual([200, 100]));
});

test(
  "with a failing receiver and dying nodes, every match is heard of and is paid once",
  { timeout: 1_200_000 },
  async () => {
    const { front, door, cluster, token, fray, studio, studioUrl } = await studioAndCluster();
    const random = new Random(size("SEED", 1), "backend");
    let mood: (typeof MOODS)[number] = "well";
    let calm = false;
    /** By match: the `webhook-id` of each post that reached the studio. */
    const heard = new Map<string, string[]>();
    front.post("/fray", express.raw({ type: "*/*" }), async (request, response) => {
      const now = mood;
      if (now === "500 before paying") return void response.sendStatus(500);
      if (now === "slow") await sleep(random.next() * (MATCHES > 50 ? 20_000 : 2000));
      const headers = Object.fromEntries(
        Object.entries(request.headers).filter(([name]) => /^webhook-|^content-type/.test(name)),
      );
      const { status } = await call(studioUrl, "POST /fray", {
        body: String(request.body),
        headers: headers as {},
      });
      const { id } = (JSON.parse(request.body) as MatchEnded).data;
      if (status === 204) heard.set(id, [...(heard.get(id) ?? []), String(headers["webhook-id"])]);
      response.sendStatus(now === "500 after paying" ? 500 : status);
    });
    const moody = (async () => {
      for (let turn = 0; !calm; turn++) {
        mood = MOODS[turn % MOODS.length]!;
        await (mood === "down" ? door.down() : door.up());
        await sleep(500 + random.next() * 2000);
      }
      mood = "well";
      await door.up();
    })();

    const polled: string[] = [];
    const polling = (async () => {
      let after: string | undefined;
      for (let turn = 0; polled.length < MATCHES; turn++, await sleep(20)) {
        const node = connectBackend(cluster.nodes[turn % 2]!.url, { token, retryFor: 0 });
        const page = await node
          .results({ after, limit: 7 })
          .catch((error) => (error.status === 503 ? null : Promise.reject(error)));
        polled.push(...(page?.results.map(({ id }) => id) ?? []));
        after = page?.next ?? after;
      }
    })();

    const ids = Array.from({ length: MATCHES }, (_, at) => `m-${at}`);
    const made: Promise<{ status: number }>[] = [];
    const headers = { "content-type": "application/json" };
    for (let kill = 1; kill <= KILLS; kill++) {
      const batch = ids.slice(made.length, Math.round((kill * MATCHES) / KILLS));
      const at = Math.floor(random.next() * 3);
      const killing = sleep(1000 + random.next() * 4000).then(() => cluster.nodes[at]!.stop("SIGKILL"));
      for (const id of batch) {
        made.push(
          call(studioUrl, "POST /fights", {
            headers,
            body: { id, party: ["ada", "bob"], startTimeout: random.next() * 2 },
          }),
        );
        await sleep(5000 / batch.length);
      }
      await killing;
      await cluster.start(at);
    }
    expect((await Promise.all(made)).map(({ status }) => status)).toEqual(ids.map(() => 200));
    await polling;
    calm = true;
    await moody;
    await eventually(
      async () =>
        expect(await cluster.sql("select battle from results where due_at is not null")).toEqual([]),
      400_000,
    );

    const { results } = await fray.results({ limit: 500 });
    const resumes = cluster.allNodes.flatMap((node) => logged(node, "battle resumed")).length;
    const [{ posts }] = await cluster.sql("select sum(attempts)::int as posts from results");
    const repeats = [...heard.values()].flat().length - heard.size;
    process.stdout.write(
      `${MATCHES} matches, ${KILLS} kills, ${resumes} resumes, ${posts} posts, ${repeats} heard again\n`,
    );

    expect(resumes).toBeGreaterThan(0);
    expect([[...heard.keys()].sort(), polled.toSorted()]).toEqual([ids.toSorted(), ids.toSorted()]);
    expect(polled).toEqual(results.map(({ id }) => id));
    expect([...heard.values()].filter((seen) => new Set(seen).size > 1)).toEqual([]);
    expect(await goldOf(studioUrl)).toEqual([100 * MATCHES, 100 * MATCHES]);
    await studio.catchUp();
    expect(await goldOf(studioUrl)).toEqual([100 * MATCHES, 100 * MATCHES]);
    for (const { battle } of results) expect(await verdictOn(cluster.address, battle)).toBe("match");
  },
);
