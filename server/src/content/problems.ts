import { isAbsolute, join, relative } from "node:path";
import type { ProblemCode } from "../engine/index.ts";

export { messageOf } from "../../../shared/message-of.ts";

/** Where something is written. Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column?: number;
  /** In a table: `B4`, or `items!B4` in a workbook. */
  cell?: string;
}

export interface PackProblem extends Place {
  severity: "error" | "warning";
  message: string;
  /** Only the problems that other code must recognise have one. */
  code?: ProblemCode | "duplicate";
}

export function errorAt(place: Place, message: string, code?: PackProblem["code"]): PackProblem {
  return { severity: "error", ...place, message, ...(code && { code }) };
}

export function warningAt(place: Place, message: string): PackProblem {
  return { severity: "warning", ...place, message };
}

export function isError(problem: PackProblem): boolean {
  return problem.severity === "error";
}

/** What was thrown, with the stack that leads a plug-in's author to their own code. */
export function stackOf(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error);
}

export function describeCrash(error: unknown): string {
  return `the battle threw: ${stackOf(error)}`;
}

/** A pack file's path as a terminal can open it: relative when it lies under the working folder. */
export function displayPath(file: string, folder = ""): string {
  if (!folder || isAbsolute(file)) return file;
  const path = join(folder, file);
  const near = relative(process.cwd(), path);
  return near.startsWith("..") ? path : near || ".";
}

export function formatPlace(place: Place, folder = ""): string {
  const column = place.column === undefined ? "" : `:${place.column}`;
  const cell = place.cell === undefined ? "" : ` (cell ${place.cell})`;
  return `${displayPath(place.file, folder)}:${place.line}${column}${cell}`;
}

export function formatProblem(problem: PackProblem, folder = ""): string {
  return `${formatPlace(problem, folder)}: ${problem.severity}: ${problem.message}`;
}

export function sortProblems(problems: readonly PackProblem[]): PackProblem[] {
  return problems.toSorted((a, b) => {
    if (a.file !== b.file) return a.file < b.file ? -1 : 1;
    return a.line - b.line || (a.column ?? 0) - (b.column ?? 0);
  });
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const SHOWN_IN_MESSAGE = 50;

/** A pack that cannot be used. `problems` holds every error and warning; the message shows the first errors. */
export class PackError extends Error {
  readonly problems: PackProblem[];
  /** The folder that the problems' file names are relative to; empty for a pack that is not on disk. */
  readonly folder: string;

  constructor(problems: readonly PackProblem[], folder = "") {
    const sorted = sortProblems(problems);
    const errors = sorted.filter(isError);
    const lines = errors.slice(0, SHOWN_IN_MESSAGE).map((problem) => formatProblem(problem, folder));
    if (errors.length > lines.length) lines.push(`and ${errors.length - lines.length} more`);
    super([`the pack has ${plural(errors.length, "error")}`, ...lines].join("\n"));
    this.name = "PackError";
    this.problems = sorted;
    this.folder = folder;
  }
}
