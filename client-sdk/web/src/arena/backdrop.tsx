import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Catalog, EncounterEntry, UnitInfo } from "../../../src/index.ts";
import type { SceneUnit } from "../draw/scene.ts";
import { useStage } from "../ui/hooks.ts";

const FRAME_MS = 30;
const STANDING = {
  name: "",
  hp: 1,
  maxHp: 1,
  shield: 0,
  alive: true,
  hidden: false,
  z: 0,
  clip: null,
  clipTicks: 0,
  pose: {},
  buffs: [],
  resources: [],
};

interface BackdropProps {
  catalog: Catalog;
  encounter: EncounterEntry | undefined;
  hero: UnitInfo | undefined;
}

/** Behind the menu: the chosen hero facing the pack's boss, or a rival, in the chosen arena. */
export function Backdrop({ catalog, encounter, hero }: BackdropProps): JSX.Element {
  const chosen = catalog.motion.arenas[encounter?.arena ?? -1];
  // Nothing may stand between the viewer and the two of them.
  const arena = useMemo(() => (chosen ? { ...chosen, walls: [], pillars: [] } : null), [chosen]);
  const versus = new Set(encounter?.seats.map(({ team }) => team)).size > 1;
  const foe = catalog.units.find((unit) =>
    versus ? unit !== hero && encounter?.classes.includes(unit.id) : unit.tags.includes("boss"),
  );
  const y = arena ? Math.min(0, 4 - arena.height / 2) : 0;
  const units: SceneUnit[] = [];
  if (hero) units.push({ ...STANDING, id: 1, team: 1, info: hero, x: -2.2, y: y + 3.2, facing: -0.1 });
  if (foe) units.push({ ...STANDING, id: 2, team: 2, info: foe, x: 1.2, y, facing: 2.15 });
  let drawnAt = 0;
  const { canvas } = useStage((stage, now) => {
    if (now - drawnAt < FRAME_MS) return;
    drawnAt = now;
    const focus = innerWidth > 760 ? { x: -4.8, y: y - 0.5 } : { x: 0.4, y: y + 10.2 };
    const span = { across: 11, down: 17 };
    stage.draw(
      { catalog, arena, units, areas: [], team: 1, own: null, target: null, focus, span, bare: true },
      now,
    );
  });
  return <canvas ref={canvas} class="fill" aria-hidden="true" />;
}
