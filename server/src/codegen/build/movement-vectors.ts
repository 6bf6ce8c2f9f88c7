import * as motion from "../../../../shared/motion/index.ts";
import type { LoadedPack } from "../../content/index.ts";
import { type EncounterConfig, motionCatalog, Random } from "../../engine/index.ts";
import { calls, times } from "./calls.ts";

const TICKS = 240;

/** One unit, run by `Predictor` from a seat of an encounter. Each tick has its input and all that came of it. */
function walk(
  catalog: motion.MotionCatalog,
  encounter: EncounterConfig,
  template: number,
  random: Random,
): object {
  const axis = (): number => (random.chance(0.3) ? 0 : Math.max(-1, Math.min(1, random.next() * 3 - 1.5)));
  const button = (): number => 1 << random.below(catalog.buttons.length);
  const arena = encounter.arena?.index ?? -1;
  const { x, y } = encounter.seats[0]!;
  const predictor = new motion.Predictor(catalog, arena, template);
  const push = { pushX: -640, pushY: 215, pushTicks: 9, vz: 600, frozenUntil: 3 };
  const start = {
    ...predictor.save(),
    x: motion.toWire(x),
    y: motion.toWire(y),
    ...(random.chance(0.5) && push),
  };
  predictor.restore(start);
  let stick = { x: axis(), y: axis() };
  let held = 0;
  let abilities = { speed: 9.5, alive: true, move: true, attack: true, cast: true };
  const ticks = times(TICKS, (index) => {
    if (random.chance(0.015)) stick = { x: axis(), y: axis() };
    if (random.chance(0.02)) held = random.chance(0.3) ? button() : 0;
    if (random.chance(0.02))
      abilities = {
        ...abilities,
        speed: 4 + random.next() * 12,
        move: random.chance(0.9),
        attack: random.chance(0.8),
      };
    const input = { ...stick, presses: random.chance(0.05) ? button() : 0, held };
    predictor.step(index + 1, input, abilities);
    return { tick: index + 1, input, abilities, after: predictor.save() };
  });
  return { arena, template, start, ticks };
}

export function movementVectors({ pack }: LoadedPack): object {
  const random = new Random(1, "vectors");
  const signed = (most: number): number => (random.next() * 2 - 1) * most;
  const catalog = motionCatalog(pack);
  const played = pack.encounters.list.filter(({ seats, classes }) => seats.length > 0 && classes.length > 0);
  return {
    calls: {
      headingX: calls(
        motion.headingX,
        times(motion.HEADINGS, (heading) => [heading]),
      ),
      headingY: calls(
        motion.headingY,
        times(motion.HEADINGS, (heading) => [heading]),
      ),
      headingOf: calls(
        motion.headingOf,
        times(100, (index) => [signed(index % 7), signed(index % 5)]),
      ),
      quantiseStick: calls(
        motion.quantiseStick,
        times(60, (index) => [(index - 30) * 0.045]),
      ),
      stride: calls(
        motion.stride,
        times(100, (tick) => [tick % 2 ? signed(20) : -0.45, tick, 30]),
      ),
    },
    catalog,
    walks: played.flatMap((encounter, index) =>
      times(2, (turn) => {
        const template = encounter.classes[(2 * index + turn) % encounter.classes.length]!;
        return walk(catalog, encounter, template.index, random);
      }),
    ),
  };
}
