import {
  type ArenaData,
  arenaWith,
  type Obstacle,
  OPEN_GROUND,
  type Pillar,
  type Point,
  type Wall,
} from "../../../../shared/motion/index.ts";
import { Cell } from "./cell.ts";
import { influenceOn } from "./corners.ts";
import { Sector } from "./sector.ts";

/** What every battle in an arena shares. It is filled in as it is asked for, and follows from the arena alone. */
interface Survey {
  readonly root: Cell;
  readonly doors: readonly Wall[];
  readonly sectors: Map<number, Map<Cell, Sector>>;
}

const surveys = new WeakMap<ArenaData, Survey>();

function surveyOf(ground: ArenaData): Survey {
  let survey = surveys.get(ground);
  if (!survey) {
    const [right, bottom] = [ground.width / 2, ground.height / 2];
    const root = new Cell(ground, { left: -right, top: -bottom, right, bottom }, [
      ...ground.walls,
      ...ground.pillars,
    ]);
    const doors = ground.walls.filter(({ name }) => name !== undefined);
    surveys.set(ground, (survey = { root, doors, sectors: new Map() }));
  }
  return survey;
}

/** The waypoints of a layout for a body of one size, sector by sector. */
export class Mesh {
  readonly arena: ArenaData;
  private readonly radius: number;
  private readonly root: Cell;
  private readonly shared: Map<Cell, Sector>;
  private readonly sectors = new Map<Cell, Sector>();

  constructor({ ground, open, props }: Layout, radius: number) {
    const { root, doors, sectors } = surveyOf(ground ?? OPEN_GROUND);
    const opened = new Set(open);
    const changes: Obstacle[] = [...doors.filter(({ name }) => opened.has(name!)), ...props];
    this.arena = arenaWith(ground ?? OPEN_GROUND, open, props)!;
    this.radius = radius;
    this.root = root.varied(this.arena, changes, influenceOn(radius));
    if (!sectors.has(radius)) sectors.set(radius, new Map());
    this.shared = sectors.get(radius)!;
  }

  sectorAt(point: Point): Sector {
    return this.sectorOf(this.root.leafAt(point));
  }

  sectorOf(cell: Cell): Sector {
    let sector = this.sectors.get(cell);
    if (sector) return sector;
    const neighbours = this.root.leavesAt(cell.bounds).filter((other) => other !== cell);
    const usual = [cell, ...neighbours].every(({ variation }) => variation === null);
    sector = (usual && this.shared.get(cell)) || new Sector(cell, neighbours, this.radius, this.sectors);
    if (usual) this.shared.set(cell, sector);
    this.sectors.set(cell, sector);
    return sector;
  }
}

/** An arena with its doors and props as they stood at one time. It never changes. */
export class Layout {
  readonly ground: ArenaData | null;
  readonly open: readonly string[];
  readonly props: readonly Pillar[];
  private readonly meshes = new Map<number, Mesh>();

  constructor(ground: ArenaData | null, open: readonly string[], props: readonly Pillar[]) {
    this.ground = ground;
    this.open = open;
    this.props = props;
  }

  meshFor(radius: number): Mesh {
    let mesh = this.meshes.get(radius);
    if (!mesh) this.meshes.set(radius, (mesh = new Mesh(this, radius)));
    return mesh;
  }
}
