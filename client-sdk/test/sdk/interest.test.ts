import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../../server/test/rooms/players.ts";
import type { BattleClient } from "../../src/index.ts";
import { collect, eventually } from "../support/play.ts";

const PACK = fileURLToPath(new URL("../../../server/test/rooms/view-pack.yaml", import.meta.url));

async function field(encounter: string) {
  const server = await serve({ pack: PACK });
  const guest = (name: string) => server.guest({ name, reconnectFor: 30_000 });
  const ann = await (await guest("ann")).create({ encounter, team: 1 });
  const bob = await (await guest("bob")).joinById(ann.roomId, { team: 2 });
  const fan = await (await server.staff("gm")).spectate(ann.roomId);
  onTestFinished(async () => void (await Promise.all([ann, bob, fan].map((battle) => battle.leave()))));
  async function gm(...lines: string[]) {
    for (const line of lines) expect(await fan.console(line), line).toMatchObject({ code: "ok" });
  }
  return { ann, bob, fan, gm };
}

const sees = (battle: BattleClient, name: string, seen = true) =>
  eventually(() => expect(battle.units.some((unit) => unit.name === name)).toBe(seen));

test("going out of view is no death, and coming into it no spawn", async () => {
  const { ann, gm } = await field("near");
  const heard: string[] = [];
  for (const name of ["unitAdded", "unitRemoved", "spawned", "despawned"] as const)
    ann.on(name, (unit) => heard.push(`${name} ${unit.name}`));
  const [combat, buffs] = [collect(ann, "combat"), collect(ann, "buffChanged")];
  await gm("buff bob blind for=60s", "place bob -25 0");
  await sees(ann, "bob");
  expect(ann.seats[2]!.unit).toMatchObject({ name: "bob", x: -25 });
  await gm("place bob 30 0");
  await sees(ann, "bob", false);
  await gm("place ann -5 0");
  await gm("spawn imp hero");
  await sees(ann, "imp");
  await gm("despawn imp");
  await sees(ann, "imp", false);
  expect(heard).toEqual([
    "unitAdded bob",
    "unitRemoved bob",
    "unitAdded imp",
    "spawned imp",
    "despawned imp",
    "unitRemoved imp",
  ]);
  expect([ann.seats[2]!.unit, combat, buffs.map(({ reason }) => reason)]).toEqual([
    null,
    [],
    [null, "unseen"],
  ]);
});

test("a spectator's view does not go with a unit that hides", async () => {
  const { ann, fan, gm } = await field("near");
  await gm("place bob 30 0", "buff ann stealth for=60s", "place ann 28 0");
  await sees(ann, "bob");
  const tick = await ann.next("tick");
  await eventually(() => expect(fan.tick).toBeGreaterThan(tick + 15));
  expect(fan.units.map(({ name }) => name)).not.toContain("bob");
  await gm("unbuff ann stealth");
  await sees(fan, "bob");
});

test("a spectator chooses whom to follow, at a rate of patches of their own", async () => {
  const { ann, fan } = await field("both");
  expect(fan.following).toBe(fan.seats[0]);
  await sees(fan, "ann");
  expect(await Promise.all([fan.follow(fan.seats[2]!), fan.follow(0), fan.follow(9), ann.follow(2)])).toEqual(
    ["ok", "tooFast", "absent", "seated"],
  );
  await sees(fan, "bob");
  expect([fan.following?.name, fan.units.some(({ name }) => name === "ann")]).toEqual(["bob", false]);
  for (const [battle, ticks] of [
    [ann, 2],
    [fan, 6],
  ] as const) {
    const patches = collect(battle, "tick");
    await eventually(() => expect(patches.length).toBeGreaterThan(2));
    expect(patches[2]! - patches[1]!).toBe(ticks);
    expect(await battle.checkSync()).toMatchObject({ same: true });
  }
});

test("what changed hands during a drop is right on return", async () => {
  const { ann, bob, gm } = await field("fog");
  await gm("place bob -25 0", "buff ann blind for=60s from=bob", "place bob -28 0");
  await eventually(() => expect(ann.me!.buffs[0]?.source?.name).toBe("bob"));
  ann.drop(300);
  await gm("place bob 30 0");
  await sees(bob, "ann", false);
  await eventually(() => expect(ann.status).toBe("connected"));
  await sees(ann, "bob", false);
  expect([...ann.state.buffs.values()]).toMatchObject([{ source: 0 }]);
  expect(await ann.checkSync()).toMatchObject({ same: true });
});

test("naming a unit in the fog is answered as naming one that does not exist", async () => {
  const { ann, bob, gm } = await field("fog");
  const { id } = bob.me!;
  const ask = async (target: number) => (await ann.next("tick"), ann.cast("bolt", target));
  expect([await ask(id), await ask(999)]).toEqual(["badTarget", "badTarget"]);
  await gm("place bob -25 0");
  await sees(ann, "bob");
  expect(await ask(id)).toBe("ok");
});
