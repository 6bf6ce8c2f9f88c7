// These fail when the protocol gains something that `fray codegen` or the vectors would not follow.
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { movementVectors } from "../../../server/src/codegen/build/movement-vectors.ts";
import { readingVectors } from "../../../server/src/codegen/build/reading-vectors.ts";
import { PROTOCOL } from "../../../server/src/codegen/protocol.ts";
import { loadPack } from "../../../server/src/content/index.ts";
import { GuardedRoom } from "../../../server/src/rooms/guarded-room.ts";
import { startTestServer } from "../../../server/test/support/server.ts";
import { Predictor } from "../../../shared/motion/index.ts";
import * as wire from "../../../shared/wire/index.ts";
import { connect } from "../../src/index.ts";

test("each message is described with the fields that a battle's room accepts", async () => {
  const accept = vi.spyOn(GuardedRoom.prototype, "accept");
  const server = await startTestServer();
  onTestFinished(() => server.stop());
  await (await (await connect(server.url)).join()).leave();
  const accepted = accept.mock.calls.map(([name, schema]) => {
    const whole = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
    const { properties, type } = whole.anyOf?.[0] ?? whole;
    return [name, properties ? Object.keys(properties) : type !== undefined];
  });
  const described = PROTOCOL.toBattle.map(({ name, payload }) => {
    const structure = PROTOCOL.structures.find((other) => other.name === payload?.name);
    return [name, structure?.fields.map((field) => field.name) ?? payload !== null];
  });
  expect(Object.fromEntries(described)).toEqual(Object.fromEntries(accepted));
});

test("each function for reading the state has vectors", () => {
  const without = {
    encodeEvent: "only the server writes",
    inputToList: "an input may as well be sent by its keys",
    toJson: "only the server writes",
    padded: "only the server writes",
    isForCrowds: "it only foretells a refusal, for menus",
    fromJson: "it is JSON's own parser",
    secretsOf: "the visible lists rest on it",
    motionOf: "it serves prediction, whose walks start from its result",
    stateChecksum: "it is for finding faults in the server",
    refusalReason: "it is the text before a colon",
  };
  const functions = Object.keys(wire).filter((name) => /^[a-z]/.test(name) && !(name in without));
  expect(Object.keys(readingVectors())).toEqual(expect.arrayContaining(functions));
});

test("the walks can be played from their file alone, and they meet obstacles and the air", async () => {
  const { catalog, walks } = JSON.parse(JSON.stringify(movementVectors(await loadPack())));
  const play = ({ template, start, ticks }, arena) => {
    const predictor = new Predictor(catalog, arena, template);
    predictor.restore(start);
    return ticks.map(({ tick, input, abilities }) => {
      predictor.step(tick, input, abilities);
      return JSON.stringify(predictor.save());
    });
  };
  const written = ({ ticks }) => ticks.map(({ after }) => JSON.stringify(after));
  for (const walk of walks) expect(play(walk, walk.arena)).toEqual(written(walk));
  const blocked = walks.filter((walk) => play(walk, -1).at(-1) !== written(walk).at(-1));
  expect(blocked.length).toBeGreaterThan(walks.length / 3);
  expect(walks.some(({ ticks }) => ticks.slice(50).some(({ after }) => after.z > 0))).toBe(true);
});
