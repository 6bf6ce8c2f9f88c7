// Raids on three nodes that are killed, restarted and frozen. For the full size:
// CHAOS_RAIDS=20 CHAOS_KILLS=10 CHAOS_RESTARTS=3 CHAOS_FREEZE=20 npx vitest run server/test/moving/chaos
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import type { BattleClient, FrayError } from "../../../client-sdk/src/index.ts";
import { Bot } from "../../../loadtest/src/index.ts";
import { Random } from "../../src/engine/index.ts";
import { eventually } from "../ops/support.ts";
import { expectEachRewardOnce, type Announcement } from "../store/crash.ts";
import { logged, startCluster, verdictOn } from "./support.ts";

const size = (name: string, usual: number) => Number(process.env[`CHAOS_${name}`] ?? usual);
const [RAIDS, KILLS, RESTARTS, FREEZE] = [
  size("RAIDS", 3),
  size("KILLS", 2),
  size("RESTARTS", 1),
  size("FREEZE", 10),
];
const BOTS = size("BOTS", 4);
const PATIENTLY = { timeout: 400_000, interval: 100 };

type Fault = "SIGKILL" | "restart" | "freeze";

interface Interruption {
  fault: Fault;
  /** From the last tick that the player saw to the first new one. */
  seconds: number;
  ticksLost: number;
}

function summary(interruptions: Interruption[]) {
  const spread = (values: number[]) => {
    const sorted = values.toSorted((a, b) => a - b);
    return [0.5, 0.95, 1]
      .map((share) => Number(sorted[Math.ceil(share * sorted.length) - 1]!.toFixed(2)))
      .join(" / ");
  };
  return [...new Set(interruptions.map(({ fault }) => fault))].map((fault) => {
    const own = interruptions.filter((one) => one.fault === fault);
    const [pauses, lost] = [
      spread(own.map(({ seconds }) => seconds)),
      spread(own.map(({ ticksLost }) => ticksLost)),
    ];
    return `${fault}: ${own.length} returns; pause ${pauses} s; ticks lost ${lost} (median / 95% / most)`;
  });
}

