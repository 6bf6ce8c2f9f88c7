export interface OutputOptions {
  json?: boolean;
}

/** Prints a command's result: `data` under `--json`, otherwise the text for people. */
export function printResult(options: OutputOptions, data: object, text: () => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(data) : text()}\n`);
}

/** Shows one line of progress on a terminal, and nothing elsewhere. An empty line clears it. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[2K${line}`);
}

/** Ends a command that failed. An error's `problems`, if it has any, go into the JSON too. */
export function reportFailure(error: unknown, json: boolean): void {
  const message = error instanceof Error ? error.message : String(error);
  const problems = error instanceof Error && "problems" in error ? error.problems : undefined;
  if (json) process.stdout.write(`${JSON.stringify({ ok: false, error: message, problems })}\n`);
  else process.stderr.write(`fray: ${message}\n`);
  process.exitCode = 1;
}
