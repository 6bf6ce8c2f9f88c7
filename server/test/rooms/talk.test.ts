import { expect, test } from "vitest";
import { collect } from "../../../client-sdk/test/support/play.ts";
import type { ChatLine } from "../../src/index.ts";
import { kept } from "../moving/site.ts";
import { friends } from "./friends.ts";
import { eventually } from "./players.ts";

async function table(settings: Parameters<typeof friends>[0] = {}) {
  const { ann, bo, cy, named, server } = await friends(settings);
  const speaker = kept(await ann.create({ encounter: "pairs", lobby: true, team: 1 }));
  const ally = kept(await bo.joinByCode(speaker.code!, { team: 1 }));
  const foe = kept(await cy.joinByCode(speaker.code!, { team: 2 }));
  const watcher = kept(await (await named("Di")).spectate(speaker.code!));
  return { server, ann, speaker, ally, foe, watcher, all: [speaker, ally, foe, watcher] };
}

test("a ping and team chat reach the team alone, and a spectator only listens", async () => {
  const { speaker, ally, watcher, all } = await table();
  const [lines, pings] = [all.map((one) => collect(one, "chat")), all.map((one) => collect(one, "ping"))];
  expect(await speaker.canTalk()).toEqual({ chat: true, pings: true });
  expect([await watcher.say("he hides", "all"), await watcher.ping({ x: 0, y: 0 })]).toEqual([
    "noSeat",
    "noSeat",
  ]);
  expect(await speaker.ping({ x: 1.5, y: -2 })).toBe("ok");
  expect(await speaker.say("left flank")).toBe("ok");
  expect(await speaker.say(" <b>good\r\nluck</b>\u202e\u001b 鲍勃 ", "all")).toBe("ok");
  await eventually(() =>
    expect(lines.map((heard) => heard.at(-1)?.text)).toEqual(Array(4).fill("<b>good luck</b> 鲍勃")),
  );
  expect([lines, pings].map((kind) => kind.map(({ length }) => length))).toEqual([
    [2, 2, 1, 1],
    [1, 1, 0, 0],
  ]);
  const seat = ally.seats[speaker.seat!.index];
  expect([lines[1]![0], pings[1]![0]]).toEqual([
    { seat, name: "Ann", to: "team", text: "left flank" },
    { seat, name: "Ann", x: 1.5, y: -2 },
  ]);
});

test("too much, too long and nothing at all are refused, and coming back renews no rate", async () => {
  const { ann, speaker, ally } = await table();
  const raw = (text: string) => speaker.request("chat", { text });
  expect([await raw("x".repeat(201)), await raw(" \n\u0007")]).toEqual([
    { code: "tooLong" },
    { code: "empty" },
  ]);
  expect(await speaker.say("x".repeat(100_000))).toBe("tooLong");
  const pings = await Promise.all(Array.from({ length: 4 }, () => speaker.ping({ x: 0, y: 0 })));
  expect(pings).toEqual(["ok", "ok", "ok", "tooFast"]);
  const lines = await Promise.all(Array.from({ length: 6 }, () => speaker.say("🐉".repeat(200))));
  expect(lines).toEqual([...Array(5).fill("ok"), "tooFast"]);
  await speaker.leave();
  expect(await kept(await ann.joinByCode(ally.code!)).say("me again")).toBe("tooFast");
  expect(await ally.say("hush")).toBe("ok");
});

test("a studio's filter changes or drops a line, keeps their order, and drops it if it fails", async () => {
  const seen: ChatLine[] = [];
  let release = () => {};
  const { ann, speaker, ally, server } = await table({
    async chatFilter(line) {
      seen.push(line);
      if (line.text === "slow") await new Promise<void>((resolve) => (release = resolve));
      if (line.text === "boom") throw new Error("the service is down");
      if (line.text === "darn it") release();
      return line.text === "spam" ? null : line.text.replace("darn", "****");
    },
  });
  const heard = collect(ally, "chat");
  const codes = await Promise.all(["slow", "spam", "boom", "darn it"].map((text) => speaker.say(text)));
  expect(codes).toEqual(["ok", "filtered", "filtered", "ok"]);
  await eventually(() => expect(heard.map(({ text }) => text)).toEqual(["slow", "**** it"]));
  expect(seen[0]).toEqual({ player: ann.player, battle: speaker.id, to: "team", text: "slow" });
  expect(server.logs.filter(({ msg }) => /chat filter/.test(`${msg}`))).toMatchObject([
    { err: { message: "the service is down" } },
  ]);
});

test.each([
  [{ chat: false, pings: true }, ["off", "ok"]],
  [{ chat: true, pings: false }, ["ok", "off"]],
])("with %j the answers are %j", async (settings, codes) => {
  const battle = kept(await (await friends(settings)).ann.create({ encounter: "raid" }));
  expect(await battle.canTalk()).toEqual(settings);
  expect([await battle.say("hello"), await battle.ping({ x: 0, y: 0 })]).toEqual(codes);
});
