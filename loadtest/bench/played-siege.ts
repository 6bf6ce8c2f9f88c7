import { Battle, Random, type Observer, type Pack, type Unit } from "../../server/src/engine/index.ts";
import { quantiseStick } from "../../shared/motion/index.ts";
import { decide, type Combatant } from "../src/fighter.ts";
import { usable } from "./live/contenders.ts";

/** Five decisions a second. */
const TICKS_PER_DECISION = 6;
const REPORTS = [
  "spawned",
  "despawned",
  "unitChanged",
  "buffChanged",
  "areaChanged",
  "hit",
  "died",
  "cast",
  "varsChanged",
] as const;

type Listener = (...told: unknown[]) => void;

/** Turns a battle into every player's patches. */
export interface Sync {
  acknowledge(seat: number, seq: number, tick: number): void;
  flush(): void;
}

const combatant = ({ id, team, body: { x, y }, hp, maxHp, alive }: Unit): Combatant => ({
  id,
  team,
  x,
  y,
  hp,
  maxHp,
  alive,
});

/**
 * The siege with a bot in every seat, and no sockets. What the engine reports in a tick is held back until the tick
 * is over, so that all of the sync's work can be timed apart from the engine's.
 */
export class PlayedSiege<Kind extends Sync> {
  readonly battle: Battle;
  readonly sync: Kind;
  private readonly random = new Random(1, "bots");
  /** By kind of report. */
  private readonly listeners = REPORTS.map((): Listener[] => []);
  /** Each report is its kind and three arguments. */
  private readonly reports: unknown[] = [];

  constructor(pack: Pack, makeSync: (battle: Battle) => Kind) {
    const battle = (this.battle = new Battle(pack, { seed: 1, encounter: "siege" }));
    for (const { index } of battle.seats)
      battle.apply({ type: "takeSeat", player: String(index), name: `Bot ${index}`, seat: index });
    const hold = REPORTS.map((name, kind) => [
      name,
      (a: unknown, b: unknown, c: unknown) => this.reports.push(kind, a, b, c),
    ]);
    battle.watch(Object.fromEntries(hold) as Observer);
    battle.watch = (observer) => {
      REPORTS.forEach(
        (name, kind) =>
          observer[name] && this.listeners[kind]!.push(observer[name].bind(observer) as Listener),
      );
      return () => {};
    };
    this.sync = makeSync(battle);
  }

  /** Gives the CPU milliseconds that the sync took, for each tick. */
  play(ticks: number): number {
    let microseconds = 0;
    for (let tick = 0; tick < ticks; tick++) {
      this.think();
      this.battle.step();
      const before = process.cpuUsage();
      this.report();
      this.sync.flush();
      const { user, system } = process.cpuUsage(before);
      microseconds += user + system;
    }
    return microseconds / 1000 / ticks;
  }

  private report(): void {
    const { reports } = this;
    for (let at = 0; at < reports.length; at += 4)
      for (const listener of this.listeners[reports[at] as number]!)
        listener(reports[at + 1], reports[at + 2], reports[at + 3]);
    reports.length = 0;
  }

  private think(): void {
    const { battle, random } = this;
    for (const { index, unit } of battle.seats) {
      if ((battle.tick + index) % TICKS_PER_DECISION !== 0) continue;
      const player = String(index);
      const units = battle.space
        .near(unit.body.x, unit.body.y, battle.encounter!.view.radius!)
        .map(combatant);
      const skills = unit.skills
        .filter((skill) => unit.cooldowns.of(skill).readyAt <= battle.tick)
        .map(({ id }) => usable(id));
      const { x, y, press, cast } = decide({ me: combatant(unit), units, skills }, () => random.next());
      const presses = press ? 1 << battle.pack.settings.buttons.indexOf(press) : 0;
      battle.apply({
        type: "input",
        player,
        x: quantiseStick(x),
        y: quantiseStick(y),
        presses,
        held: 0,
        lag: 0,
      });
      if (cast) battle.apply({ type: "cast", player, ...cast });
      this.sync.acknowledge(index, battle.tick, battle.tick + 1);
    }
  }
}
