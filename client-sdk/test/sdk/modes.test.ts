// What an encounter's script and a plug-in add, as players get it through the SDK.
import { fileURLToPath } from "node:url";
import { t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../../server/src/paths.ts";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { AreaState, BattleState, Secrets, toJson, UnitState } from "../../../shared/wire/index.ts";
import { type BattleClient, connect, type JoinOptions, type Unit } from "../../src/index.ts";
import { olderClass } from "../support/older-class.ts";
import { collect, eventually } from "../support/play.ts";

let server: TestServer;

function serve(pack: string) {
  beforeAll(async () => void (server = await startTestServer({ pack })));
  afterAll(() => server.stop());
}

async function create(encounter: string) {
  const token = await server.server.signToken({ role: "gm", name: "ann" });
  const battle = await (await connect(server.url, { token })).create({ encounter, team: 1, private: true });
  onTestFinished(() => battle.leave());
  return battle;
}

async function join(host: BattleClient, options: JoinOptions = {}) {
  const battle = await (await connect(server.url)).joinById(host.roomId, options);
  onTestFinished(() => battle.leave());
  return battle;
}

async function watch(host: BattleClient) {
  const battle = await (await connect(server.url)).spectate(host.roomId);
  onTestFinished(() => battle.leave());
  return battle;
}

const gm = async (battle: BattleClient, line: string) =>
  expect(await battle.console(line)).toMatchObject({ code: "ok" });
const bars = (unit: Unit | null) =>
  Object.fromEntries(unit!.resources.map(({ info, value, max }) => [info.id, `${value}/${max}`]));
const thing = (battle: BattleClient, id: string) => battle.units.find(({ info }) => info.id === id)!;

async function catchUp(ahead: BattleClient, ...others: BattleClient[]) {
  const tick = await ahead.next("tick");
  for (const other of others) while (other.tick <= tick) await other.next("tick");
}

describe("a mode", () => {
  serve(fileURLToPath(new URL("../support/mode-pack.yaml", import.meta.url)));

  test("vars, objectives and doors follow a lever, and a secret var is never sent", async () => {
    const ann = await create("yard");
    expect(ann.encounter!.vars).toEqual([{ id: "wave", name: "Wave" }]);
    expect([ann.vars, ann.teamVars]).toEqual([{ wave: 1 }, { 1: { score: 0 }, 2: { score: 0 } }]);
    const top = { id: "top", name: "The hill", at: { x: 1.5, y: -2 }, radius: 5 };
    expect(ann.objectives).toEqual([{ ...top, progress: 0.25, team: 0 }]);
    const doors = (battle: BattleClient) => battle.arena!.walls.flatMap(({ name }) => name ?? []);
    expect(doors(ann)).toContain("gate");
    expect(thing(ann, "lever").info).toMatchObject({ prop: true, interact: { name: "Pull", reach: 3 } });
    expect(await ann.interact(thing(ann, "crate"))).toBe("badTarget");
    expect(await ann.interact(thing(ann, "lever"))).toBe("ok");
    await catchUp(ann);
    for (const battle of [ann, await watch(ann)]) {
      expect([battle.vars, battle.openWalls, doors(battle)]).toEqual([{ wave: 2 }, ["gate"], []]);
      expect(battle.objectives).toMatchObject([
        { progress: 0.5, team: 1 },
        { id: "late", at: null },
      ]);
      expect(await battle.checkSync()).toMatchObject({ same: true });
    }
    expect(bars(ann.me).zeal).toBe("5/52");
  });

  test("prediction walks through an open door, and stops at a crate", async () => {
    const ann = await create("yard");
    await ann.interact(thing(ann, "lever"));
    await catchUp(ann);
    let furthest = -Infinity;
    const frames = setInterval(() => {
      ann.update();
      furthest = Math.max(furthest, ann.me!.x);
    }, 10);
    onTestFinished(() => clearInterval(frames));
    ann.move(1, 0);
    const edge = -5 - ann.me!.radius;
    await eventually(() => expect(ann.me!.x).toBeCloseTo(edge, 1));
    for (let ticks = 0; ticks < 15; ticks++) await ann.next("tick");
    expect(furthest).toBeCloseTo(edge, 1);
  });

  test("each resource goes to its audience alone", async () => {
    const ann = await create("yard");
    const [ally, foe] = [await join(ann, { team: 1 }), await join(ann, { team: 2 })];
    expect(ann.skills[0]!.info.cost).toEqual({ ammo: 2 });
    expect(await ann.cast("shoot")).toBe("ok");
    await catchUp(ann, ally, foe);
    expect(await ann.cast("shoot")).toBe("noResource");
    expect(bars(ann.me)).toEqual({ rage: "12/100", ammo: "0/6", zeal: "5/51" });
    expect(bars(ally.unit(ann.me!.id))).toEqual({ rage: "12/100", zeal: "5/51" });
    expect(bars(foe.unit(ann.me!.id))).toEqual({ rage: "12/100" });
    await gm(ann, `buff @${ann.me!.id} shade`);
    await catchUp(ann, ally, foe);
    expect(bars(ally.unit(ann.me!.id))).toEqual({ rage: "12/100", zeal: "5/51" });
    expect(await ally.checkSync()).toMatchObject({ same: true });
  });

  test("announcements come once, in order, to those who may hear them", async () => {
    const ann = await create("yard");
    const others = [await join(ann, { team: 1 }), await join(ann, { team: 2 }), await watch(ann)];
    const heard = [ann, ...others].map((battle) => collect(battle, "announcement"));
    const shout = async () => {
      await ann.cast("shout");
      await catchUp(ann, ...others);
      return heard.map((list) =>
        list
          .splice(0)
          .map(({ word, text }) => text || word)
          .join(),
      );
    };
    const usual = ["Wave 3,ours,mine,line", "Wave 3,ours,line", "Wave 3,line", "Wave 3,line"];
    expect([await shout(), await shout()]).toEqual([usual, usual]);
    await gm(ann, `buff @${ann.me!.id} shade`);
    expect(await shout()).toEqual([usual[0], usual[1], "Wave 3", "Wave 3"]);
  });

  test("an offer is its own player's, outlasts a drop, and a stale answer settles nothing", async () => {
    const ann = await create("yard");
    const ally = await join(ann, { team: 1 });
    await ann.cast("grow");
    await catchUp(ann, ally);
    const { id, options, remaining } = ann.offer!;
    expect([options.length, remaining > 30, ally.offer]).toEqual([2, true, null]);
    ann.drop();
    await eventually(() => expect(ann.status).toBe("reconnecting"));
    await eventually(() => expect(ann.status).toBe("connected"));
    expect(await ann.command("choose", { offer: id + 1, option: 1 })).toBe("absent");
    expect(await ann.choose(2)).toBe("ok");
    await catchUp(ann);
    expect([ann.offer, ann.me!.buffs.map(({ info }) => info)]).toEqual([null, [options[1]]]);
  });

  test("those in a phase get each other alone, and everyone again when it ends", async () => {
    const ann = await create("yard");
    const all = [ann, await join(ann, { team: 1 }), await join(ann, { team: 2 })];
    const [me, ally, foe] = all.map((battle) => battle.me!.id);
    const seen = async () => {
      await catchUp(ann, ...all);
      return all.map((battle) =>
        battle.units
          .filter(({ info }) => !info.prop)
          .map(({ id }) => id)
          .sort(),
      );
    };
    for (const id of [me, foe]) await gm(ann, `buff @${id} apart`);
    expect(await seen()).toEqual([[me, foe], [ally], [me, foe]]);
    const deaths = [ann, all[1]!].map((battle) => collect(battle, "combat"));
    await gm(ann, `kill @${ally}`);
    await gm(ann, `revive @${ally}`);
    await seen();
    expect(deaths.map((events) => events.filter(({ type }) => type === "death").length)).toEqual([0, 1]);
    for (const battle of all) expect(await battle.checkSync()).toMatchObject({ same: true });
    for (const id of [me, foe]) await gm(ann, `unbuff @${id} apart`);
    expect(await seen()).toEqual(Array(3).fill([me, ally, foe]));
  });

  test("a player who changes sides plays on, and their seat shows it", async () => {
    const ann = await create("yard");
    const foe = await join(ann, { team: 2 });
    await gm(ann, `buff @${ann.me!.id} turned`);
    expect(await ann.cast("shoot")).toBe("ok");
    await catchUp(ann, foe);
    expect([ann.me!.team, foe.seats[0]!.team]).toEqual([2, 2]);
    expect(bars(foe.unit(ann.me!.id))).toHaveProperty("zeal");
  });

  test("a dead seat counts down, and a ring has its hole", async () => {
    const ann = await create("yard");
    await ann.cast("ring");
    await catchUp(ann);
    expect(ann.areas).toMatchObject([{ reach: 5, inner: 2.55 }]);
    await gm(ann, `kill @${ann.me!.id}`);
    await catchUp(ann);
    expect(ann.seats.map(({ respawnIn }) => respawnIn && respawnIn > 30)).toEqual([true, null, null]);
  });

  test("a command that is unknown, unfit, too large or too frequent is refused", async () => {
    const ann = await create("yard");
    expect(await ann.command("win")).toBe("unknown");
    expect(await ann.command("interact", { target: "lever" })).toBe("unknown");
    const message = { pad: "x".repeat(300) };
    await expect(ann.command("interact", message)).rejects.toThrow("at most 256 characters");
    await expect(ann.request("command", { name: "interact", message })).rejects.toThrow("badMessage");
    expect(await (await watch(ann)).command("interact", { target: 4 })).toBe("noSeat");
    const codes = await Promise.all(Array.from({ length: 80 }, () => ann.command("interact", { target: 0 })));
    expect(new Set(codes)).toEqual(new Set(["badTarget", "tooFast"]));
  });

  test("classes that were generated before all this keep up", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => void vi.restoreAllMocks());
    const ann = await create("yard");
    const units = () => t.map(OldUnit);
    const areas = () => t.map(OldArea);
    const [OldUnit, OldArea] = [
      olderClass(UnitState, { extra: null }),
      olderClass(AreaState, { inner: null }),
    ];
    const OldSecrets = olderClass(Secrets, {
      units: units(),
      areas: areas(),
      extras: null,
      offer: null,
      news: null,
    });
    const gone = { vars: null, objectives: null, openWalls: null, respawns: null, news: null };
    const OldBattle = olderClass(BattleState, {
      ...gone,
      units: units(),
      areas: areas(),
      secrets: t.map(OldSecrets),
    });
    const client = new Client(server.url);
    client.auth.token = (await server.guest()).token;
    const room = await client.joinById(ann.roomId, { protocol: 1, team: 1 }, OldBattle);
    onTestFinished(() => void room.leave());
    await ann.interact(thing(ann, "lever"));
    for (const skill of ["shout", "shoot", "ring"]) {
      await ann.next("tick");
      expect(await ann.cast(skill)).toBe("ok");
    }
    await gm(ann, `kill @${ann.seats[2]!.unit!.id}`);
    await catchUp(ann);
    await eventually(() => {
      expect([...room.state.units.values()].map(({ hp }) => hp)).toEqual(ann.units.map(({ hp }) => hp));
      expect([...room.state.areas.values()]).toMatchObject([{ reach: 500 }]);
    });
  });
});

