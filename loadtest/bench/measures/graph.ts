import { createActor, createMachine } from "xstate";
import { packFromData } from "../../../server/src/content/index.ts";
import { Battle, spawn } from "../../../server/src/engine/index.ts";
import { figure, race, type BenchOptions, type Figure } from "../figure.ts";

// Both go round idle, startup, active, recovery: one transition on a button, and three as a clip ends.

function frayTransition(): () => void {
  const clips = {
    idle: { loop: true, interrupts: [{ to: "startup", when: 'pressed("attack")' }] },
    startup: { length: "1t", needs: "attack", next: "active" },
    active: { length: "1t", needs: "attack", next: "recovery" },
    recovery: { length: "1t", next: "idle" },
  };
  const { pack } = packFromData(
    { graphs: { boxer: { start: "idle", clips } }, units: { boxer: { graph: "boxer" } } },
    [],
  );
  const battle = new Battle(pack, { seed: 1 });
  const { action } = spawn(battle, { template: pack.units.get("boxer") })!;
  const attack = 1 << pack.settings.buttons.indexOf("attack");
  return () => {
    const { clip } = action;
    battle.tick++;
    if (clip!.length === 0) action.press(attack);
    action.act(battle.tick);
    if (action.clip === clip) throw new Error("the graph made no transition");
  };
}

function xstateTransition(): () => void {
  const states = {
    idle: { on: { attack: "startup" } },
    startup: { on: { done: "active" } },
    active: { on: { done: "recovery" } },
    recovery: { on: { done: "idle" } },
  };
  const actor = createActor(createMachine({ initial: "idle", states })).start();
  const [attack, done] = [{ type: "attack" }, { type: "done" }];
  let turn = 0;
  return () => actor.send((turn++ & 3) === 0 ? attack : done);
}

export async function graph({ rounds }: BenchOptions): Promise<Figure[]> {
  const [fray, peer] = await race(rounds * 2, [
    [2_000_000, frayTransition()],
    [50_000, xstateTransition()],
  ]);
  const baseline = { name: "xstate", value: peer! };
  return [
    figure({ name: "A clip transition", unit: "ns", value: fray!, baseline, target: { atMost: 1 / 20 } }),
  ];
}
