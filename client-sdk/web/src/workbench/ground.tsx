import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Frame, FrameUnit, WhatIfState } from "../../../../shared/workbench.ts";
import { arenaOf, type Point, type UnitInfo } from "../../../src/index.ts";
import { fillIn } from "../../../src/mode.ts";
import { NO_TEMPLATE } from "../../../src/views.ts";
import { mix } from "../draw/paint.ts";
import type { Scene, SceneUnit } from "../draw/scene.ts";
import { useStage } from "../ui/hooks.ts";
import { bindingsFor, listenToKeys, type Player } from "../ui/keyboard.ts";
import { iconOf } from "../ui/icons.ts";
import { Board, Lines, wordsOf } from "../ui/mode.tsx";
import { type Link, resourcesOf, type Sight } from "./link.ts";

const CASTER = "caster";
/** A hit older than this was skipped over, not watched. */
const FRESH_SECONDS = 0.5;
// The page often shares a laptop with its server, so it paints no faster than frames come,
// and seldom while time stands still.
const FRAME_MS = 28;
const STILL_FRAME_MS = 150;
const SETTLE_MS = 1200;
const LINE_SECONDS = 3.5;

/** Units spawned without a template are not in the catalog. */
const PLAIN_UNIT: UnitInfo = { ...NO_TEMPLATE, color: "#a98bf0" };
const PLAIN_UNITS = [CASTER, "dummy"].map((id) => ({ ...PLAIN_UNIT, id }));

/** `drawn` holds where each unit was last drawn: frames come unevenly, so units glide to their places. */
function sceneOf({ frame, catalog }: Sight, drawn: Map<number, Point>): Scene {
  const units = frame.units.map((unit): SceneUnit => {
    const info = catalog.units[unit.template] ?? PLAIN_UNITS.find(({ id }) => id === unit.name) ?? PLAIN_UNIT;
    const last = drawn.get(unit.id) ?? unit;
    const place = { x: mix(last.x, unit.x, 0.5), y: mix(last.y, unit.y, 0.5) };
    drawn.set(unit.id, place);
    const buffs = unit.buffs.flatMap(({ buff, stacks }) =>
      catalog.buffs.slice(buff, buff + 1).map((entry) => ({ info: entry, stacks })),
    );
    return { ...unit, ...place, info, buffs, resources: resourcesOf(unit, catalog) };
  });
  const inspected = units.find(({ id }) => id === frame.inspection?.unit);
  const caster = units.find(({ name }) => name === CASTER);
  const followed = caster ?? inspected ?? { x: 0, y: 0 };
  return {
    catalog,
    arena: arenaOf(catalog.motion.arenas.find(({ id }) => id === frame.arena)),
    openWalls: frame.mode.openWalls,
    objectives: frame.mode.objectives,
    units,
    areas: frame.areas,
    team: caster?.team ?? 1,
    own: null,
    target: inspected?.id ?? null,
    focus: { x: followed.x + 0.75, y: followed.y - 0.8 },
    span: frame.encounter ? { across: 26, down: 20 } : { across: 11, down: 10 },
  };
}

const casterIn = ({ replay, units }: Frame): FrameUnit | undefined =>
  replay ? undefined : units.find(({ name }) => name === CASTER);

/** The caster is played through console lines, so what is done by keyboard can be saved as a scenario too. */
function casterOf(link: Link): Player {
  const run = (line: string): void => {
    if (casterIn(link.sight.frame)) link.tell("line", { line });
  };
  return {
    move: (x, y) => run(`stick ${CASTER} ${x.toFixed(2)} ${y.toFixed(2)}`),
    button(name, down) {
      if (down) run(`press ${CASTER} ${name}`);
      run(`${down ? "hold" : "release"} ${CASTER} ${name}`);
    },
    skill(index) {
      const { frame, catalog } = link.sight;
      const caster = frame.units.find(({ name }) => name === CASTER);
      const skill = catalog.skills[caster?.skills[index] ?? -1];
      const other =
        frame.units.find(({ id }) => id === frame.inspection?.unit && id !== caster?.id) ??
        frame.units.find((unit) => unit !== caster);
      const target = skill?.targets === "allies" && other?.team !== caster?.team ? caster : other;
      if (!skill || !target) return;
      const named = /^[\w-]+$/.test(target.name) ? target.name : `@${target.id}`;
      const aimed = { none: "", unit: ` ${named}`, ground: ` x=${target.x} y=${target.y}` }[skill.aim];
      run(`cast ${CASTER} ${/\s/.test(skill.id) ? `"${skill.id}"` : skill.id}${aimed}`);
    },
    interact() {
      const { frame, catalog } = link.sight;
      const caster = frame.units.find(({ name }) => name === CASTER);
      const gap = ({ x, y }: Point): number => Math.hypot(x - (caster?.x ?? 0), y - (caster?.y ?? 0));
      const things = frame.units.filter((unit) => unit.alive && catalog.units[unit.template]?.interact);
      const [nearest] = things.sort((a, b) => gap(a) - gap(b));
      if (nearest) run(`interact ${CASTER} @${nearest.id}`);
    },
    nextTarget() {
      const { units, inspection } = link.sight.frame;
      link.inspected = units[(units.findIndex(({ id }) => id === inspection?.unit) + 1) % units.length]?.id;
    },
  };
}

