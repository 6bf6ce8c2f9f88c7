// What a battle that is larger than the screen adds to the page: a minimap, fog, and a spectator's choice of seat.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { BattleClient, Seat } from "../../../src/index.ts";
import { drawFog } from "../draw/fog.ts";
import { Minimap } from "../draw/minimap.ts";
import { penOf } from "../draw/paint.ts";
import type { Stage } from "../draw/stage.ts";
import type { HudProps } from "./frames.tsx";

/** Metres. An arena no larger than this is mostly on the screen. */
const SMALL_ARENA = 60;
/** Fog is drawn this coarsely, which also softens its edges. */
const FOG_PIXEL = 6;
/** Where a formula decides how far each unit sees, only the shadows of walls are drawn. */
const UNKNOWN_SIGHT = 40;
const MOST_FRAMES = 8;
const RETRY_MS = 100;

export function WorldMap({ battle, pilot }: HudProps): JSX.Element | null {
  const canvas = useRef<HTMLCanvasElement>(null);
  const minimap = useMemo(() => new Minimap(), []);
  const { arena, units, objectives, encounter } = battle;
  const radius = encounter?.view.radius ?? null;
  const eyes = battle.me ?? battle.following?.unit;
  useEffect(() => {
    if (!canvas.current) return;
    const { clientWidth, clientHeight } = canvas.current;
    if (clientWidth === 0) return;
    canvas.current.width = clientWidth * Math.min(2, devicePixelRatio);
    canvas.current.height = clientHeight * Math.min(2, devicePixelRatio);
    const viewer = { team: pilot.team, own: eyes?.id ?? null, focus: eyes ?? { x: 0, y: 0 } };
    minimap.draw(penOf(canvas.current), { arena, radius, units, objectives, ...viewer });
  });
  if (
    radius === null &&
    !encounter?.view.fog &&
    (!arena || Math.max(arena.width, arena.height) <= SMALL_ARENA)
  )
    return null;
  const { x, y } = Minimap.spanOf(arena, radius);
  const shape = { "--across": x / Math.max(x, y), "--down": y / Math.max(x, y) };
  return <canvas ref={canvas} class="minimap" role="img" aria-label="Map" style={shape} />;
}

/** Call it after each frame of the stage. */
export function showFog(
  canvas: HTMLCanvasElement | null,
  stage: Stage,
  battle: BattleClient,
  team: number,
): void {
  const fog = battle.encounter?.view.fog;
  if (!canvas || !fog) return;
  const { clientWidth: x, clientHeight: y } = canvas;
  if (canvas.width !== Math.ceil(x / FOG_PIXEL)) canvas.width = Math.ceil(x / FOG_PIXEL);
  if (canvas.height !== Math.ceil(y / FOG_PIXEL)) canvas.height = Math.ceil(y / FOG_PIXEL);
  drawFog(penOf(canvas), {
    arena: fog.walls ? battle.arena : null,
    seers: battle.units.filter((unit) => unit.alive && unit.team === team),
    sight: fog.sight ?? UNKNOWN_SIGHT,
    from: stage.groundAt({ x: 0, y: 0 }),
    to: stage.groundAt({ x, y }),
  });
}

/** The seats that get a party frame: all of a small team, and of a large one those that are nearest. */
export function partyOf(battle: BattleClient, team: number): Seat[] {
  const seats = battle.seats.filter((seat) => seat.unit && seat.team === team);
  const eyes = battle.me ?? battle.following?.unit;
  if (!eyes || battle.encounter?.view.radius === null || seats.length <= MOST_FRAMES) return seats;
  // In steps, or frames would come and go with every stride.
  const away = ({ unit }: Seat): number =>
    unit === eyes ? -1 : Math.floor(Math.hypot(unit!.x - eyes.x, unit!.y - eyes.y) / 20);
  const nearest = new Set(seats.toSorted((a, b) => away(a) - away(b)).slice(0, MOST_FRAMES));
  return seats.filter((seat) => nearest.has(seat));
}

export function Follow({ battle, pilot }: HudProps): JSX.Element | null {
  const wanted = useRef(0);
  const { following, seats } = battle;
  if (!following) return null;
  async function follow(index: number): Promise<void> {
    const seat = (wanted.current = (index + seats.length) % seats.length);
    pilot.chosen = null;
    // The connection's own notice says when it is down.
    while (wanted.current === seat && (await battle.follow(seat).catch(() => null)) === "tooFast")
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return (
    <div class="row follow">
      <button
        class="button small"
        aria-label="Follow the previous seat"
        onClick={() => follow(following.index - 1)}
      >
        ‹
      </button>
      <select
        aria-label="Follow"
        value={following.index}
        onChange={(event) => follow(Number(event.currentTarget.value))}
      >
        {seats.map(({ index, name }) => (
          <option key={index} value={index}>
            {index + 1}. {name || "Bot"}
          </option>
        ))}
      </select>
      <button
        class="button small"
        aria-label="Follow the next seat"
        onClick={() => follow(following.index + 1)}
      >
        ›
      </button>
    </div>
  );
}
