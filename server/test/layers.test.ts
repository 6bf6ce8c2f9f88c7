// The linter holds the tree to the table of folders in docs/architecture.md.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../src/paths.ts";
import { tempFolder } from "./support/server.ts";

/** Lints these files in a copy of the project's rules, and names those that break a rule about imports. */
function refused(files: Record<string, string>) {
  const root = tempFolder();
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of [".oxlintrc.json", ".ci/lint-rules.js", "docs/architecture.md"])
    cpSync(packagePath(name), join(root, name));
  for (const [name, text] of Object.entries({ ...files, "package.json": '{ "type": "module" }' })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const oxlint = packagePath("node_modules/oxlint/bin/oxlint");
  const { stdout } = spawnSync(process.execPath, [oxlint, "--format", "json"], {
    cwd: root,
    encoding: "utf8",
  });
  const found: { code: string; filename: string }[] = JSON.parse(stdout).diagnostics;
  return found
    .filter(({ code }) => /layers|no-restricted-imports/.test(code))
    .map(({ filename }) => filename)
    .sort();
}

test("each layer may import what the table gives it, and nothing else", () => {
  const cases: [from: string, allowed: string, wrong: string][] = [
    ["shared/motion", "shared/codes.ts", "shared/wire/state.ts"],
    ["shared/wire", "shared/codes.ts", "server/src/engine/index.ts"],
    ["server/src/engine", "shared/codes.ts", "shared/wire/index.ts"],
    ["server/src/mechanics", "server/src/engine/index.ts", "server/src/engine/battle.ts"],
    ["server/src/console", "server/src/engine/index.ts", "server/src/content/load.ts"],
    ["server/src/diagrams", "shared/diagram.ts", "server/src/console/index.ts"],
    ["server/src/threads", "server/src/paths.ts", "server/src/engine/index.ts"],
    ["server/src/content", "server/src/console/index.ts", "server/src/replay/index.ts"],
    ["server/src/replay", "server/src/content/index.ts", "server/src/store/index.ts"],
    ["server/src/balance", "server/src/replay/index.ts", "server/src/rooms/index.ts"],
    ["server/src/store", "server/src/ops/roles.ts", "server/src/ops/log.ts"],
    ["server/src/rooms", "server/src/store/index.ts", "server/src/workbench/index.ts"],
    ["server/src/workbench", "server/src/rooms/index.ts", "server/src/ops/index.ts"],
    ["server/src/ops", "server/src/workbench/index.ts", "server/src/cli/output.ts"],
    ["client-sdk/src", "shared/wire/index.ts", "server/src/engine/index.ts"],
    ["client-sdk/web", "client-sdk/src/index.ts", "loadtest/src/index.ts"],
    ["loadtest/src", "client-sdk/src/index.ts", "server/src/cli/main.ts"],
    ["server/src/cli", "loadtest/src/index.ts", "loadtest/bench/main.ts"],
    ["loadtest/bench", "server/src/cli/main.ts", "server/test/support/server.ts"],
  ];
  const files = cases.flatMap(([from, allowed, wrong]) => [
    [`${from}/allowed.ts`, `import "./${relative(from, allowed)}";`],
    [`${from}/wrong.ts`, `import "./${relative(from, wrong)}";`],
  ]);
  expect(refused(Object.fromEntries(files))).toEqual(cases.map(([from]) => `${from}/wrong.ts`).sort());
});

test("no way of writing an import gets past, nor a folder that the table lacks", () => {
  const files = {
    "server/src/engine/all.ts": 'export * from "../ops/log.ts";',
    "server/src/engine/dynamic.ts": 'await import("../ops/log.ts");',
    "server/src/engine/inline.ts": 'export type Log = import("../ops/log.ts").Log;',
    "server/src/engine/named.ts": 'export { log } from "../ops/log.ts";',
    "server/src/engine/node.ts": 'import "node:fs";',
    "server/src/engine/package.ts": 'import "fray-battle-server";',
    "server/src/engine/type.ts": 'import type { Log } from "../ops/log.ts"; export type Mine = Log;',
    "server/src/mechanics/colyseus.ts": 'import "@colyseus/core";',
    "server/src/unlisted/new.ts": "export const one = 1;",
  };
  expect(refused(files)).toEqual(Object.keys(files));
});
