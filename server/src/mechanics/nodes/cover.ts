import {
  defineNode,
  distanceBetween,
  field,
  isFree,
  type Mind,
  obstaclesIn,
  type Pillar,
  type Point,
  SUCCESS,
  type Wall,
} from "../../engine/index.ts";
import { paceField, walkTo } from "./walking.ts";
import { best } from "./ways-out.ts";

/** Metres that it leaves between its body and what it hides behind. */
const GAP = 0.3;

export const cover = defineNode({
  type: "cover",
  description:
    "Runs behind a wall or pillar, out of a unit's sight, and succeeds there. It prefers cover that is near " +
    "itself and far from that unit, and fails if there is none.",
  fields: {
    from: field.place().prefault("target").describe("Whom it hides from."),
    within: field.number().prefault(30).describe("The furthest it will go, in metres."),
    pace: paceField,
  },
  build({ from, within, pace }, node) {
    const planOf = node.state((): { spot: Point | undefined } => ({ spot: undefined }));
    return (mind, entering) => {
      const hunter = from(mind.context);
      if (!hunter) return node.fail(mind, "there is nobody to hide from");
      const eye = mind.believed(hunter);
      const plan = planOf(mind);
      if (entering || !isHidden(mind, plan.spot!, eye))
        plan.spot = findCover(mind, eye, within(mind.context));
      if (!plan.spot) return node.fail(mind, "there is no cover");
      const status = walkTo(node, mind, plan.spot, pace(mind.context));
      return status === SUCCESS && !isHidden(mind, mind.unit.body, eye)
        ? node.fail(mind, "it is still seen")
        : status;
    };
  },
});

function isHidden(mind: Mind, place: Point, eye: Point): boolean {
  return !mind.unit.battle.space.clearLine(eye.x, eye.y, place.x, place.y);
}

function findCover(mind: Mind, eye: Point, within: number): Point | undefined {
  const { body, battle, template } = mind.unit;
  const { arena, terrain } = battle.space;
  const props = terrain.blockers.map(({ body: { x, y }, template: { radius } }) => ({ x, y, radius }));
  const side = 2 * (within + template.radius + GAP);
  const near = arena ? obstaclesIn(arena, { x: body.x, y: body.y, width: side, height: side }) : [];
  const spots = [...near, ...props]
    .map((obstacle) => behind(obstacle, eye, template.radius + GAP))
    .filter(
      (spot) =>
        distanceBetween(body, spot) <= within &&
        mind.isInsideLeash(spot) &&
        isFree(arena, spot.x, spot.y, template.radius) &&
        isHidden(mind, spot, eye),
    );
  return best(spots, (spot) => distanceBetween(spot, eye) / 2 - distanceBetween(spot, body));
}

/** Where the line from an eye through an obstacle's centre comes out, `margin` clear of it. */
function behind(obstacle: Wall | Pillar, eye: Point, margin: number): Point {
  const dx = obstacle.x - eye.x;
  const dy = obstacle.y - eye.y;
  const share =
    "radius" in obstacle
      ? (obstacle.radius + margin) / distanceBetween(obstacle, eye)
      : Math.min((obstacle.width / 2 + margin) / Math.abs(dx), (obstacle.height / 2 + margin) / Math.abs(dy));
  return { x: obstacle.x + dx * share, y: obstacle.y + dy * share };
}