test("every raid ends by victory or defeat, is paid once, and replays", { timeout: 1_200_000 }, async () => {
  // Colyseus warns of every socket to a node that is dead.
  const warned = vi.spyOn(console, "warn").mockReturnValue();
  onTestFinished(() => warned.mockRestore());
  const cluster = await startCluster(3, []);
  onTestFinished(() => cluster.stop());
  await cluster.fill();
  const random = new Random(size("SEED", 1), "chaos");
  const raids: BattleClient[][] = [];
  const announced: Announcement[] = [];
  const interruptions: Interruption[] = [];
  const failures: string[] = [];
  let fault: Fault = "SIGKILL";
  let calm = false;
  let desyncs = 0;

  function watch(bot: Bot, battle: BattleClient) {
    let tickedAt = performance.now();
    let open: Omit<Interruption, "seconds"> | null = null;
    let tick = battle.tick;
    battle.on("status", (status) => {
      if (status === "reconnecting") open ??= { fault, ticksLost: 0 };
      if (status !== "connected") return;
      open!.ticksLost += Math.max(0, tick - battle.tick);
      tick = battle.tick;
    });
    battle.on("tick", (now) => {
      if (now <= tick) return;
      if (open) interruptions.push({ ...open, seconds: (performance.now() - tickedAt) / 1000 });
      open = null;
      tick = now;
      tickedAt = performance.now();
    });
    battle.on("loot", ({ items, pending }) =>
      announced.push({ battle: battle.id, player: bot.client.player.id, loot: items, pending }),
    );
    battle.on("closed", (error) => error && failures.push(`${battle.id}: ${error.message}`));
    return bot.play(battle);
  }

  /** Null if a fault kept the bot out until the raid was over, or had no living unit left. */
  async function follow(bot: Bot, host: BattleClient) {
    const refusals = new Set<string>();
    const attempt = () =>
      bot.client.joinById(host.roomId).catch((error: FrayError) => {
        if (host.outcome || error.code === "full") return null;
        refusals.add(error.message);
        throw error;
      });
    return eventually(attempt, 60_000).catch(() => {
      const logs = cluster.allNodes.flatMap((node) => node.logs.filter(({ room }) => room === host.roomId));
      throw new Error(
        JSON.stringify({ host: host.status, refusals: [...refusals], failures, logs }, null, 1),
      );
    });
  }

  /** One raid after another, for as long as the faults go on. A join that a fault breaks off is tried again. */
  async function keepRaiding() {
    const bots = await Promise.all(
      Array.from({ length: BOTS }, () => Bot.connect(cluster.url, { checkEvery: 5000 })),
    );
    do {
      const host = await eventually(() => bots[0]!.client.create({ private: true }), 60_000);
      const party = [watch(bots[0]!, host)];
      for (const bot of bots.slice(1)) {
        const battle = await follow(bot, host);
        if (battle) party.push(watch(bot, battle));
      }
      raids.push(party);
      await vi.waitUntil(
        () => party.every(({ loot, status }) => loot?.pending === false || status === "closed"),
        PATIENTLY,
      );
      await Promise.all(party.map((battle) => battle.leave()));
    } while (!calm);
    for (const bot of bots) desyncs += bot.takeTally().counts.desyncs;
  }

  const playing = () => raids.flat().filter(({ status, outcome }) => status !== "closed" && !outcome);
  const allBack = () =>
    vi.waitUntil(() => playing().every(({ status, paused }) => status === "connected" && !paused), PATIENTLY);
  /** The node of a raid, so that no fault is wasted on an empty one. */
  const victim = () => {
    const battles = playing();
    return battles.length > 0 ? cluster.indexOf(battles[Math.floor(random.next() * battles.length)]!) : 0;
  };
  const exits: number[] = [];
  const inflict: Record<Fault, () => Promise<unknown>> = {
    async SIGKILL() {
      const at = victim();
      await cluster.nodes[at]!.stop("SIGKILL");
      await cluster.start(at);
    },
    async restart() {
      for (const [at, node] of [...cluster.nodes].entries()) {
        const began = performance.now();
        expect(await node.stop("SIGTERM")).toBe(0);
        exits.push((performance.now() - began) / 1000);
        await cluster.start(at);
      }
    },
    async freeze() {
      const { child } = cluster.nodes[victim()]!;
      child.kill("SIGSTOP");
      await sleep(FREEZE * 1000);
      child.kill("SIGCONT");
    },
  };

  const raiding = Promise.all(Array.from({ length: RAIDS }, keepRaiding));
  await Promise.race([raiding, vi.waitUntil(() => raids.length >= RAIDS, PATIENTLY)]);
  const plan = [
    ...Array<Fault>(KILLS).fill("SIGKILL"),
    ...Array<Fault>(RESTARTS).fill("restart"),
    "freeze" as const,
  ]
    .map((next) => ({ next, place: random.next() }))
    .sort((a, b) => a.place - b.place);
  for (const { next } of plan) {
    await sleep(500 + random.next() * 4000);
    fault = next;
    await inflict[next]();
    await allBack();
  }
  calm = true;
  await raiding;

  const resumes = cluster.allNodes.flatMap((node) => logged(node, "battle resumed"));
  const report = [
    `${raids.length} raids, ${RAIDS} at a time, resumed ${resumes.length} times`,
    ...summary(interruptions),
    `a draining node exited within ${Math.max(...exits).toFixed(1)} s`,
  ];
  process.stdout.write(`${report.join("\n")}\n`);

  expect([failures, desyncs]).toEqual([[], 0]);
  expect(new Set(resumes.map(({ after }) => after))).toEqual(new Set(["crash", "handover"]));
  for (const party of raids) {
    const [{ id }] = party as [BattleClient];
    const [stored] = await cluster.sql("select reason, winner from battles where id = $1", id);
    expect(stored.reason).toBe("victory");
    for (const { outcome, loot } of party)
      expect([outcome?.winner, loot?.pending]).toEqual([stored.winner, false]);
    expect(await verdictOn(cluster.address, id)).toBe("match");
  }
  const paid = await expectEachRewardOnce(cluster.address, announced);
  process.stdout.write(`${paid.items} items were paid\n`);
  expect(paid.announced).toBe(raids.length);
  expect(interruptions.filter((one) => one.fault === "restart" && one.ticksLost > 0)).toEqual([]);
});
