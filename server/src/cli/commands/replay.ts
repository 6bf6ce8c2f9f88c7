import { readFile, stat, writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import type { RunTerms } from "../../../../shared/offline.ts";
import type { LoadedPlugin } from "../../content/index.ts";
import { loadPack, loadPlugins } from "../../content/load.ts";
import { messageOf } from "../../content/problems.ts";
import { addSettingFlags, givenSettings } from "../../ops/flags.ts";
import { parseSettings, type Settings } from "../../ops/settings.ts";
import { BUILT_IN_PACK } from "../../paths.ts";
import {
  CombatLog,
  decodeReplay,
  MAX_REPLAY_BYTES,
  type Replay,
  ReplayPlayer,
  type Verdict,
  verifyReplay,
} from "../../replay/index.ts";
import type { LogLine } from "../../replay/log.ts";
import { printable } from "../../report/index.ts";
import { commandText, logText, summaryText, totalsText, verdictText } from "../../replay/text.ts";
import { nameOf } from "../../store/database.ts";
import { type OutputOptions, prepareOutputs, printResult } from "../output.ts";

interface Options extends OutputOptions {
  log?: boolean;
  totals?: boolean;
  commands?: boolean;
  quiet?: boolean;
  out?: string;
  terms?: string;
}

const NAMES = ["data", "databaseUrl", "databaseUrlFile", "pack"] as const;

export function configure(command: Command): void {
  command
    .argument("<replay>", "a replay's file, or a battle's id")
    .option("--totals", "print damage, healing and buff uptime for each unit, instead of the log")
    .option("--commands", "print every command with its tick, instead of the log")
    .option("--log", "print the combat log even with --totals, --commands or --json")
    .addOption(
      new Option("--quiet", "print only the result and the verdict").conflicts(["log", "totals", "commands"]),
    )
    .option("--out <file>", "also write the replay to a file")
    .addOption(
      new Option(
        "--terms <file>",
        "audit a run that a player made offline, against --pack and these terms (JSON)",
      ).conflicts(["log", "totals", "commands", "out"]),
    )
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

/** 2 is for a replay that was not found wrong, and not verified either. */
const EXIT_CODES: Record<Verdict["status"], number> = {
  match: 0,
  mismatch: 1,
  partial: 2,
  otherRules: 2,
  otherPlugins: 2,
};

/** Code comes only from a pack that the person at the keyboard names, never from the replay. */
async function pluginsIn(
  pack: string,
  { header }: Replay,
): Promise<{ plugins: LoadedPlugin[]; advice?: string }> {
  if (header.plugins.length === 0) return { plugins: [] };
  try {
    const plugins = await loadPlugins(pack);
    if (header.plugins.every(({ hash }) => plugins.some((plugin) => plugin.hash === hash)))
      return { plugins };
    const advice =
      pack === BUILT_IN_PACK
        ? "Name a pack that has those plug-ins with --pack."
        : `${pack} lacks those plug-ins, or their source has changed. Restore it as it was when the battle was played.`;
    return { plugins, advice };
  } catch (error) {
    return { plugins: [], advice: `The plug-ins of ${pack} cannot be loaded: ${messageOf(error)}` };
  }
}

async function audit(file: Uint8Array, termsFile: string, pack: string, options: Options): Promise<void> {
  let terms: RunTerms;
  try {
    terms = JSON.parse(new TextDecoder().decode(await readFile(termsFile))) as RunTerms;
  } catch (cause) {
    throw new Error(`cannot read the terms in ${termsFile}: ${messageOf(cause)}`, { cause });
  }
  const { auditRun } = await import("../../offline/audit.ts");
  const found = auditRun(file, await loadPack(pack), terms);
  printResult(options, found, () => {
    if (!found.ok) return `Refused: ${printable(found.reason)}.`;
    const { reason, winner, ticks } = found.result;
    return `Accepted: ${reason}${winner === null ? "" : `, team ${winner} wins`}, after ${ticks} ticks.`;
  });
  process.exitCode = found.ok ? 0 : 1;
}

const UNAUDITED =
  "It was played offline, so its pack, seed, gear and commands were the player's to choose. To hold it to yours, give --terms.";

async function run(name: string, options: Options, settings: Settings): Promise<void> {
  const file = await find(name, settings);
  if (options.terms) return audit(file, options.terms, settings.pack, options);
  const replay = decodeReplay(file);
  await prepareOutputs(options.out);
  if (options.out) await writeFile(options.out, file);

  const { plugins, advice = replay.header.offline ? UNAUDITED : undefined } = await pluginsIn(
    settings.pack,
    replay,
  );
  const told: LogLine[] = [];
  const wantsLog = options.log || !(options.json || options.totals || options.commands || options.quiet);
  const log = wantsLog ? new CombatLog((line) => told.push(line)) : undefined;
  const verdict = verifyReplay(replay, plugins, {
    onBattle: (battle) => log?.watch(battle),
    onCommand: (command, result) => log?.command(command, result),
  });

  const { header, result, roster, ticks, commands } = replay;
  const foreign = verdict.status === "otherRules" || verdict.status === "otherPlugins";
  // What this Fray made of the tick that differs is not what happened.
  const lines = foreign ? told.filter(({ tick }) => tick < (verdict.tick ?? Infinity)) : told;
  const journal = options.commands ? [...ReplayPlayer.commands(replay)] : undefined;
  const facts = {
    battle: header,
    ticks,
    commands,
    roster,
    result: result && { ...result, totals: undefined },
  };
  printResult(
    options,
    { ok: verdict.status === "match", ...verdict, advice, ...facts, journal, log: log && lines },
    () =>
      [
        lines.map((line) => logText(line, header.tickRate)).join("\n"),
        journal?.map((command) => commandText(command, header.tickRate)).join("\n"),
        (options.totals || (foreign && wantsLog)) && totalsText(verdict.totals),
        `${summaryText(replay)}\n${verdictText(verdict)}`,
        advice,
        options.out && `Written to ${options.out}.`,
      ]
        .filter(Boolean)
        .join("\n\n"),
  );
  process.exitCode = EXIT_CODES[verdict.status];
}
