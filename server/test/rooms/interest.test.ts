import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { newsOf, positionOf, stateChecksum } from "../../../shared/wire/index.ts";
import { loadPack } from "../../src/content/index.ts";
import { canSee, distanceBetween, Random, type Battle, type Unit } from "../../src/engine/index.ts";
import { problemsOf } from "../support/packs.ts";
import { Cinema, type Screen } from "./screens.ts";
import { clientView, serverView } from "./views.ts";

const { pack } = await loadPack(fileURLToPath(new URL("view-pack.yaml", import.meta.url)));
const TICKS = Number(process.env.VIEW_TICKS ?? 3000);

function field(encounter: string) {
  const cinema = new Cinema(pack, encounter);
  const [ann, amy, bob] = ["ann", "amy", "bob"].map((name, seat) => cinema.seat(name, seat));
  return { cinema, battle: cinema.battle, run: cinema.run.bind(cinema), ann: ann!, amy: amy!, bob: bob! };
}

const names = ({ state }: Screen) => [...state.units.values()].map(({ name }) => name).sort();

/** The documented rule, worked out the slow way. With `edge`, it is as far as a unit may stay in view. */
function inView(battle: Battle, { viewer }: Screen, unit: Unit, edge: boolean, anyRadius = false): boolean {
  const { radius, fog, allies, always } = battle.encounter!.view;
  const eyes = viewer.seat ?? (fog?.spectators === false ? null : viewer.followed);
  const within = (from: { body: { x: number; y: number } }, range: number) =>
    distanceBetween(from.body, unit.body) <= range + (edge ? Math.max(1, range / 10) : 0) + 1e-9;
  const line = ({ body: from }: Unit, aside: number) => {
    const turn = Math.atan2(unit.body.y - from.y, unit.body.x - from.x) + Math.PI / 2;
    const [x, y] = [unit.body.x + Math.cos(turn) * aside, unit.body.y + Math.sin(turn) * aside];
    return battle.space.clearLine(from.x, from.y, x, y);
  };
  const sees = (seer: Unit) =>
    within(seer, fog!.sight(seer.mind.context)) && (edge ? [0, 0.5, -0.5] : [0]).some((by) => line(seer, by));
  const spots = (team: number) =>
    unit.team === team || battle.units.some((seer) => seer.alive && seer.team === team && sees(seer));
  if (!canSee(viewer.seat?.unit ?? null, unit)) return false;
  if (unit === eyes?.unit || always.some((tag) => unit.template.tags.includes(tag))) return true;
  if (allies && eyes && unit.seat?.team === eyes.team && unit.team === eyes.team) return true;
  if (fog && !(eyes ? [eyes.team] : [1, 2]).every(spots)) return false;
  if (anyRadius || radius === undefined || !eyes) return true;
  // A spectator's view stays where it was while the followed unit is hidden.
  return within(!viewer.seat && eyes.unit.hidden ? { body: viewer } : eyes.unit, radius);
}

/** Every unit that the last tick's messages name, in any field, event or announcement. */
function named({ changes, events, state }: Screen): number[] {
  const ids = changes.flatMap(({ field: name, value, ref }) =>
    name === "source" || name === "owner" || (name === "id" && "hp" in ref) ? [value as number] : [],
  );
  for (const event of events) if (event.type !== "buffRemoved") ids.push(event.source, event.target);
  for (const { unit = 0 } of changes.length > 0 ? newsOf(state) : []) ids.push(unit);
  return ids.filter((id) => id !== 0);
}

