// Who is paid for a win.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import type { BattleClient } from "../../../client-sdk/src/index.ts";
import { spawn } from "../../src/engine/index.ts";
import { bossOf, eventually, lootOf, serve, skip } from "./players.ts";
import { roomOf } from "./support.ts";

const pack = fileURLToPath(new URL("part-pack.yaml", import.meta.url));
const seatOf = (battle: BattleClient) => roomOf(battle.roomId).live.battle.unit(battle.me!.id)!.seat!;

async function open(encounter: string) {
  const server = await serve({ pack });
  const fray = await server.guest();
  const battle = await fray.create({ encounter });
  const history = async () => (await fray.profile.history()).data!.battles[0]!;
  const enter = async () => (await server.guest()).joinById(battle.roomId);
  return { server, fray, battle, history, enter };
}

test.each(["curse", "pet", "stray"])("one cast of %s that wins by itself is paid", async (skill) => {
  const { battle, history } = await open("solo");
  expect(await battle.cast(skill, bossOf(battle))).toBe("ok");
  skip(battle, 10);
  expect(await lootOf(battle)).toEqual(["charm"]);
  expect(await history()).toMatchObject({ won: true, damage: skill === "stray" ? 0 : 1000 });
});

test("a duel that is won with a poison is paid, though the winner has dropped", async () => {
  const { battle, enter, history } = await open("duel");
  const loser = await enter();
  await battle.cast("curse", loser.me!.id);
  battle.drop();
  await eventually(() => expect(seatOf(battle).present).toBe(false));
  skip(loser, 10);
  expect(await lootOf(loser)).toEqual([]);
  expect(await history()).toMatchObject({ won: true, loot: [{ item: "charm" }] });
});

test.each([
  [true, ["charm"]],
  [false, []],
])("a win that took no damage, by one who moved (%s), gives %j", async (moves, loot) => {
  const { server, battle, history } = await open("solo");
  if (moves) battle.move(0, 1);
  await eventually(() => expect(seatOf(battle).unit.body.y > 0).toBe(moves));
  await (await (await server.staff("gm")).spectate(battle.roomId)).console("kill boss");
  expect(await lootOf(battle)).toEqual(loot);
  expect([battle.outcome!.won, (await history()).won]).toEqual([true, true]);
});

type Turn = (me: BattleClient, fighter: BattleClient, round: number) => unknown;

test.each<[string, boolean, Turn]>([
  ["buffs a fighter", true, (me, fighter) => me.cast("cheer", fighter.me!.id)],
  ["shoves the boss", true, (me) => me.cast("shove", bossOf(me))],
  [
    "taunts once, and takes the blows",
    true,
    (me, _fighter, round) => round === 0 && me.cast("taunt", bossOf(me)),
  ],
  [
    "guards",
    true,
    async (me) => {
      me.hold("guard");
      await eventually(() => expect(seatOf(me).unit.action.clip!.guard).not.toBeNull());
    },
  ],
  ["stands in the blasts", false, (me, _fighter, round) => round === 0 && me.cast("poke", bossOf(me))],
  ["casts at their own feet", false, (me) => me.cast("blast", { x: me.me!.x, y: me.me!.y })],
  ["buffs themselves", false, (me) => me.cast("cheer", me.me)],
])("in a raid that another wins, one who %s is paid: %s", async (_how, paid, turn) => {
  const { battle: me, enter } = await open("raid");
  const [fighter, idler] = [await enter(), await enter()];
  for (let round = 0; round < 10; round++) {
    await fighter.cast("poke", bossOf(fighter));
    expect([undefined, false, "ok"]).toContain(await turn(me, fighter, round));
    skip(me, 3);
  }
  await fighter.cast("slay", bossOf(fighter));
  expect([await lootOf(me), await lootOf(idler)]).toEqual([paid ? ["charm"] : [], []]);
});

test("two who buff each other far from any fight are not paid", async () => {
  const { battle: ann, enter } = await open("raid");
  const [bob, fighter] = [await enter(), await enter()];
  for (const { unit } of [seatOf(ann), seatOf(bob)]) unit.battle.space.place(unit, 200, 0);
  for (let round = 0; round < 10; round++) {
    expect(await Promise.all([ann.cast("cheer", bob.me!.id), bob.cast("cheer", ann.me!.id)])).toEqual([
      "ok",
      "ok",
    ]);
    skip(ann, 3);
  }
  await fighter.cast("slay", bossOf(fighter));
  expect([await lootOf(ann), await lootOf(bob)]).toEqual([[], []]);
});

test("those who hold an objective or use a thing are paid, and one who only began there is not", async () => {
  const { battle: holder, enter } = await open("siege");
  const [sleeper, user] = [await enter(), await enter()];
  holder.hold("guard");
  await eventually(() => expect(seatOf(holder).part.inHand).toBe(true));
  const { live } = roomOf(holder.roomId);
  const message = { target: live.battle.named("lever")!.id };
  for (let round = 0; round < 5; round++) {
    expect(live.apply({ type: "player", player: seatOf(user).player!, name: "interact", message }).code).toBe(
      "ok",
    );
    skip(holder, 3);
  }
  spawn(live.battle, { template: live.battle.pack.units.get("wolf"), team: 1 });
  skip(holder, 10);
  expect(await Promise.all([holder, sleeper, user].map(lootOf))).toEqual([["charm"], [], ["charm"]]);
});
