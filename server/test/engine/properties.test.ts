import fc from "fast-check";
import { expect, test } from "vitest";
import { QUESTIONS } from "../../src/engine/effects/answering.ts";
import { despawn } from "../../src/engine/index.ts";
import { packs, scripts } from "./arbitrary.ts";
import { play, RUNS } from "./play.ts";

const holds = (check) => fc.assert(fc.property(packs, scripts, check), RUNS);

test("hp and mana stay within their bounds, and only the dead have 0 hp", () => {
  const outOfBounds = ({ hp, maxHp, mana, maxMana, alive }) =>
    !Number.isInteger(hp) || hp < 0 || hp > maxHp || alive !== hp > 0 || !(mana >= 0 && mana <= maxMana);
  holds((data, script) => {
    play(data, script, {
      afterLine: (battle) => expect(battle.units.filter(outOfBounds).map(({ name }) => name)).toEqual([]),
    });
  });
});

test("with every buff gone every stat is exactly its base, and each instance was removed once", () => {
  holds((data, script) => {
    const lives = new Map();
    const buffChanged = (buff, change) => lives.set(buff, `${lives.get(buff) ?? ""}${change} `);
    const battle = play(data, script, { observer: { buffChanged } });
    battle.end();
    for (const unit of battle.units) {
      expect(unit.stats.values()).toEqual(unit.ownForm.bases);
      const answered = Object.keys(QUESTIONS).filter((question) => unit.answering.of(question).length > 0);
      expect([answered, unit.can("move"), unit.team]).toEqual([[], unit.alive, unit.homeTeam]);
    }
    expect(
      [...lives.values()].filter((life) => !/^added (refreshed |restacked )*removed $/.test(life)),
    ).toEqual([]);
  });
});

test("a despawned unit leaves no listener, timer or modifier behind", () => {
  holds((data, script) => {
    const battle = play(data, script);
    const everyone = new Set(battle.units);
    battle.watch({ spawned: (unit) => everyone.add(unit) });
    // A unit's leaving may summon others, so no step may run while the last ones go.
    battle.cascade.allows = () => false;
    for (const unit of everyone) despawn(unit);
    const { listeners, pulses, expiries, watchers, effectsByType } = battle;
    expect([
      listeners.size,
      pulses.size - battle.stepsWaiting,
      expiries.size,
      watchers.polled.items.length,
      [...effectsByType.values()].flatMap(({ items }) => items).length,
    ]).toEqual([0, 0, 0, 0, 0]);
    for (const unit of everyone) {
      const modifiers = battle.pack.stats.list.flatMap(({ index }) => unit.stats.modifiersOf(index));
      expect([
        modifiers.length,
        unit.listeners.size,
        unit.watchers.items.length,
        unit.bound.size,
        unit.threat.size,
      ]).toEqual([0, 0, 0, 0, 0]);
    }
  });
});

test("the same seed gives the same hash, whether or not anyone looks on the way", () => {
  holds((data, script) => {
    const watched = play(data, script, { afterLine: (battle) => battle.hash() });
    expect(play(data, script).hash()).toBe(watched.hash());
  });
});
