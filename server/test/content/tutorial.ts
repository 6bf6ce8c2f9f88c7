import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { runFray } from "../support/server.ts";

const BLOCK = /(?:`([^`\n]+)`:\n\n)?^```(\w*)\n([^]*?)^```$/gm;
const COMMAND = /^(.+?)(?: <<END\n([^]*?)^END)?$/gm;

function applyDiff(path: string, diff: string): void {
  const without = (sign: string): string =>
    diff
      .split("\n")
      .filter((line) => line && !line.startsWith(sign))
      .map((line) => `${line.slice(1)}\n`)
      .join("");
  const parts = readFileSync(path, "utf8").split(without("+"));
  expect(parts, `one place in ${path} for\n${diff}`).toHaveLength(2);
  writeFileSync(path, parts.join(without("-")));
}

/**
 * Does what docs/tutorial.md says, in `folder`: writes its files, applies its diffs, runs its commands and looks
 * for its output. It gives the arguments of the last command, which starts the server, instead of running that.
 */
export async function followTutorial(folder: string): Promise<string[]> {
  let output = "";
  for (const [, file = "", language, body = ""] of readFileSync(
    packagePath("docs", "tutorial.md"),
    "utf8",
  ).matchAll(BLOCK)) {
    if (language === "yaml") writeFileSync(join(folder, file), body, { flag: "wx" });
    if (language === "diff") applyDiff(join(folder, file), body);
    if (language === "text") for (const line of body.trim().split("\n")) expect(output).toContain(line);
    if (language !== "sh") continue;
    output = "";
    for (const [, line = "", input] of body.matchAll(COMMAND)) {
      const [program, , ...args] = line.split(" ");
      if (args[0] === "serve") return args.slice(1);
      if (program === "cp") {
        cpSync(join(folder, args[0]!), join(folder, args[1]!), { recursive: true });
        continue;
      }
      const { code, stdout, stderr } = await runFray(args, folder, input);
      expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
      output += stdout;
    }
  }
  throw new Error("the tutorial does not end by starting the server");
}
