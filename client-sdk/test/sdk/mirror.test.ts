import { Decoder } from "@colyseus/schema";
import { expect, test } from "vitest";
import { runLine } from "../../../server/src/console/index.ts";
import { loadPack } from "../../../server/src/content/index.ts";
import { Battle, Random } from "../../../server/src/engine/index.ts";
import { catalogOf, Projection } from "../../../server/src/rooms/index.ts";
import { BattleState } from "../../../shared/wire/index.ts";
import { changesIn } from "../../src/changes.ts";
import { Mirror, type Notice } from "../../src/mirror.ts";

function shown({ units, areas, seats }: Mirror) {
  return JSON.stringify([
    units.list.map(({ id, name, hp, x, y, alive, seat, resources, buffs }) => [
      [id, name, hp, x, y, alive, seat?.index, resources],
      buffs.map((buff) => [buff.id, buff.info.id, buff.stacks, buff.endsAt]),
    ]),
    areas.list.map(({ id, look, x, y }) => [id, look, x, y]),
    seats.map(({ unit }) => unit?.id),
  ]);
}

function told(notices: Notice[]) {
  return notices.flatMap(([name, about]) => {
    if (name === "buffChanged") return `${about.change} ${about.buff.id} ${about.reason}`;
    return name === "unitAdded" || name === "unitRemoved" ? `${name} ${about.id}` : [];
  });
}

test("reading only what a patch touched shows and tells the same as reading everything", async () => {
  const loaded = await loadPack();
  const battle = new Battle(loaded.pack, { seed: 1, encounter: "dragon-lair", console: runLine });
  const projection = new Projection(battle);
  const viewer = projection.addViewer("spectator");
  const decoder = new Decoder(new BattleState());
  const { state } = decoder;
  const mirror = () => new Mirror(catalogOf(loaded), () => state.tick, false);
  const [following, rereading] = [mirror(), mirror()];
  projection.flush();
  decoder.decode(projection.fullState(viewer), { offset: 1 });
  for (const each of [following, rereading]) each.read(state, false);

  const heard = new Set<string>();
  decoder.triggerChanges = (changes) => {
    const notices = told(following.read(state, true, changesIn(changes)));
    expect(notices.sort()).toEqual(told(rereading.read(state, true)).sort());
    for (const notice of notices) heard.add(notice.split(" ")[0]!);
    const afresh = mirror();
    afresh.read(state, false);
    expect(shown(following)).toBe(shown(afresh));
  };
  const random = new Random(1, "lines");
  const lines = ["spawn # drill-goblin", "despawn #", "buff # poison", "buff # stealth", "unbuff # stealth"];
  while (battle.tick < 600) {
    // Several in a tick, so that the server reuses one thing's object for another within a patch.
    for (let nth = 0; nth < 3; nth++)
      battle.apply({ type: "console", line: lines[random.below(5)]!.replace("#", `imp${random.below(6)}`) });
    battle.step();
    projection.flush();
    decoder.decode(viewer.frame!.payload, { offset: 1 });
  }
  expect([...heard].sort()).toEqual([
    "added",
    "refreshed",
    "removed",
    "restacked",
    "unitAdded",
    "unitRemoved",
  ]);
});
