import { Decoder } from "@colyseus/schema";
import { BattleClock } from "../../../../client-sdk/src/clock.ts";
import { Mirror, type Notice } from "../../../../client-sdk/src/mirror.ts";
import { BattleState, type Catalog } from "../../../../shared/wire/index.ts";
import type { LoadedPack } from "../../content/index.ts";
import { Battle, despawn, Random, spawn, type Unit } from "../../engine/index.ts";
import { catalogOf, Projection } from "../../rooms/index.ts";
import { plain } from "./calls.ts";

const PATCHES = 50;
/** The connection is lost for some ticks after this many patches, and a full state follows. */
const RECONNECT_AT = 40;

/** What one player's client holds after each of a run of ticks, from the middle of a fight among bots. */
function* statesOf(
  { pack }: LoadedPack,
  encounter: string,
  every: number,
): Generator<{ state: BattleState; full: boolean }> {
  const battle = new Battle(pack, { seed: 1, encounter });
  const projection = new Projection(battle);
  battle.apply({ type: "takeSeat", player: "p", name: "Player" });
  battle.apply({ type: "leaveSeat", player: "p" });
  const viewer = projection.addViewer("p");
  const decoder = new Decoder(new BattleState());
  let guest: Unit | null = null;
  for (let patch = 0; patch < PATCHES; patch++) {
    const skipped = patch === 0 ? 8 * pack.settings.tickRate : patch === RECONNECT_AT ? 40 : 0;
    if (patch === 10)
      guest = spawn(battle, { template: battle.seats[0]!.unit.template, team: 1, x: 0, y: 0 });
    if (patch === 20) despawn(guest!);
    for (let tick = 0; tick < skipped + every; tick++) battle.step();
    projection.flush();
    if (skipped > 0) decoder.decodeResync(projection.fullState(viewer), { offset: 1 });
    else decoder.decode(viewer.frame!.payload, { offset: 1 });
    yield { state: decoder.state, full: skipped > 0 };
  }
}

function noticeText([name, payload]: Notice): string[] {
  if (name === "unitAdded" || name === "unitRemoved" || name === "spawned" || name === "despawned")
    return [`${name} ${payload.id}`];
  if (name === "combat") return [`${payload.type} ${payload.source?.id ?? 0} ${payload.target?.id ?? 0}`];
  if (name !== "buffChanged") return [];
  return [`buff ${payload.buff.id} ${payload.change} ${payload.reason ?? ""}`.trim()];
}

/** JSON has no infinity, so a permanent buff's times are null. */
function drawn({ units, areas }: Mirror): object {
  return plain({
    units: units.list.map(({ id, x, y, z, facing, clip, clipTicks, buffs }) => ({
      ...{ id, x, y, z, facing, clip, clipTicks },
      buffs: buffs.map(({ id, stacks, remaining, duration }) => ({ id, stacks, remaining, duration })),
    })),
    areas: areas.list.map(({ id, x, y }) => ({ id, x, y })),
  });
}

/** States arrive unevenly and then over a slower route, and a frame is drawn after each. */
function stepsOf(loaded: LoadedPack, catalog: Catalog, encounter: string, every: number): object[] {
  const random = new Random(1, "vectors");
  const clock = new BattleClock(catalog.tickRate, 0);
  let now = 0;
  const mirror = new Mirror(catalog, () => clock.serverTick(now), true);
  const steps: object[] = [];
  for (const { state, full } of statesOf(loaded, encounter, every)) {
    const delay = 20 + random.next() * 25 + (steps.length > 15 ? 150 : 0);
    const arrivesAt = (now = Math.max(now, Math.round(state.tick * clock.tickMs + delay)));
    const ping = steps.length % 20 === 5 ? 2 * Math.round(delay) : undefined;
    if (ping) clock.pingReturned(ping);
    if (full || state.phase !== "running") clock.stopAt(state.tick);
    if (state.phase === "running") clock.patchArrived(state.tick, now);
    const raised = mirror.read(state, !full);
    const notices = raised.flatMap(noticeText).sort();
    const despawned = raised.flatMap(([name, unit]) => (name === "despawned" ? [unit.id] : []));
    now += Math.round(random.next() * 20);
    const viewTick = clock.viewTick(now);
    for (const unit of mirror.units.list) unit.interpolate(viewTick);
    for (const area of mirror.areas.list) area.extrapolate(clock.arrivingTick(now));
    steps.push({
      ping,
      arrivesAt,
      full,
      despawned,
      state: plain(state),
      notices,
      drawnAt: now,
      drawn: drawn(mirror),
    });
  }
  return steps;
}

export function battleVectors(loaded: LoadedPack): object {
  const catalog = catalogOf(loaded);
  const battles = ["dragon-lair", "survival"].map((encounter, index) => ({
    encounter,
    // The second has a patch for every other tick.
    steps: stepsOf(loaded, catalog, encounter, 1 + index),
  }));
  return { catalog, battles };
}