test.each(["near", "fog", "both", "slow"])(
  "%s: through thousands of ticks of coming and going, with reconnects, each client holds its view and no more",
  (encounter) => {
    const warned = vi.spyOn(console, "warn");
    const { cinema, battle, run } = field(encounter);
    const fan = cinema.watch("fan");
    const random = new Random(11, encounter);
    const pick = <T>(items: readonly T[]) => items[random.below(items.length)]!;
    const spot = () => `${random.below(50) - 25} ${random.below(50) - 20}`;
    let spawned = 0;
    function meddle() {
      const [unit, other] = [pick(battle.units), pick(battle.units)].map(({ id }) => `@${id}`);
      const extra = battle.units.find(({ name }) => name.startsWith("extra"))?.name;
      const walk = `stick ${unit} ${random.below(3) - 1} ${random.below(3) - 1}`;
      const line = pick([
        `buff ${unit} ${pick(pack.buffs.list).id} from=${other}`,
        `buff ${unit} poison from=${other}`,
        `cast ${unit} ${pick(["bolt", "halo", "pool", "shout", "sting"])} ${other}`,
        `place ${unit} ${spot()}`,
        walk,
        walk,
        battle.units.length < 14
          ? `spawn extra${spawned++} hero team=${1 + random.below(3)}`
          : `despawn ${extra}`,
        random.below(6) === 0 ? `kill ${unit}` : `revive ${unit}`,
      ]);
      battle.apply({ type: "console", line });
    }

    const tally = { compared: 0, gained: 0, returns: 0, named: 0 };
    /** By screen and unit: the last tick at which it might be in view, and the last at which it need not be. */
    const allowed = new Map<string, number>();
    const near = new Map<string, number>();
    const excused = new Map<string, number>();
    while (battle.tick < TICKS) {
      if (battle.tick % cinema.projection.every === 0 && random.below(2) === 0) meddle();
      if (random.below(100) === 0) fan.viewer.followed = pick(battle.seats);
      run(1);
      if (battle.tick % cinema.projection.every !== 0) continue;
      for (const screen of cinema.screens) {
        const key = (id: number) => `${screen.viewer.player} ${id}`;
        for (const unit of battle.units) {
          if (inView(battle, screen, unit, true)) near.set(key(unit.id), battle.tick);
          // Distance is asked about only now and then, but fog and hiding in every patch.
          if (battle.tick - near.get(key(unit.id))! <= 8 && inView(battle, screen, unit, true, true))
            allowed.set(key(unit.id), battle.tick);
          if (!inView(battle, screen, unit, false) || !excused.has(key(unit.id)))
            excused.set(key(unit.id), battle.tick);
        }
        if (random.below(screen.online ? 200 : 20) === 0) {
          screen.online = !screen.online;
          if (screen.online) cinema.connect(screen);
          tally.returns++;
        }
        if (!screen.online || screen.state.tick !== battle.tick) continue;

        const held = new Set([...screen.state.units.values()].map(({ id }) => id));
        const faults = battle.units.filter(({ id }) =>
          held.has(id) ? allowed.get(key(id)) !== battle.tick : battle.tick - excused.get(key(id))! > 16,
        );
        if (faults.length > 0)
          expect.fail(`${screen.viewer.player} at ${battle.tick}: ${faults.map(({ name }) => name)}`);
        const truth = serverView(battle, screen.viewer.seat?.unit ?? null, ({ id }) => held.has(id));
        const seen = clientView(screen.state, truth);
        truth.areas =
          encounter === "slow" ? truth.areas : truth.areas.filter((id) => seen.areas.includes(id));
        if (!isDeepStrictEqual(seen, truth)) expect(seen).toEqual(truth);
        if (battle.tick % 6 === 0)
          expect(stateChecksum(screen.state)).toBe(stateChecksum(cinema.projection.stateOf(screen.viewer)));
        tally.compared++;
        tally.gained += screen.changes.filter((change) => change.field === "maxHp").length;
        if (!battle.encounter!.view.fog) continue;
        // What happened since a client's last patch may be about a unit that it saw in that one.
        const since = battle.tick - (screen === fan && encounter === "both" ? 6 : cinema.projection.every);
        const ids = named(screen);
        const leaked = ids.filter((id) => !(allowed.get(key(id))! >= since));
        if (leaked.length > 0) expect.fail(`${screen.viewer.player} was told of ${leaked} at ${battle.tick}`);
        tally.named += ids.length;
      }
    }
    expect(warned).not.toHaveBeenCalled();
    expect(tally.compared).toBeGreaterThan(TICKS);
    expect(tally.gained).toBeGreaterThan(TICKS / 10);
    expect(tally.returns).toBeGreaterThan(TICKS / 200);
    expect(tally.named > TICKS / 2).toBe(battle.encounter!.view.fog !== undefined);
  },
);

describe("a radius", () => {
  test("holds what is near and what is always in view, and nothing flickers at its edge", () => {
    const { run, ann } = field("near");
    expect(names(ann)).toEqual(["ann", "boss"]);
    const sightings = [15.2, 14.9, 15.2, 14.9, 16.4, 16.6, 16.4, 15.2].map((far) => {
      run(9, `place bob ${far - 30} 0`);
      return Number(ann.unit("bob") !== undefined);
    });
    expect(sightings).toEqual([0, 1, 1, 1, 1, 0, 0, 0]);
  });

  test("an area comes by its edge, and one who is carried far away sees the new place at once", () => {
    const { run, ann } = field("near");
    run(1, "place bob -10 0", "cast bob pool", "cast bob halo");
    expect([names(ann), [...ann.state.areas.values()].map(({ reach }) => reach)]).toEqual([
      ["ann", "boss"],
      [600],
    ]);
    run(1, "place ann 30 25");
    expect([names(ann), ann.state.areas.size]).toEqual([["ann", "boss", "hero"], 0]);
  });

  test("a far fight costs a client nothing", () => {
    const play = (...lines: string[]) => {
      const { run, ann } = field("near");
      run(40, ...lines);
      return ann.patches;
    };
    expect(play("stick bob 0 1", "buff bob poison", "cast bob pool", "cast bob shout", "kill amy")).toEqual(
      play(),
    );
  });
});

