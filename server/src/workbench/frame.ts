import { headingToRadians, poseParts } from "../../../shared/motion/index.ts";
import type { Catalog } from "../../../shared/wire/index.ts";
import {
  type FrameArea,
  type FrameMode,
  type FrameUnit,
  type Inspection,
  TIMELINE_SECONDS,
  type TreeState,
} from "../../../shared/workbench.ts";
import {
  type Area,
  type Battle,
  explainTree,
  objectivesOf,
  resourceMax,
  type Unit,
  varsOf,
} from "../engine/index.ts";
import { offerTo } from "../mechanics/index.ts";
import type { Trail } from "./trail.ts";

const ICONS_PER_UNIT = 6;

// A designer sees everything, hidden or not, so frames are read from the battle instead of the players' state.

export function frameUnit(unit: Unit, { motion }: Catalog): FrameUnit {
  const { id, name, team, template, hp, maxHp, shield, alive, hidden, body, action } = unit;
  const poses = motion.poses[motion.units[template.index]?.poses ?? -1];
  return {
    id,
    name,
    team,
    template: template.index,
    hp,
    maxHp,
    shield,
    alive,
    hidden,
    x: body.x,
    y: body.y,
    z: body.z,
    facing: headingToRadians(body.facing),
    clip: action.clip?.id ?? null,
    clipTicks: action.played(unit.battle.tick),
    pose: poses ? poseParts(poses, action.pose) : {},
    buffs: unit.buffs.slice(-ICONS_PER_UNIT).map(({ config, stacks }) => ({ buff: config.index, stacks })),
    resources: Array.from(unit.resources ?? [], ([config, value]) => ({
      resource: config.index,
      value,
      max: resourceMax(unit, config),
    })),
    skills: unit.skills.map(({ index }) => index),
  };
}

export function frameArea(area: Area, tick: number): FrameArea {
  const {
    id,
    kind,
    look,
    team,
    x,
    y,
    reach,
    arc = null,
    width = null,
    inner = null,
    startedAt,
    endsAt,
  } = area;
  const progress = (tick - startedAt) / Math.max(1, endsAt - startedAt);
  return {
    id,
    kind,
    look,
    team,
    x,
    y,
    facing: headingToRadians(area.facing),
    reach,
    arc,
    width,
    inner,
    progress,
  };
}

function treeOf(unit: Unit): TreeState | null {
  const report = explainTree(unit);
  if (!report) return null;
  return {
    id: report.tree,
    states: report.states,
    path: report.path.map(({ label }) => label),
    declined: report.declined,
  };
}

export function frameMode(battle: Battle, trail: Trail): FrameMode {
  const { encounter, script, space } = battle;
  const names = (kind: "vars" | "teamVars"): FrameMode["names"]["vars"] =>
    Array.from(encounter?.[kind] ?? [], ([id, { name, secret }]) => ({ id, name, secret }));
  return {
    names: { vars: names("vars"), teamVars: names("teamVars") },
    ...varsOf(battle, { secret: true }),
    objectives: objectivesOf(battle).map((objective) => {
      const { name = objective.id, radius = 0 } = encounter!.objectives[objective.id]!;
      return { ...objective, name, radius };
    }),
    openWalls: space.terrain.open,
    lines: trail.lines,
    tree: script && treeOf(script),
  };
}

/** The unit asked for; failing that the dummy, a boss, or anybody. */
export function inspect(battle: Battle, trail: Trail, id = 0): Inspection | null {
  const { units, pack, tick } = battle;
  const unit =
    battle.unit(id) ??
    battle.named("dummy") ??
    units.find(({ template, team }) => team !== 0 && template.tags.includes("boss")) ??
    units[0];
  if (!unit) return null;
  const offer = offerTo(unit);
  return {
    unit: unit.id,
    mana: unit.mana,
    stats: pack.stats.list.map((stat) => {
      const value = unit.stat(stat);
      return { id: stat.id, value, modified: value !== unit.stats.base(stat.index) };
    }),
    hits: trail.hitsOf(unit),
    spans: trail.spansOf(unit, tick - TIMELINE_SECONDS * pack.settings.tickRate),
    tree: treeOf(unit),
    offer: offer && {
      options: offer.options.map(({ index }) => index),
      until: Number.isFinite(offer.until) ? offer.until : null,
    },
    respawnAt: unit.seat?.respawnAt ?? null,
    values: Object.fromEntries(
      [...pack.registry.values.values()].flatMap((synced) => {
        const value = synced.read(unit);
        return value === undefined ? [] : [[synced.name, value]];
      }),
    ),
  };
}
