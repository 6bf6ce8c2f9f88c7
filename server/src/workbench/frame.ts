import { headingToRadians, poseParts } from "../../../shared/motion/index.ts";
import type { Catalog } from "../../../shared/wire/index.ts";
import {
  type FrameArea,
  type FrameUnit,
  type Inspection,
  TIMELINE_SECONDS,
  type TreeState,
} from "../../../shared/workbench.ts";
import { type Area, type Battle, explainTree, type Unit } from "../engine/index.ts";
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
  };
}

export function frameArea(area: Area, tick: number): FrameArea {
  const { id, kind, look, team, x, y, reach, arc = null, width = null, startedAt, endsAt } = area;
  const progress = (tick - startedAt) / Math.max(1, endsAt - startedAt);
  return { id, kind, look, team, x, y, facing: headingToRadians(area.facing), reach, arc, width, progress };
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

/** The unit asked for; failing that the dummy, a boss, or anybody. */
export function inspect(battle: Battle, trail: Trail, id = 0): Inspection | null {
  const { units, pack, tick } = battle;
  const unit =
    battle.unit(id) ??
    battle.named("dummy") ??
    units.find(({ template }) => template.tags.includes("boss")) ??
    units[0];
  if (!unit) return null;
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
  };
}
