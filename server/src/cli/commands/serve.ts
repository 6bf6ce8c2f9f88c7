import type { Command } from "commander";
import { addSettingFlags, givenSettings } from "../../ops/flags.ts";
import { collectSeldom, keepPm2AgentIdle, runUntilStopped } from "../../ops/lifetime.ts";
import { createLog } from "../../ops/log.ts";
import { startServer } from "../../ops/server.ts";
import { SETTINGS, parseSettings, variableOf, type SettingName } from "../../ops/settings.ts";
import { printResult, type OutputOptions } from "../output.ts";

const NAMES = Object.keys(SETTINGS) as SettingName[];

export function configure(command: Command): void {
  command.argument("[pack]", "the pack's folder or file (FRAY_PACK, default the built-in pack)");
  addSettingFlags(
    command,
    NAMES.filter((name) => name !== "pack"),
  );

  command.action(async (pack: string | undefined, options: OutputOptions) => {
    const input = { ...givenSettings(command, NAMES), ...(pack && { pack }) };
    const log = createLog(parseSettings(input).logLevel, options.json ? 2 : 1);
    const known = NAMES.map(variableOf);
    const variables = Object.keys(process.env).filter(
      (name) => name.startsWith("FRAY_") && !known.includes(name),
    );
    if (variables.length > 0) log.warn({ variables }, "these variables are not settings");

    keepPm2AgentIdle();
    const server = await startServer(input, log);
    runUntilStopped(server, log);
    collectSeldom();

    // The link holds a token, so it is shown only to a person, never to whatever collects the log.
    if (!options.json && !process.stdout.isTTY) return;
    const { url, id: node } = server;
    const token = await server.signToken({ role: "gm", id: "designer", name: "Designer" });
    await new Promise((flushed) => log.flush(flushed));
    printResult(options, { url, port: Number(new URL(url).port || 80), node, pack: server.pack }, () =>
      ["", `  Play       ${url}/`, `  Workbench  ${url}/workbench#token=${token}`, ""].join("\n"),
    );
  });
}
