import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { tempFolder } from "../support/server.ts";

const STUDIO = `
import { createFray, type Authenticate, type BattleHooks, type Identity } from "./dist/server/src/index.js";
export * as engine from "./dist/server/src/portable.js";

const authenticate: Authenticate = async (token): Promise<Identity> => ({ id: token ?? "", name: "", role: "player" });
const hooks: BattleHooks = { onResult: (battle, { winner }) => battle.send("winner", winner) };
await createFray({ authenticate, hooks });
`;

const CLIENT = `
export * as client from "./dist/client-sdk/src/index.js";
export * as bots from "./dist/loadtest/src/index.js";
`;

const tsc = (cwd: string, ...args: string[]) =>
  promisify(execFile)(process.execPath, [packagePath("node_modules", "typescript", "bin", "tsc"), ...args], {
    cwd,
  }).then(
    ({ stdout }) => stdout,
    ({ stdout }) => stdout as string,
  );

test("the package's declarations compile without skipLibCheck, on types that it installs", async () => {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "dist"));
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(join(folder, "studio.ts"), STUDIO);
  writeFileSync(join(folder, "client.ts"), CLIENT);
  const emit = ["--emitDeclarationOnly", "--noCheck", "--outDir", join(folder, "dist")];
  expect(await tsc(packagePath(), "-p", "tsconfig.build.json", ...emit)).toBe("");

  const strictly = "--noEmit --strict --module nodenext --target es2023 --types node --listFiles";
  const [server, client] = await Promise.all(
    ["studio.ts", "client.ts"].map((file) => tsc(folder, ...strictly.split(" "), file)),
  );
  const errorsIn = (text: string) => text.split("\n").filter((line) => line.includes(": error"));
  expect(errorsIn(server)).toEqual([]);
  // Colyseus's own client does not compile, and the SDK hands one out.
  expect(errorsIn(client).filter((line) => !line.includes("@colyseus/sdk/build/HTTP.d.ts"))).toEqual([]);
  const output = server + client;
  const { packages } = JSON.parse(readFileSync(packagePath("package-lock.json"), "utf8"));
  const read = new Set(output.match(/node_modules\/(@[^/]+\/)?[^/\n]+/g));
  read.delete("node_modules/typescript");
  expect(read).toContain("node_modules/@types/express");
  expect([...read].filter((name) => packages[name].dev)).toEqual([]);
});
