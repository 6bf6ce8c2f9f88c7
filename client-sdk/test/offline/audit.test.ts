// Each forgery is a true recording of a battle that the engine has played, so `verifyReplay` finds nothing wrong.
import fc from "fast-check";
import { expect, test } from "vitest";
import { type LoadedPack, loadPack, packFromData } from "../../../server/src/content/index.ts";
import { auditRun } from "../../../server/src/offline/audit.ts";
import { SoloBattle } from "../../../server/src/offline/solo-battle.ts";
import { decodeReplay, encodeReplay, verifyReplay } from "../../../server/src/replay/index.ts";

const lair = await loadPack();
const TERMS = { encounter: "dragon-lair", seed: 7, player: { id: "p", class: "ranger" } };
const INPUT = { type: "input", player: "p", x: 1, y: 0, presses: 0, held: 0, lag: 0 };

function advance(solo: SoloBattle, ticks: number) {
  for (let tick = 0; tick < ticks; tick++) if (solo.step()) solo.projection.flush();
}

function record(act: (solo: SoloBattle) => void, terms: object = TERMS, loaded: LoadedPack = lair) {
  const solo = new SoloBattle(loaded, terms, "run");
  advance(solo, 10);
  act(solo);
  advance(solo, 10);
  const { recorder } = solo;
  const result = recorder.finish();
  return { header: recorder.header, result, pack: loaded.data, journal: recorder.takeJournal().bytes };
}

const reasonFor = (parts) => auditRun(encodeReplay(parts), lair, TERMS).reason;
const applying = (...commands: object[]) =>
  record((solo) => commands.forEach((command) => solo.apply(command)));
const weakDragon = structuredClone(lair.data);
weakDragon.units[lair.pack.encounters.get("dragon-lair").spawns[0].unit.id].stats.maxHp = 10;
const skill = lair.pack.units.get("ranger").skills[0].id;
const item = lair.pack.items.list[0].id;

test.each([
  ["a console command", () => applying({ type: "console", line: "heal #1 1" }), '"console" command'],
  ["a second player", () => applying({ type: "takeSeat", player: "q", name: "Q" }), '"takeSeat" command'],
  ["letting a tree play", () => applying({ type: "leaveSeat", player: "p" }), '"leaveSeat" command'],
  ["another seed", () => record(() => {}, { ...TERMS, seed: 8 }), "another seed"],
  ["another encounter", () => record(() => {}, { ...TERMS, encounter: "survival" }), "another encounter"],
  [
    "gear",
    () => record(() => {}, { ...TERMS, player: { ...TERMS.player, items: [{ item, quality: 9 }] } }),
    "at tick",
  ],
  [
    "stats",
    () => record(() => {}, { ...TERMS, player: { ...TERMS.player, stats: { attack: 9000 } } }),
    "at tick",
  ],
  ["an edited pack", () => record(() => {}, TERMS, packFromData(weakDragon)), "another pack"],
  [
    "an edited pack under the true hash",
    () => record(() => {}, TERMS, { ...packFromData(weakDragon), hash: lair.hash }),
    "at tick",
  ],
  ["a stick pushed past its end", () => applying({ ...INPUT, x: 5 }), "at tick 10"],
  ["two inputs in a tick", () => applying(INPUT, { ...INPUT, x: 0 }), "at tick 11"],
  ["a long rewind", () => applying({ ...INPUT, lag: 9 }), "at tick 11"],
  [
    "a flood of casts",
    () => applying(...Array(121).fill({ type: "cast", player: "p", skill, lag: 0 })),
    "at tick",
  ],
  ["an ending of its own", () => applying({ type: "end", runaway: "no" }), "at tick 10"],
])("%s is refused", (_name, forge, said) => {
  const parts = forge();
  expect(verifyReplay(decodeReplay(encodeReplay(parts)), []).status).toBe("match");
  expect(reasonFor(parts)).toContain(said);
});

test("what a file says of its result is never passed on", () => {
  const honest = record(() => {});
  const result = {
    ...honest.result,
    winner: 1,
    rewards: [{ player: "p", won: true, loot: [{ item, quality: 9 }] }],
  };
  expect(auditRun(encodeReplay({ ...honest, result }), lair, TERMS)).toEqual({
    ok: true,
    result: honest.result,
  });
});

test("a file that is cut, padded, too long or no replay is refused, and wrong terms throw", () => {
  const honest = record(() => {});
  const { journal } = honest;
  expect(reasonFor({ ...honest, journal: journal.subarray(0, journal.lastIndexOf(0)) })).toContain(
    "at tick 20",
  );
  expect(reasonFor({ ...honest, journal: Buffer.concat([journal, Buffer.from([200])]) })).toContain(
    "at tick 20",
  );
  expect(auditRun(encodeReplay(honest), lair, TERMS, { maxSeconds: 0.5 }).reason).toBe(
    "it is longer than 0.5 s",
  );
  expect(reasonFor({ ...honest, journal: Buffer.alloc(9 << 20, 200) })).toBe(
    "the replay unpacks to more than 8 MiB",
  );
  expect(auditRun(Buffer.from("hello"), lair, TERMS)).toEqual({
    ok: false,
    reason: "this is not a Fray replay",
  });
  expect(() => auditRun(encodeReplay(honest), lair, { encounter: "dragon-lair" })).toThrow("seed");
});

// What a player may name, and how far they may rewind, both follow the patches.
const foggy = structuredClone(lair.data);
foggy.encounters["dragon-lair"].view = { fog: { sight: 16 }, patchRate: 10 };

test.each([
  ["the raid", "dragon-lair", lair],
  ["the raid, in fog and with few patches", "dragon-lair", packFromData(foggy)],
  ["a mode", "survival", lair],
])("whatever an honest client sends in %s, its run is accepted", (_name, encounter, loaded) => {
  const axis = fc.double({ min: -1, max: 1, noNaN: true });
  const place = fc.double({ min: -50, max: 50, noNaN: true });
  const move = fc.record({
    kind: fc.nat(2),
    wait: fc.nat(6),
    behind: fc.integer({ min: -2, max: 9 }),
    lead: fc.nat(3),
    x: axis,
    y: place,
    n: fc.nat(40),
  });
  fc.assert(
    fc.property(fc.array(move, { minLength: 30, maxLength: 40 }), (moves) => {
      const terms = { encounter, seed: moves[0].n };
      const parts = record(
        (solo) => {
          for (const { kind, wait, behind, lead, x, y, n } of moves) {
            const { tick, seats } = solo.battle;
            const { skills } = seats.find(({ player }) => player).unit;
            const view = tick - behind;
            if (kind === 0)
              solo.receive("input", { x, y: y / 50, presses: n, held: n >> 1, view, tick: tick + lead });
            if (kind === 1)
              solo.receive("cast", {
                skill: skills[n % skills.length]?.id ?? "none",
                view,
                ...(lead > 1 ? { x, y } : { target: n }),
              });
            if (kind === 2) solo.receive("command", { name: "interact", message: { target: n } });
            advance(solo, wait);
          }
        },
        terms,
        loaded,
      );
      expect(auditRun(encodeReplay(parts), loaded, terms)).toEqual({ ok: true, result: parts.result });
    }),
    { seed: 1, numRuns: 3 },
  );
});