test("no text's length holds the byte at which older classes stop skipping", () => {
  for (const length of [253, 509, 65_300]) {
    const bytes = toJson("x".repeat(length)).length;
    expect([bytes & 255, bytes >> 8]).not.toContain(255);
  }
});

describe("the card duel", () => {
  serve(packagePath("server", "examples", "card-duel"));

  type Hand = { card: string; cost: number }[];
  const handOf = (battle: BattleClient) => battle.me!.values.hand as Hand;

  test("two players each play a turn, and neither receives the other's hand", async () => {
    const ann = await create("duel");
    const bob = await join(ann);
    const watcher = await watch(ann);
    await eventually(() => expect([ann.phase, bob.phase]).toEqual(["running", "running"]));
    await gm(ann, `give @${ann.me!.id} mote`);
    await gm(ann, `give @${bob.me!.id} mote`);
    await catchUp(ann, bob, watcher);
    const played = collect(watcher, "announcement");

    for (const [player, other] of [
      [ann, bob],
      [bob, ann],
    ] as const) {
      const held = handOf(player).length;
      expect(await other.command("play", { card: "mote" })).toBe("cannotAct");
      expect(await other.command("endTurn")).toBe("cannotAct");
      expect(await player.command("play", { card: "mote" })).toBe("ok");
      expect(await player.command("endTurn")).toBe("ok");
      await catchUp(player, other, watcher);
      expect(handOf(player)).toHaveLength(held - 1);
      for (const onlooker of [other, watcher]) {
        const table = { onTurn: false, hand: held - 1, deck: expect.any(Number) };
        expect(onlooker.unit(player.me!.id)!.values).toEqual({ table });
        // All that reached it, not only what the SDK shows.
        const received = JSON.stringify(onlooker.state.toJSON());
        expect(received.match(/cost/g)?.length).toBe(onlooker.me ? handOf(onlooker).length : undefined);
      }
    }
    expect(played).toMatchObject([
      { word: "play", data: "mote" },
      { word: "play", data: "mote" },
    ]);

    const [minion] = ann.units.filter(({ team, values }) => team === ann.me!.team && values.minion);
    expect([minion!.values.minion, minion!.radius > 0]).toEqual([{ card: "mote", attack: 1 }, true]);
    expect(await ann.command("attack", { minion: minion!.id, target: bob.me!.id })).toBe("ok");
    await eventually(() => expect(bob.me!.hp).toBe(29));
  });
});
