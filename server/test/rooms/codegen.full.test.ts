import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Metadata } from "@colyseus/schema";
import { expect, onTestFinished, test } from "vitest";
import * as schemas from "../../../shared/wire/state.ts";
import { runFray, tempFolder } from "../support/server.ts";

test("fray codegen writes a C# class for each schema, with its fields in the order of the wire", async () => {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const output = join(folder, "Assets", "My Game");
  const { stdout } = await runFray(["codegen", "--output", output, "--json"]);
  expect(
    JSON.parse(stdout)
      .files.filter((name) => !name.startsWith("Fray/"))
      .sort(),
  ).toEqual(
    Object.keys(schemas)
      .map((name) => `${name}.cs`)
      .sort(),
  );
  for (const [name, type] of Object.entries(schemas)) {
    const source = readFileSync(join(output, `${name}.cs`), "utf8");
    const fields = [...source.matchAll(/Type\((\d+),.*\n\s*public \S+ @?(\w+)/g)].map(([, at, field]) => [
      +at!,
      field,
    ]);
    expect(fields).toEqual([...Object.keys(Metadata.getFields(type)).entries()]);
  }
});
