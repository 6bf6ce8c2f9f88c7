import { readFile, stat, writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { loadPack } from "../../content/index.ts";
import { addSettingFlags, givenSettings } from "../../ops/flags.ts";
import { parseSettings, type Settings } from "../../ops/settings.ts";
import { BUILT_IN_PACK } from "../../paths.ts";
import { CombatLog, decodeReplay, MAX_REPLAY_BYTES, verifyReplay } from "../../replay/index.ts";
import type { LogLine } from "../../replay/log.ts";
import { logText, summaryText, totalsText } from "../../replay/text.ts";
import { nameOf } from "../../store/database.ts";
import { type OutputOptions, prepareOutputs, printResult } from "../output.ts";

interface Options extends OutputOptions {
  log?: boolean;
  totals?: boolean;
  quiet?: boolean;
  out?: string;
}

const NAMES = ["data", "databaseUrl", "databaseUrlFile", "pack"] as const;

export function configure(command: Command): void {
  command
    .argument("<replay>", "a replay's file, or a battle's id")
    .option("--totals", "print damage, healing and buff uptime for each unit, instead of the log")
    .option("--log", "print the combat log even with --totals or --json")
    .addOption(new Option("--quiet", "print only the result and the verdict").conflicts(["log", "totals"]))
    .option("--out <file>", "also write the replay to a file")
    .action((name: string, options: Options) =>
      run(name, options, parseSettings(givenSettings(command, NAMES))),
    );
  addSettingFlags(command, NAMES);
}

async function find(name: string, settings: Settings): Promise<Uint8Array> {
  const file = await stat(name).catch(() => undefined);
  if (file?.isDirectory()) throw new Error(`${name} is a folder, not a replay`);
  if (file && file.size > MAX_REPLAY_BYTES)
    throw new Error(`${name} is larger than a replay can be (${MAX_REPLAY_BYTES >> 20} MiB)`);
  if (file) return readFile(name);

  const address = { dataDir: settings.data, url: settings.databaseUrl };
  const { readStoredReplay } = await import("../../store/stored-replay.ts");
  const stored = await readStoredReplay(address, name);
  if (!stored)
    throw new Error(
      `there is no file "${name}", and no replay of a battle with that id in ${nameOf(address)}`,
    );
  return stored;
}

function pluginAdvice(pack: string): string {
  return pack === BUILT_IN_PACK
    ? "Name a pack that has those plug-ins with --pack."
    : `${pack} lacks those plug-ins, or their source has changed. Restore it as it was when the battle was played.`;
}

async function run(name: string, options: Options, settings: Settings): Promise<void> {
  const file = await find(name, settings);
  const replay = decodeReplay(file);
  await prepareOutputs(options.out);
  if (options.out) await writeFile(options.out, file);

  // Code comes only from a pack that the person at the keyboard names, never from the replay.
  const plugins = replay.header.plugins.length > 0 ? (await loadPack(settings.pack)).plugins : [];
  const lines: LogLine[] = [];
  const wantsLog = options.log || !(options.json || options.totals || options.quiet);
  const log = wantsLog ? new CombatLog((line) => lines.push(line)) : undefined;
  const verdict = verifyReplay(replay, plugins, {
    onBattle: (battle) => log?.watch(battle),
    onCommand: (command, result) => log?.command(command, result),
  });

  const { header, result, ticks, commands } = replay;
  const ok = verdict.status !== "mismatch";
  const ending = result && { ...result, totals: undefined };
  const unplayed = verdict.status === "otherRules" || verdict.status === "otherPlugins";
  printResult(
    options,
    { ok, ...verdict, battle: header, ticks, commands, result: ending, log: log && lines },
    () =>
      [
        lines.map((line) => logText(line, header.tickRate)).join("\n"),
        (options.totals || (unplayed && !options.quiet)) && totalsText(verdict.totals),
        summaryText(replay, verdict),
        verdict.status === "otherPlugins" && pluginAdvice(settings.pack),
        options.out && `Written to ${options.out}.`,
      ]
        .filter(Boolean)
        .join("\n\n"),
  );
  if (!ok) process.exitCode = 1;
}
