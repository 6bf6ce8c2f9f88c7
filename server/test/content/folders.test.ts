import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { folderWith, problemsFrom } from "../support/packs.ts";

const PACK = { "a.yaml": "buffs: { a: {} }" };

test("a link to nothing is a mistake only under a pack file's name", async () => {
  const folder = folderWith(PACK);
  symlinkSync("nowhere", join(folder, "notes"));
  expect((await loadPack(folder)).warnings).toEqual([]);
  symlinkSync("nowhere", join(folder, "b.yaml"));
  expect(await problemsFrom(loadPack(folder))).toMatchObject([
    { file: "b.yaml", message: "there is no such file or folder" },
  ]);
});

test("a file to which an editor added its own ending is not passed over in silence", async () => {
  const loading = loadPack(folderWith({ ...PACK, "b.yaml.txt": "buffs: { b: {} }", "c.txt": "hi" }));
  await expect(loading).rejects.toMatchObject({
    problems: [{ file: "b.yaml.txt", message: expect.stringContaining("save it as plain text") }],
  });
});
