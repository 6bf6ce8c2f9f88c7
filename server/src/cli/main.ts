#!/usr/bin/env node
import { Console } from "node:console";
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../paths.ts";
import { printResult, reportFailure } from "./output.ts";

interface CommandModule {
  configure(command: Command): void;
}

// Only the command that was asked for is imported, so `fray check` never pays for Colyseus.
const COMMANDS: Record<string, [summary: string, load: () => Promise<CommandModule>]> = {
  serve: ["Run the battle server", () => import("./commands/serve.ts")],
  check: ["Report every mistake in a pack", () => import("./commands/check.ts")],
  test: ["Run a pack's scenarios", () => import("./commands/test.ts")],
  console: ["Try a pack on a training dummy", () => import("./commands/console.ts")],
  sim: ["Run headless battles and report the balance", () => import("./commands/sim.ts")],
  replay: ["Run a recorded battle again and verify it", () => import("./commands/replay.ts")],
  bundle: ["Write a pack as one file, for offline play", () => import("./commands/bundle.ts")],
  load: ["Load a server with bots", () => import("./commands/load.ts")],
  graph: ["Print a behavior tree or an action graph as Mermaid", () => import("./commands/graph.ts")],
  frames: ["Print an action graph's frame data", () => import("./commands/frames.ts")],
  token: ["Print a signed token", () => import("./commands/token.ts")],
  init: ["Make a starter project", () => import("./commands/init.ts")],
  codegen: [
    "Write a C# client, or the state classes for another language",
    () => import("./commands/codegen.ts"),
  ],
};

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
const args = process.argv.slice(2);
const json = args.includes("--json");
// `--json` is an option of each command, and may also stand before it.
if (args[0] === "--json") args.splice(0, 2, ...(args[1] === undefined ? [] : [args[1], "--json"]));
const asked = args[0] === "help" ? args[1] : args[0];
const program = new Command("fray").description("An authoritative battle server").version(version);

// Subcommands inherit this.
program.configureOutput({
  outputError: (message) => reportFailure(message.trim().replace(/^error: /, ""), json),
});
if (json) {
  program.configureOutput({
    // Help and the version.
    writeOut: (text) => printResult({ json }, { ok: true, text: text.trimEnd() }, () => text),
    // The help that stands in for an error when no command is named.
    writeErr: () => reportFailure(`name a command: ${Object.keys(COMMANDS).join(", ")}`, json),
  });
}

// What a plug-in logs must not get into the JSON.
if (json) globalThis.console = new Console(process.stderr);

// `fray replay | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  if (asked !== "serve") process.exit();
});

try {
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    command.option("--json", "print one JSON object on standard output");
    if (name === asked) (await load()).configure(command);
  }
  await program.parseAsync(args, { from: "user" });
} catch (error) {
  reportFailure(error, json);
}
