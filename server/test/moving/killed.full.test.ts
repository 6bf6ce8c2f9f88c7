// One node on its embedded store, killed and started again.
import { expect, test } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { eventually } from "../ops/support.ts";
import { itemRows, query } from "../store/support.ts";
import { DOOMED, kept, site } from "./site.ts";
import { bossOf, logged, ticking, verdictOn, winWithLoot } from "./support.ts";

test("after SIGKILL the fight goes on from the journal, and after another its result is still told", async () => {
  const { spawn, guest, address } = await site();
  const first = await spawn();
  const battle = kept(await (await guest()).create({ encounter: "raid" }));
  await battle.cast("curse", bossOf(battle));
  const tails = () => query(address, (db) => db.selectFrom("tails").select("position").execute());
  await eventually(async () => expect((await tails()).length).toBeGreaterThan(2));
  await first.stop("SIGKILL");

  const second = await spawn();
  await ticking(battle);
  // Three tails hold at least two seconds of play.
  expect(logged(second, "battle resumed")[0].tick).toBeGreaterThan(45);
  expect(bossOf(battle).buffs).toHaveLength(1);
  await winWithLoot(battle);
  const { loot } = battle;
  await second.stop("SIGKILL");
  await eventually(() => expect(battle.status).toBe("reconnecting"));

  const rewards: unknown[] = [];
  battle.onMessage("reward", (reward) => rewards.push(reward));
  const third = await spawn();
  await eventually(() =>
    expect(rewards.at(-1)).toEqual({
      status: "committed",
      won: true,
      loot: loot!.items,
      rematch: expect.any(String),
    }),
  );
  expect([battle.loot, logged(third, "battle ended")]).toEqual([loot, []]);
  expect(await itemRows(address)).toHaveLength(1);
  expect(await verdictOn(address, battle.id)).toBe("match");
});

test("a battle is not lost to a SIGKILL in the moment after its first join", async () => {
  const { spawn, guest } = await site();
  const first = await spawn();
  const battle = kept(await (await guest()).create({ encounter: "raid" }));
  const { id } = battle;
  await first.stop("SIGKILL");
  const second = await spawn();
  await ticking(battle);
  expect(logged(second, "battle resumed")).toMatchObject([{ battle: id, after: "crash" }]);
});

test("a battle that keeps killing its node is ended, and the one beside it is not", async () => {
  const { spawn, url } = await site(DOOMED);
  let server = await spawn();
  const fray = await connect(url, { storage: null, reconnectFor: 150_000 });
  const [doomed, calm] = [
    kept(await fray.create({ encounter: "raid" })),
    kept(await fray.create({ encounter: "raid" })),
  ];
  const closed = doomed.next("closed");
  await calm.cast("curse", bossOf(calm));
  await doomed.cast("tempt", bossOf(doomed));
  let deaths = 0;
  while ((await Promise.race([server.exited.then(() => "died"), closed])) === "died") {
    expect(++deaths).toBeLessThan(6);
    server = await spawn();
  }
  expect(await closed).toMatchObject({
    code: "ended",
    message: expect.stringContaining("crashed again and again"),
  });
  await ticking(calm);
  await winWithLoot(calm);
});
