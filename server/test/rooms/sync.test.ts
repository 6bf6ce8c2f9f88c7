import { setImmediate as breathe } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Client, Room } from "@colyseus/sdk";
import { expect, test } from "vitest";
import { Random } from "../../src/engine/index.ts";
import { roomOf, until, useServer, type Peer } from "./support.ts";
import { clientView, serverView, type View } from "./views.ts";

const TICKS = 3000;
const BUFFS = ["poison", "haste", "stun", "ward", "plan", "oath", "ledger", "stealth", "stealth", "charm"];

const fray = useServer({ maxMessagesPerSecond: 10_000 });

test("through thousands of random ticks, joins and drops, each client holds the server's view for it", async () => {
  const random = new Random(7, "sync");
  const pick = <T>(items: readonly T[]) => items[random.below(items.length)]!;
  const host = await fray.create("host", { encounter: "skirmish", private: true });
  const room = roomOf(host.id);
  const { battle } = room.live;

  // Each patch leaves a record of what every name should then see.
  const names = ["host", "a", "b", "c", "watcher"];
  const truths = new Map<number, Map<string, View>>();
  const audience = room["audience"];
  const sendPatch = audience.publish.bind(audience);
  audience.publish = () => {
    const viewer = (name: string) =>
      battle.seats.find((seat) => seat.player && seat.name === name)?.unit ?? null;
    truths.set(battle.tick, new Map(names.map((name) => [name, serverView(battle, viewer(name))])));
    return sendPatch();
  };
  host.room.send("start");
  await until(() => battle.tick > 0);

  const tally = { compared: 0, secret: 0, returns: 0 };
  const wrong: [View, View][] = [];
  const peers = new Map<string, Peer>();
  function follow(name: string, peer: Peer) {
    const compare = () => {
      const truth = truths.get(peer.state.tick)!.get(name)!;
      const held = clientView(peer.state, truth);
      tally.compared++;
      if (truth.units.some((unit) => unit.flags[3])) tally.secret++;
      if (!isDeepStrictEqual(held, truth)) wrong.push([held, truth]);
    };
    peer.room.onStateChange(compare);
    peers.set(name, peer);
  }
  await host.ticks(1);
  follow("host", host);
  for (const name of names.slice(1))
    follow(name, await fray.join(host.id, name, { spectate: name === "watcher" }));

  async function comeAndGo(name: string) {
    const { client, room: old, socket } = peers.get(name)!;
    const spectate = name === "watcher";
    const rejoin = (again: Client) => again.joinById(host.id, { spectate, class: pick(["hero", "scout"]) });
    let joining: Promise<Room>;
    const way = random.below(3);
    if (way === 0) await old.leave();
    else socket.terminate();
    await until(() => !room.clients.get(old.sessionId));
    if (way === 1) joining = client.reconnect(old.reconnectionToken);
    else joining = rejoin(client);
    follow(name, await fray.enter(client, joining));
    tally.returns++;
  }

  let spawned = 0;
  function meddle() {
    const [unit, other] = [pick(battle.units), pick(battle.units)].map(({ name }) => name);
    const lines = [
      ...BUFFS.map((buff) => `buff ${unit} ${buff} from=${other}`),
      `cast ${unit} ${pick(["bolt", "halo", "shove"])} ${other}`,
      `dispel ${unit} debuff`,
      `place ${unit} ${random.below(9) - 4} ${random.below(9) - 4}`,
      `stick ${unit} ${random.below(3) - 1} ${random.below(3) - 1}`,
      battle.units.length < 9 ? `spawn extra${spawned++} hero team=${1 + random.below(2)}` : "",
      ...(unit!.startsWith("extra") ? [`despawn ${unit}`, `kill ${unit}`, `revive ${unit}`] : []),
    ];
    room.live.apply({ type: "console", line: pick(lines) });
  }

  let moving: Promise<void> | undefined;
  while (battle.tick < TICKS || tally.returns < 12) {
    if (random.below(3) === 0) meddle();
    const player = peers.get(pick(names))!;
    const input = { x: random.next() * 2 - 1, y: random.next() * 2 - 1, presses: random.below(4) };
    if (player.room.connection.isOpen) player.room.send("input", pick([input, {}, { x: 1 }]));
    if (battle.tick % 100 === 0)
      moving ??= comeAndGo(pick(names.slice(1))).finally(() => (moving = undefined));
    // The scheduler would take minutes over this many.
    room["course"].advance();
    audience.showNow();
    await breathe();
  }
  await moving;
  await Promise.all([...peers.values()].map((peer) => peer.ticks(1)));

  expect(wrong[0]?.[0]).toEqual(wrong[0]?.[1]);
  expect(tally.compared).toBeGreaterThan(3 * TICKS);
  expect(tally.secret).toBeGreaterThan(TICKS / 2);
});
