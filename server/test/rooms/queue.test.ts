import { SignJWT } from "jose";
import { expect, test } from "vitest";
import { kept } from "../moving/site.ts";
import { begun, friends, inQueue, ratingsOf, win } from "./friends.ts";
import { eventually } from "./players.ts";

test("three friends land on one team, though strangers came between them", async () => {
  const { ann, bo, cy, named } = await friends();
  const stranger = async () => inQueue(await named("Stranger"), { encounter: "trios" });
  const leader = await inQueue(ann, { encounter: "trios", partySize: 3 });
  const party = leader.party!.code;
  const strangers = [await stranger(), await stranger()];
  const second = await inQueue(bo, { party: ` ${party.toLowerCase()} ` });
  strangers.push(await stranger());
  const extra = await stranger();
  expect(leader.party).toEqual({ code: party, encounter: "trios", size: 3, players: ["Ann", "Bo"] });
  expect(extra.party).toBeUndefined();

  const third = await inQueue(cy, { party });
  const battles = await Promise.all([leader, second, third, ...strangers].map(({ battle }) => battle));
  await begun(...battles);
  const teams = battles.map(({ seat }) => (seat!.team === battles[0]!.seat!.team ? "ours" : "theirs"));
  expect(teams).toEqual(["ours", "ours", "ours", "theirs", "theirs", "theirs"]);
});

test("a party refuses what does not fit, and waits again when one leaves", async () => {
  const { ann, bo, cy } = await friends();
  const refusal = (options: object) => cy.queue(options).catch(({ code }) => code);
  expect(await refusal({ party: "NOBODY" })).toBe("notFound");
  expect(await refusal({ encounter: "pairs", partySize: 3 })).toBe("badRequest");
  const first = await inQueue(ann, { encounter: "pairs", party: "ours", partySize: 2 });
  expect(await refusal({ party: "theirs" })).toBe("notFound");
  expect(await refusal({ party: "ours", class: "ogre" })).toBe("badRequest");
  expect(await refusal({ encounter: "pairs", party: "ours", partySize: 1 })).toBe("badRequest");
  await expect(cy.colyseus.joinOrCreate("battle", { encounter: "raid", party: "ours" })).rejects.toThrow(
    /^badOptions/,
  );

  // From a second tab, which replaces the first.
  const again = await inQueue(ann, { party: "ours" });
  await expect(first.battle).rejects.toMatchObject({ code: "replaced" });
  const friend = await inQueue(bo, { encounter: "pairs", party: "ours", partySize: 2 });
  expect(await refusal({ party: "ours" })).toBe("full");
  expect(await refusal({ encounter: "pairs", party: "ours", partySize: 2 })).toBe("full");
  friend.leave();
  await eventually(() => expect(again.party!.players).toEqual(["Ann"]));
  expect((await inQueue(cy, { party: "ours" })).party!.players).toEqual(["Ann", "Cy"]);
});

test("players are matched by their tokens' ratings", async () => {
  const secret = "s".repeat(32);
  const { server } = await friends({ secret, ratingClaim: "game.mmr", ratingWidening: 0 });
  const queue = async (token: string) => inQueue(await server.guest({ token }), { encounter: "duel" });
  const account = (sub: string, mmr: unknown) =>
    new SignJWT({ sub, game: { mmr } })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime("1h")
      .sign(Buffer.from(secret));
  const own = (rating: number) => server.server.signToken({ role: "player", rating });
  const places = [];
  for (const token of [own(800), account("a", 2400), account("b", "2450"), own(850)])
    places.push(await queue(await token));
  const [low, high, alsoHigh, alsoLow] = await Promise.all(
    places.map(async ({ battle }) => (await battle).roomId),
  );
  expect([alsoLow, alsoHigh]).toEqual([low, high]);
  expect(low).not.toBe(high);
});

test("the window widens with the wait", async () => {
  const { server } = await friends({ ratingWidening: 1000 });
  const rated = async (rating: number) =>
    server.guest({ token: await server.server.signToken({ role: "player", rating }) });
  const players = [await rated(1000), await rated(2100)];
  const from = performance.now();
  const [a, b] = await Promise.all(players.map((fray) => fray.queue({ encounter: "duel" }).then(kept)));
  expect(a!.roomId).toBe(b!.roomId);
  expect(performance.now() - from).toBeGreaterThan(1000);
});

test("a queue's match moves its players' ratings, by which they are matched next; a private one moves none", async () => {
  const { ann, bo, cy, named } = await friends({ ratingWidening: 0 });
  const [winner, loser] = await Promise.all([ann, bo].map((fray) => fray.queue({ encounter: "duel" })));
  await win(winner!);
  // OpenSkill's own figures for a first win: 25 becomes 27.635, and 8.333 becomes 8.066.
  const ratings = [
    { duel: { rating: 1658, deviation: 484, matches: 1 } },
    { duel: { rating: 1342, deviation: 484, matches: 1 } },
  ];
  expect([await ratingsOf(ann), await ratingsOf(bo)]).toEqual(ratings);

  await eventually(() => expect(loser!.phase).toBe("ended"));
  const again = await ann.rematch(winner!);
  const other = await bo.rematch(loser!);
  await again.start();
  await win(again);
  await Promise.all([again.leave(), other.leave()]);
  expect([await ratingsOf(ann), await ratingsOf(bo)]).toEqual(ratings);

  const places = [];
  for (const fray of [ann, bo, cy, await named("Di")])
    places.push(await inQueue(fray, { encounter: "duel" }));
  expect((await places[2]!.battle).roomId).toBe((await places[3]!.battle).roomId);
});

test("walking out is a loss even if the team wins, and beating someone who never came is no win", async () => {
  const { ann, bo, cy, named } = await friends({ seatTimeout: "3s" });
  const di = await named("Di");
  const party = { encounter: "pairs", party: "ours", partySize: 2 };
  const [stays, quits] = await Promise.all(
    [
      ann.queue(party),
      bo.queue(party),
      cy.queue({ encounter: "pairs" }),
      di.queue({ encounter: "pairs" }),
    ].map((one) => one.then(kept)),
  );
  await begun(quits!);
  await quits!.leave();
  await win(stays!);
  const moves = await Promise.all(
    [ann, bo, cy].map(async (fray) => Math.sign((await ratingsOf(fray)).pairs!.rating - 1500)),
  );
  expect(moves).toEqual([1, -1, -1]);

  const alone = ann.queue({ encounter: "duel" }).then(kept);
  (await di.colyseus.joinOrCreate("queue", { encounter: "duel" })).onMessage("*", () => {});
  await win(await alone);
  expect([await ratingsOf(ann), await ratingsOf(di)].map(Object.keys)).toEqual([["pairs"], ["pairs"]]);
});

test("one who comes only to see a match won gains nothing by it", async () => {
  const { ann, bo } = await friends({ seatTimeout: "3s" });
  const waiting = ann.queue({ encounter: "duel" }).then(kept);
  (await bo.colyseus.joinOrCreate("queue", { encounter: "duel" })).onMessage("*", () => {});
  const first = await waiting;
  await eventually(() => expect(first.tick).toBeGreaterThan(first.catalog.tickRate));
  await win(kept(await bo.joinById(first.roomId)));
  expect([(await ratingsOf(ann)).duel!.matches, await ratingsOf(bo)]).toEqual([1, {}]);
});