describe("fog", () => {
  test("a team shares its sight, which walls and a formula bound", () => {
    const { run, ann } = field("fog");
    const sees = (...lines: string[]) => (run(3, ...lines), ann.unit("bob") !== undefined);
    expect(names(ann)).toEqual(["amy", "ann", "boss"]);
    expect(sees("place bob -20 30")).toBe(true);
    expect(sees("buff amy blind")).toBe(false);
    expect(sees("unbuff amy blind")).toBe(true);
    expect(sees("kill amy")).toBe(false);
    expect(sees("place ann -3 20", "place bob 3 20")).toBe(false);
  });

  test("a unit at a wall's corner does not flicker", () => {
    const { run, ann } = field("fog");
    run(1, "place ann -3 28");
    const sightings = [27.8, 28.2, 27.8, 28.2, 27.8, 26, 27.8].map((y) => {
      run(3, `place bob 3 ${y}`);
      return Number(ann.unit("bob") !== undefined);
    });
    expect(sightings).toEqual([0, 1, 1, 1, 1, 0, 0]);
  });

  test("every byte and checksum is the same whatever is done in the fog", () => {
    const play = (...lines: string[]) => {
      const { run, ann, cinema } = field("fog");
      const fan = cinema.watch("fan");
      run(5, "buff ann poison from=bob");
      run(20, ...lines);
      cinema.projection.acknowledge(2, lines.length, 7);
      run(40, "stick ann 1 0");
      const all = [ann, fan].map(({ patches, viewer }) => [
        patches,
        stateChecksum(cinema.projection.stateOf(viewer)),
        cinema.projection.fullState(viewer),
      ]);
      return all;
    };
    const busy = ["place bob 40 -20", "stick bob 0 1", "buff bob haste", "buff bob poison from=ann"];
    expect(play(...busy, "cast bob pool", "cast bob halo", "cast bob shout", "kill @4")).toEqual(play());
  });

  test("a buff, an area and a hit name their source only while it is seen", () => {
    const { run, ann, bob, battle } = field("fog");
    const { id } = battle.seats[2]!.unit;
    const sources = ({ state, events }: Screen) => [
      ...[...state.buffs.values(), ...state.areas.values()].map(({ source }) => source),
      ...new Set(events.flatMap((event) => (event.type === "damage" ? [event.source] : []))),
    ];
    run(1, "place ann -2 20", "place bob 2 20");
    run(10, "buff ann poison from=bob", "cast bob pool");
    expect(sources(ann)).toEqual([0, 0, 0]);
    expect(sources(bob)).toEqual([id]);
    run(3, "place bob -5 20");
    run(10);
    expect(sources(ann)).toEqual([id, id, id]);
    run(1, "place bob 30 0");
    run(10);
    expect(sources(ann)).toEqual([0, 0, 0]);
  });

  test("one who steps out of it does not tell where it has walked from", () => {
    const { run, ann } = field("fog");
    run(1, "place bob 0 0", "stick bob -1 0");
    while (!ann.unit("bob")) run(1);
    expect(ann.unit("bob")!.x / 100).toBe(positionOf(ann.unit("bob")!, ann.state).x);
  });

  test("a spectator sees what every team does, unless the pack lets them share a team's sight", () => {
    const [closed, open] = ["fog", "both"].map((encounter) => {
      const { run, cinema, battle } = field(encounter);
      const fan = cinema.watch("fan");
      fan.viewer.followed = battle.seats[2]!;
      run(12, "place amy 25 0");
      return names(fan);
    });
    expect([closed, open]).toEqual([
      ["amy", "bob", "boss"],
      ["amy", "bob", "hero"],
    ]);
  });
});

test("fewer patches than ticks lose no event", () => {
  const counts = ["slow", "both"].map((encounter) => {
    const { run, cinema, ann } = field(encounter);
    const fan = cinema.watch("fan");
    run(12);
    ann.patches.length = fan.patches.length = 0;
    run(120, "buff ann poison");
    expect(fan.events).toEqual(ann.events);
    return [ann.events.length, ann.patches.length, fan.patches.length];
  });
  expect(counts).toEqual([
    [11, 120, 40],
    [11, 60, 20],
  ]);
});

test("mistakes in a view are named", async () => {
  const problems = await problemsOf(`
units: { hero: {} }
encounters:
  a: { endless: true, view: { radius: 0, precision: 5, always: [bos] } }
  b: { endless: true, view: { fog: { sight: random() } } }`);
  expect(problems.map(({ message }) => message)).toEqual(
    [/at least 1 m/, /from 0 to 1 m/, /no unit has the tag "bos"/, /random/].map((text) =>
      expect.stringMatching(text),
    ),
  );
});
