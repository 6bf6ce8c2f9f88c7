// A recorder that is rebuilt from its journal and checkpoint goes on as the one that never stopped.
import { expect, test } from "vitest";
import { runLine } from "../../src/console/index.ts";
import { loadPack, runAtOnce, type LoadedPack } from "../../src/content/index.ts";
import { Battle, defineEffect, definePlugin, listed, Random } from "../../src/engine/index.ts";
import { Recorder, verifyReplay } from "../../src/replay/index.ts";
import { resume, type BattleTrace } from "../../src/replay/resume.ts";
import { reopen } from "../replay/record.ts";
import { packFromYaml } from "../support/packs.ts";

const lair = await loadPack();

/** Plays to the end, or to tick `last`. At each of `stops` the recorder is thrown away, and resumed. */
function play(
  loaded: LoadedPack,
  encounter: string,
  stops: number[],
  last = Infinity,
  change = (trace: BattleTrace) => trace,
) {
  const battle = new Battle(loaded.pack, { seed: 5, encounter, console: runLine });
  let recorder = new Recorder({ id: "test", loaded, seed: 5, battle });
  const random = new Random(1, "sticks");
  const pieces: Uint8Array[] = [];
  let checkpoint: string | null = null;
  recorder.apply({ type: "takeSeat", player: "ann", name: "Ann" });
  while (!recorder.battle.outcome && recorder.battle.tick < last) {
    const { tick } = recorder.battle;
    const stick = { x: random.next() - 0.5, y: 0.5, presses: 1, held: 0, lag: 1 };
    if (tick % 7 === 0) recorder.apply({ type: "input", player: "ann", ...stick });
    recorder.step();
    if (!stops.includes(tick)) continue;
    pieces.push(recorder.takeJournal().bytes);
    const taken = recorder.takeCheckpoint();
    if (taken) checkpoint = JSON.stringify(taken);
    const trace = { header: recorder.header, journal: Buffer.concat(pieces), checkpoint, ticks: tick };
    recorder = runAtOnce(resume(loaded, change(trace)));
  }
  const result = recorder.finish();
  const journal = Buffer.concat([...pieces, recorder.takeJournal().bytes]);
  return { header: recorder.header, pack: loaded.data, result, journal, checkpoint };
}

test("a raid that is resumed again and again has the same result, totals and journal", () => {
  const whole = play(lair, "dragon-lair", []);
  let restored = 0;
  const resumed = play(lair, "dragon-lair", [0, 200, 899, 900, 1300, 1850, 2100], Infinity, (trace) => {
    if (trace.checkpoint === null) return trace;
    restored++;
    // With nothing before the checkpoint, only the snapshot can bring it back.
    const { position } = JSON.parse(trace.checkpoint).journal;
    return { ...trace, journal: Buffer.from(trace.journal).fill(127, 0, position) };
  });
  expect(restored).toBeGreaterThanOrEqual(4);
  expect(resumed.result).toEqual(whole.result);
  expect(resumed.journal.equals(whole.journal)).toBe(true);
  expect(verifyReplay(reopen(resumed), []).status).toBe("match");
});

test.each([
  ["of another format", (saved: string) => saved.replace(/"version":\d+/, '"version":0')],
  ["that restores to another battle", (saved: string) => saved.replace(/"hash":"\w+"/, '"hash":"0"')],
  ["cut short", (saved: string) => saved.slice(0, 500)],
])("with a checkpoint %s, the journal is played from the start", (_how, spoil) => {
  const resumed = play(lair, "dragon-lair", [950], 1000, (trace) => ({
    ...trace,
    checkpoint: spoil(trace.checkpoint!),
  }));
  expect(resumed.result).toEqual(play(lair, "dragon-lair", [], 1000).result);
});

test("a journal that stops short of where the battle was is refused", () => {
  expect(() => play(lair, "dragon-lair", [50], 60, (trace) => ({ ...trace, ticks: 80 }))).toThrow(
    "stops at tick 51 of 80",
  );
});

/** Each hit is dearer than the last, by a count that the effect keeps in a closure, or that its module does. */
function mounting(where: "closure" | "module") {
  let shared = 0;
  const effect = defineEffect({
    type: "mounting",
    description: "Each hit hurts more.",
    fields: {},
    create(_config, buff) {
      let own = 0;
      const handle = (hit) => hit.scale("increase", where === "closure" ? ++own : ++shared, "mounting", buff);
      return listed(buff.owner.incoming, {
        order: 600,
        age: buff.owner.battle.nextAge(),
        scales: true,
        handle,
      });
    },
  });
  const pack = `
    buffs:
      sore: { effects: [{ type: mounting }, { type: periodic, every: 10t, do: [{ type: damage, amount: 10 }] }] }
    units:
      hero: { stats: { maxHp: 10000000 }, buffs: [sore] }
    encounters:
      yard: { endless: true, seats: [{ class: hero }] }`;
  return packFromYaml(pack, [definePlugin({ name: "mounting", effects: [effect] })]);
}

test("state in a plug-in's closure is never restored, but played again", async () => {
  const loaded = await mounting("closure");
  const resumed = play(loaded, "yard", [950], 1000);
  expect(resumed.checkpoint).toBeNull();
  expect(resumed.result.totals[0]!.taken).toBeGreaterThan(10_000);
  expect(resumed.result).toEqual(play(loaded, "yard", [], 1000).result);
});

test("state that no journal brings back is found out", async () => {
  const loaded = await mounting("module");
  expect(() => play(loaded, "yard", [950], 1000)).toThrow(/differs at tick \d+/);
});
