import { type Stance, stanceAt } from "../../../../client-sdk/src/stance.ts";
import { REMOVAL_REASONS } from "../../../../shared/codes.ts";
import * as wire from "../../../../shared/wire/index.ts";
import { Random } from "../../engine/index.ts";
import { type Call, calls, times } from "./calls.ts";

type Between = (least: number, most: number) => number;

/** Events of every kind, with every packing at its edges, and text that is not events. */
function eventTexts(between: Between): string[] {
  const wholes = [0, 1, 31, 32, 1023, 1024, 2 ** 31, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER];
  const event = (type: string, layout: object, round: number): wire.WireEvent => {
    const flags = { crit: round % 2 === 1, periodic: round % 4 > 1, blocked: round % 8 > 3 };
    const fields = Object.entries(layout).flatMap(([name, packing]): [string, unknown][] => {
      if (packing === "flags")
        return Object.entries({ ...flags, outcome: ["landed", "dodged", "immune"][round % 3] });
      if (packing === "reason") return [[name, REMOVAL_REASONS[round % REMOVAL_REASONS.length]]];
      return [[name, packing === "index" ? between(-1, 40) : wholes[between(0, wholes.length - 1)]]];
    });
    return { type, ...Object.fromEntries(fields) } as wire.WireEvent;
  };
  const patches = times(24, (round) =>
    Object.entries(wire.EVENT_FIELDS).map(([type, layout]) => wire.encodeEvent(event(type, layout, round))),
  ).map((events) => events.join(""));
  const [unknownReason, unknownKind, cutOff] = ["41O", "O12", patches[0]!.slice(0, -1)];
  return ["", ...patches, unknownReason, unknownKind, cutOff];
}

/** With no secrets, with empty ones, and with one of everything. */
function states(): wire.BattleState[] {
  return times(3, (round) => {
    const state = new wire.BattleState({ events: "212", news: '[{"word":"wave","numbers":[2]}]' });
    const secrets = new wire.Secrets();
    for (const [first, layer] of [state, secrets].slice(0, round).entries()) {
      layer.units.set("0", new wire.UnitState({ id: 1 + 10 * first }));
      layer.buffs.set("0", new wire.BuffState({ id: 2 + 10 * first }));
      layer.areas.set("0", new wire.AreaState({ id: 3 + 10 * first }));
    }
    if (round === 2) secrets.events = "234";
    if (round > 0) state.secrets.set("0", secrets);
    return state;
  });
}

function hero(): wire.UnitState {
  const unit = new wire.UnitState({
    id: 7,
    extra: '{"resources":[[2,0.25,5]],"values":{"a":1,"b":"public"}}',
  });
  // Not in the bar's order, which a map does not keep.
  for (const place of [2, 0, 1]) {
    const skill = {
      skill: 10 + place,
      charges: 1,
      readyAt: 50 * place,
      rechargeAt: 60 * place,
      interval: 60,
    };
    unit.skills.set(String(place), new wire.SkillState(skill));
  }
  return unit;
}

/** It walks, turns through north, misses ticks, freezes in a hitstop, changes clip and teleports. */
const PATH: Stance[] = [
  { tick: 10, x: 0, y: 0, z: 0, facing: 250, clip: 1, played: 3 },
  { tick: 11, x: 0.17, y: -0.05, z: 0.4, facing: 6, clip: 1, played: 4 },
  { tick: 14, x: 4, y: -1, z: 0, facing: 200, clip: 2, played: 0 },
  { tick: 15, x: 4, y: -1, z: 0, facing: 200, clip: 2, played: 0 },
  { tick: 16, x: -9, y: 8, z: 0, facing: 72, clip: 0, played: 0 },
];

/** By the name of the function. A list of units, buffs or areas is given as their ids. */
export function readingVectors(): Record<string, Call[]> {
  const random = new Random(1, "vectors");
  const between: Between = (least, most) => least + random.below(most - least + 1);
  const courses = times(60, (index): wire.Course => {
    const [x, y, vx, vy] = times(4, () => between(-3000, 3000)) as [number, number, number, number];
    const far = index % 4 === 0 ? `${x * 100},${y},${vx},${vy * 50}` : index % 4 === 1 ? "" : undefined;
    return { x, y, vx, vy, movedAt: between(0, 100_000), far };
  });
  const ids = (list: (state: wire.BattleState) => { id: number }[]): Call[] =>
    calls(
      (state: wire.BattleState) => list(state).map(({ id }) => id),
      states().map((state): [wire.BattleState] => [state]),
    );
  return {
    // 45 and 15 centimetres a second fall on halves, which round up.
    travelled: calls(
      wire.travelled,
      times(120, (index) => [
        [45, -15, between(-30_000, 30_000)][index % 3]!,
        index,
        index + between(0, 90),
        30,
      ]),
    ),
    courseOf: calls(
      wire.courseOf,
      courses.map((course) => [course]),
    ),
    positionOf: calls(
      wire.positionOf,
      courses.map((course) => [
        course,
        { tick: course.movedAt + between(0, 300), tickRate: between(10, 60) },
      ]),
    ),
    decodeEvents: calls(
      wire.decodeEvents,
      eventTexts(between).map((text) => [text]),
    ),
    visibleUnits: ids(wire.visibleUnits),
    visibleBuffs: ids(wire.visibleBuffs),
    visibleAreas: ids(wire.visibleAreas),
    visibleEvents: calls(
      wire.visibleEvents,
      states().map((state): [wire.BattleState] => [state]),
    ),
    newsOf: calls(wire.newsOf, [
      [new wire.BattleState()],
      [new wire.BattleState({ news: '[{"word":"é","text":"{1}","data":{"_type":[null]}}]' })],
      ...states().map((state): [wire.BattleState] => [state]),
    ]),
    skillsOf: calls(wire.skillsOf, [
      [hero(), null],
      [hero(), new wire.Secrets({ skills: "0,1,0,90;2,0,3,0;5,1,1,1" })],
    ]),
    extraOf: calls(wire.extraOf, [
      [new wire.UnitState(), {}],
      [hero(), { 8: { values: { a: 2 } } }],
      [hero(), { 7: { resources: [[0, 30, 100]], values: { b: ["own"] } } }],
    ]),
    stanceAt: calls(
      stanceAt,
      times(33, (index) => [PATH, 9 + index / 4]),
    ),
  };
}
