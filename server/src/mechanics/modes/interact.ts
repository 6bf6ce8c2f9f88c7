import {
  canSee,
  Context,
  defineEvent,
  defineNode,
  definePlayerCommand,
  distanceBetween,
  field,
  GameEvent,
  noteAct,
  raise,
  type ResultCode,
  SUCCESS,
  type Unit,
  z,
} from "../../engine/index.ts";

export const interacted = defineEvent({
  name: "interacted",
  about: "source",
  description: "It used a unit, which is `event.target`.",
});

function contextOf(user: Unit, thing: Unit): Context {
  const origin = { kind: "unit", id: thing.template.id, skill: null };
  return Object.assign(new Context(user.battle), {
    owner: thing,
    actor: thing,
    source: user,
    target: user,
    origin,
  });
}

/** Whether a unit could use another now, or why not. It changes nothing. */
export function interactGate(user: Unit, thing: Unit | null | undefined): ResultCode {
  if (!user.alive) return "dead";
  const rules = thing?.template.interact;
  if (!user.can("cast") || user.action.busy) return "cannotAct";
  if (!thing || !rules || thing === user || !thing.alive || !canSee(user, thing)) return "badTarget";
  const { body } = thing;
  if (distanceBetween(user.body, body) > rules.reach + thing.template.radius + 1e-9) return "outOfRange";
  if (!user.battle.space.openLine(user.body.x, user.body.y, body.x, body.y)) return "outOfRange";
  return !rules.if || rules.if(contextOf(user, thing)) ? "ok" : "unmet";
}

export function interact(user: Unit, thing: Unit | null | undefined): ResultCode {
  const code = interactGate(user, thing);
  if (code !== "ok" || !thing) return code;
  noteAct(user);
  user.battle.cascade.run(thing.template.id, thing.template.interact!.do, contextOf(user, thing));
  raise(interacted, new GameEvent(user, thing));
  return code;
}

export const interactCommand = definePlayerCommand({
  name: "interact",
  description: "Uses a unit that is in reach.",
  schema: z.strictObject({ target: z.int() }),
  run: ({ target }, unit) => (unit.compulsion ? "cannotAct" : interact(unit, unit.battle.unit(target))),
});

export const interactNode = defineNode({
  type: "interact",
  description: "Uses a unit that is in reach, as a player would, and fails if it cannot.",
  fields: {
    with: field.targets().describe("A unit, or a search whose first unit that it can use is taken."),
  },
  build: (config, node) => (mind) => {
    const used = config.with(mind.context).some((thing) => interact(mind.unit, thing) === "ok");
    mind.unit.battle.settle();
    return used ? SUCCESS : node.fail(mind, "there is nothing that it can use");
  },
});
