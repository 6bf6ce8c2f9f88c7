import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../server/src/paths.ts";
import { FRAY, tempFolder } from "../../../server/test/support/server.ts";

const STOCK = [
  packagePath("node_modules", "@colyseus", "schema", "bin", "schema-codegen"),
  packagePath("shared", "wire", "state.ts"),
];

test.each(["csharp", "gdscript"])(
  "fray codegen writes what Colyseus's own tool does for %s",
  async (target) => {
    const written = async (...args: string[]) => {
      const folder = tempFolder();
      onTestFinished(() => rmSync(folder, { recursive: true }));
      await promisify(execFile)(process.execPath, [...args, `--output=${folder}`, "--namespace=Game"]);
      return readdirSync(folder)
        .filter((name) => name !== "Fray")
        .map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    };
    const [ours, stock] = await Promise.all([
      written(...FRAY, "codegen", "--target", target),
      written(...STOCK, `--${target}`),
    ]);
    expect(ours).not.toEqual([]);
    expect(ours).toEqual(stock);
  },
);
