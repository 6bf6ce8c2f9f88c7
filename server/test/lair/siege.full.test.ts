// The built-in siege on a real server.
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { eventually } from "../ops/support.ts";
import { kept } from "../moving/site.ts";
import { logged, ticking } from "../moving/support.ts";
import { folderWith } from "../support/packs.ts";
import { spawnServer } from "../support/server.ts";
import { freePort } from "../support/services.ts";

test(
  "guests share one siege and can start no other, and it resumes after a kill",
  { timeout: 240_000 },
  async () => {
    const [data, port] = [folderWith(), await freePort()];
    async function start() {
      const server = await spawnServer(["--port", String(port), "--no-shed-load"], { data });
      onTestFinished(async () => void (await server.stop("SIGKILL")));
      return server;
    }
    const first = await start();
    const guest = (token?: string) => connect(first.url, { storage: null, token, reconnectFor: 150_000 });
    const siege = { encounter: "siege" };
    const ann = kept(await (await guest()).join(siege));
    const bob = kept(await (await guest()).join(siege));
    const fan = kept(await (await guest()).spectate(ann.roomId));
    expect(bob.id).toBe(ann.id);
    await expect((await guest()).create(siege)).rejects.toMatchObject({ code: "forbidden" });
    await expect((await guest(await first.token("admin"))).create(siege)).rejects.toMatchObject({
      code: "busy",
    });
    await (await (await guest()).create({ encounter: "dragon-lair" })).leave();

    while (ann.tick < 150) await ann.next("tick");
    const { id, tick, me } = ann;
    await first.stop("SIGKILL");
    await eventually(() => expect(ann.status).toBe("reconnecting"));
    const second = await start();
    for (const battle of [ann, bob, fan]) while (battle.status !== "connected") await battle.next("status");
    await ticking(ann, bob, fan);
    expect(logged(second, "battle resumed")).toContainEqual(
      expect.objectContaining({
        battle: id,
        after: "crash",
        tick: expect.toSatisfy((at) => at >= tick - 60),
      }),
    );
    expect([ann.me, ann.units.length > 20, ann.units.length < 200]).toEqual([me, true, true]);
    for (const battle of [ann, bob, fan]) expect(await battle.checkSync()).toMatchObject({ same: true });
  },
);