function WhatIfBanner({ from, differsAt, notes, misfit }: WhatIfState): JSX.Element {
  return (
    <div class="panel what-if" role="status" aria-label="What-if">
      <p>
        <b>What-if, not the record.</b> Your draft plays from tick {from}, and{" "}
        {differsAt === null
          ? "hp and places are still as recorded"
          : `parts from the record at tick ${differsAt}`}
        . {notes.join(" ")}
      </p>
      {misfit && <p class="bad">{misfit} This is the last draft that fitted.</p>}
    </div>
  );
}

export function Ground({ link, sight: { frame, catalog } }: { link: Link; sight: Sight }): JSX.Element {
  const seen = useRef({ take: -1, hit: 0, drawn: new Map<number, Point>() });
  const lastPaint = useRef({ at: 0, moment: "", changedAt: 0 });
  const player = useMemo(() => casterOf(link), [link]);
  const { canvas, stage } = useStage((drawn, now) => {
    const latest = link.sight.frame;
    const { current: painted } = lastPaint;
    const moment = `${latest.take} ${latest.tick}`;
    if (moment !== painted.moment) Object.assign(painted, { moment, changedAt: now });
    if (now - painted.at < (now - painted.changedAt < SETTLE_MS ? FRAME_MS : STILL_FRAME_MS)) return;
    painted.at = now;
    if (seen.current.take !== latest.take) seen.current = { take: latest.take, hit: 0, drawn: new Map() };
    drawn.draw(sceneOf(link.sight, seen.current.drawn), now);
    for (const hit of latest.hits) {
      if (
        hit.id > seen.current.hit &&
        !latest.busy &&
        latest.tick - hit.tick < catalog.tickRate * FRESH_SECONDS
      )
        drawn.showHit(hit);
    }
    // It falls when time is taken back, so that those hits show again as they come.
    seen.current.hit = latest.hits.at(-1)?.id ?? 0;
  });
  const caster = casterIn(frame);
  const { mode } = frame;
  const shown = catalog.encounters.find(({ id }) => id === frame.encounter);
  useEffect(() => {
    if (canvas.current) return listenToKeys(canvas.current, bindingsFor(catalog.buttons), player);
  }, [canvas, catalog, player]);

  return (
    <section class="pane ground">
      <canvas
        ref={canvas}
        class="fill"
        tabIndex={0}
        aria-label="The training ground"
        onPointerDown={({ offsetX, offsetY }) =>
          (link.inspected = stage.current?.unitAt({ x: offsetX, y: offsetY }) ?? link.inspected)
        }
      />
      <div class="fill vignette" />
      <div class="notices">
        {frame.whatIf && <WhatIfBanner {...frame.whatIf} />}
        {frame.notice && <p class="panel notice">{frame.notice}</p>}
        {frame.skipped.map((line, index) => (
          <p key={index} class="panel notice bad cut">
            Skipped {line}
          </p>
        ))}
        <Board
          standing={{ ...mode, encounter: shown }}
          objectives={mode.objectives}
          viewer={caster?.team ?? 1}
        />
        <Lines
          lines={mode.lines
            .filter(({ tick }) => frame.tick - tick < LINE_SECONDS * catalog.tickRate)
            .map((line) => ({
              key: line.id,
              speaker: line.speaker,
              text: wordsOf({ ...line, text: fillIn(line.text, line.numbers) }),
            }))}
        />
      </div>
      {caster && (
        <footer class="row">
          {caster.skills.map((index, place) => {
            const skill = catalog.skills[index];
            return (
              skill && (
                <button
                  key={index}
                  class="button small"
                  title={skill.name}
                  aria-label={`Cast ${skill.name}`}
                  onClick={() => player.skill(place)}
                >
                  {iconOf(skill)}
                </button>
              )
            );
          })}
          <span class="dim">Click here, then WASD, J, K, L, Space and 1–9 play the caster.</span>
        </footer>
      )}
    </section>
  );
}
