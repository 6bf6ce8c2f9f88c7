import { describe, expect, test } from "vitest";
import { frameData } from "../../src/engine/index.ts";
import { packFromYaml, sessionOf } from "../support/packs.ts";

function fighters(hitstop: string) {
  return packFromYaml(`
    units: { fighter: { graph: fighter } }
    graphs:
      fighter:
        start: idle
        any: [{ to: hurt, when: wasHit }, { to: block, when: wasBlocked }]
        clips:
          idle:
            loop: true
            interrupts: [{ to: startup, when: 'pressed("attack")' }, { to: guard, when: 'held("guard")' }]
          startup: { length: 8t, next: active }
          active: { length: 3t, next: recovery, hit: { reach: 2, hitstun: 20t, blockstun: 12t, hitstop: ${hitstop} } }
          recovery: { length: 14t, next: idle }
          guard: { loop: true, guard: { arc: 360 } }
          block: { length: 1t, stun: true, next: guard }
          hurt: { length: 1t, stun: true, next: idle }`);
}

/** Plays the exchange, and counts the ticks from the attacker's being free to the defender's. */
async function playedAdvantage(hitstop: string, guarding: boolean, activeTick: number): Promise<number> {
  const { battle } = sessionOf(
    await fighters(hitstop),
    `spawn a fighter
     spawn b fighter team=2 x=9
     ${guarding ? "hold b guard" : ""}
     press a attack
     wait ${7 + activeTick}t
     place b 1 0
     wait 1t`,
  );
  const free = (name: string) => ["idle", "guard"].includes(battle.named(name)!.action.clip!.id);
  let advantage = 0;
  while (!free("a") || !free("b")) {
    advantage += Number(free("a")) - Number(free("b"));
    battle.step();
  }
  return advantage;
}

describe.each(["0", "6t"])("startup 8, active 3, recovery 14, with a hitstop of %s", (hitstop) => {
  test("its frame data is +4 to +6 on hit and -4 to -2 on block", async () => {
    const { pack } = await fighters(hitstop);
    expect(frameData(pack.graphs.get("fighter")!)).toEqual([
      {
        move: "startup",
        clips: ["startup", "active", "recovery"],
        startup: 8,
        active: 3,
        recovery: 14,
        onHit: { first: 4, last: 6 },
        onBlock: { first: -4, last: -2 },
      },
    ]);
  });

  test.each([
    [false, 1, 4],
    [false, 3, 6],
    [true, 1, -4],
    [true, 3, -2],
  ])(
    "played out, guarding %s, contact on active tick %i gives %i",
    async (guarding, activeTick, advantage) => {
      expect(await playedAdvantage(hitstop, guarding, activeTick)).toBe(advantage);
    },
  );
});

test("hitstop that differs between the fighters moves the advantage, on paper and in play", async () => {
  const hitstop = "{ self: 1t, target: 4t }";
  const { pack } = await fighters(hitstop);
  expect(frameData(pack.graphs.get("fighter")!)[0]!.onHit!.first).toBe(7);
  expect(await playedAdvantage(hitstop, false, 1)).toBe(7);
});
