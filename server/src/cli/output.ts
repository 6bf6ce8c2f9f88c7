import { lstatSync } from "node:fs";
import { appendFile, mkdir, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf } from "../content/problems.ts";

export interface OutputOptions {
  json?: boolean;
}

/** Prints a command's result: `data` under `--json`, otherwise the text for people. */
export function printResult(options: OutputOptions, data: object, text: () => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(data) : text()}\n`);
}

/** The line for a command that was given no pack, lest its result be taken for that of the project around it. */
export function builtInPackNote(command: string, path: string | undefined): string[] {
  return path === undefined ? [`Using the built-in pack. For your own, run: fray ${command} PACK`] : [];
}

/** Makes the folders of a command's output files and tries each, so that a bad path is found before the work. */
export async function prepareOutputs(...files: (string | undefined)[]): Promise<void> {
  for (const file of files) {
    if (!file) continue;
    try {
      await mkdir(dirname(file), { recursive: true });
      const existed = lstatSync(file, { throwIfNoEntry: false });
      // Opening a pipe or a device only to close it would tell its reader that the output is over.
      if (existed && !existed.isFile() && !existed.isDirectory()) continue;
      await appendFile(file, "");
      if (!existed) await rm(file);
    } catch (cause) {
      throw new Error(`cannot write ${file}: ${messageOf(cause)}`, { cause });
    }
  }
}

/** Shows one line of progress on a terminal, and nothing elsewhere. An empty line clears it. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[2K${line}`);
}

/** Ends a command that failed. An error's `problems`, if it has any, go into the JSON too. */
export function reportFailure(error: unknown, json: boolean): void {
  const message = messageOf(error);
  const problems = error instanceof Error && "problems" in error ? error.problems : undefined;
  if (json) process.stdout.write(`${JSON.stringify({ ok: false, error: message, problems })}\n`);
  else process.stderr.write(`fray: ${message}\n`);
  process.exitCode = 1;
}
