// What `fray codegen` writes, compiled by Mono against a stand-in for Colyseus's SDK, and run on the vectors.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { conformanceVectors } from "../../../server/src/codegen/build/vectors.ts";
import { pascal } from "../../../server/src/codegen/model.ts";
import { PROTOCOL } from "../../../server/src/codegen/protocol.ts";
import { packagePath } from "../../../server/src/paths.ts";
import { FRAY, tempFolder } from "../../../server/test/support/server.ts";

const vectors = JSON.parse(JSON.stringify(await conformanceVectors()));
const folder = tempFolder();
const runner = join(folder, "Runner.exe");
const here = (name: string) => join(import.meta.dirname, name);

/** Gives what the compiler had to say. */
function compile(name: string, flags: string[], ...more: string[]) {
  const output = join(folder, name);
  execFileSync(process.execPath, [...FRAY, "codegen", "--output", output, ...flags]);
  const args = ["-langversion:7", "-warn:4", `-recurse:${output}/*.cs`, here("StandIn.cs"), ...more];
  const { stdout, stderr, error } = spawnSync("mcs", args, { encoding: "utf8" });
  return error ? `the C# tests need mcs and mono on PATH: ${error.message}` : stdout + stderr;
}

const run = (job: string, input: object) =>
  JSON.parse(
    execFileSync("mono", [runner, job], { input: JSON.stringify(input), encoding: "utf8", maxBuffer: 1e8 }),
  );

/** Fractions may differ in their last digits; whole numbers may not. */
function near(value: unknown): unknown {
  if (typeof value === "number")
    return Number.isInteger(value) && Math.abs(value) > 1e6 ? value : expect.closeTo(value, 9);
  if (Array.isArray(value)) return value.map(near);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, near(item)]));
}

/** A value with every field filled in. */
function sample(shape, depth = 0) {
  if (shape.kind === "list") return depth > 8 ? [] : [sample(shape.of, depth + 1)];
  if (shape.kind === "map") return depth > 8 ? {} : { key: sample(shape.of, depth + 1) };
  if (shape.kind !== "named") return { number: -2.5, text: 'é"', flag: true, any: [{ a: 300 }] }[shape.kind];
  const { fields, tuple, variants } = PROTOCOL.structures.find(({ name }) => name === shape.name);
  if (variants) {
    const [word, name] = Object.entries(variants).at(-1);
    return { ...sample({ kind: "named", name }, depth + 1), [fields[0].name]: word };
  }
  const values = fields.map((field) => [field.name, sample(field.shape, depth + 1)]);
  return tuple ? values.map(([, value]) => value) : Object.fromEntries(values);
}

beforeAll(() => {
  const said = compile("named", ["--namespace", "Game"], here("Runner.cs"), `-out:${runner}`);
  if (said) throw new Error(said);
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the docs' client compiles without a namespace, beside a game's own Wall and Input", () => {
  const page = readFileSync(packagePath("docs", "unity.md"), "utf8");
  writeFileSync(join(folder, "Docs.cs"), /```csharp\n(.*?)```/s.exec(page)[1]);
  writeFileSync(join(folder, "Own.cs"), "class Wall {} class Input {} class Position {}");
  const own = [join(folder, "Docs.cs"), join(folder, "Own.cs")];
  expect(compile("global", [], ...own, "-target:library", `-out:${join(folder, "Docs.dll")}`)).toBe("");
});

describe("the vectors", () => {
  test.each(Object.entries(vectors.reading.calls))("%s", (name, calls) => {
    const expected = calls.map(({ result, throws }) => (throws ? { throws } : { result }));
    expect(run("Calls", { name: pascal(name), calls })).toEqual(near(expected));
  });

  test.each(vectors.battles.battles)("$encounter is drawn and told as the SDK does", ({ steps }) => {
    const expected = steps.map(({ notices, drawn }) => ({ notices, drawn }));
    const found = run("Battle", { catalog: vectors.battles.catalog, steps });
    const kinds = steps.flatMap(({ notices }) => notices.map((notice) => notice.split(" ")[0]));
    expect(kinds).toEqual(expect.arrayContaining(["spawned", "despawned", "damage", "buff"]));
    expect(found).toHaveLength(expected.length);
    for (const [index, step] of expected.entries()) expect(found[index], `step ${index}`).toEqual(near(step));
  });
});

test("the catalog's classes hold all that the server sends", () => {
  const { catalog } = vectors.battles;
  expect(run("RoundTrip", { values: [["Catalog", catalog]] })).toEqual([near(catalog)]);
});

test("every class reads and writes every field", () => {
  const values = PROTOCOL.structures.map(({ name }) => [name, sample({ kind: "named", name })]);
  expect(run("RoundTrip", { values })).toEqual(values.map(([, value]) => value));
});

test("every message has a method, and a field that is not set is left out", () => {
  const cases = [[{ method: "SendCast", payload: { skill: "bolt" } }, ["cast", { skill: "bolt" }]]];
  for (const { name, ...shapes } of PROTOCOL.toBattle) {
    const [payload, reply] = [shapes.payload, shapes.reply].map((shape) => shape && sample(shape));
    const sent = payload ? [name, payload] : [name];
    cases.push([{ method: `Send${pascal(name)}`, payload }, sent]);
    if (reply) cases.push([{ method: `Request${pascal(name)}`, payload, reply }, [...sent, reply]]);
  }
  for (const [prefix, messages] of Object.entries({ On: PROTOCOL.fromBattle, OnQueue: PROTOCOL.fromQueue })) {
    for (const { name, payload } of messages)
      cases.push([{ method: prefix + pascal(name), payload: sample(payload) }, [name, sample(payload)]]);
  }
  expect(run("Talk", { messages: cases.map(([job]) => job) })).toEqual(cases.map(([, heard]) => heard));
});
