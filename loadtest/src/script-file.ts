import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, extname, resolve } from "node:path";
import { createJiti } from "jiti";
import { isNode, LineCounter, parseDocument } from "yaml";
import { packagePath } from "../../server/src/paths.ts";
import { defineLoad, planScript, ScriptError, type LoadScript } from "./script.ts";

const SHIPPED = packagePath("loadtest", "scripts");

/** The file that a name stands for: one of the shipped scripts, or else a path. */
export function findScript(name: string): string {
  const shipped = new Map(readdirSync(SHIPPED).map((file) => [basename(file, extname(file)), file]));
  const file = shipped.has(name) ? resolve(SHIPPED, shipped.get(name)!) : resolve(name);
  if (existsSync(file)) return file;
  throw new Error(`no script "${name}": give a file, or one of ${[...shipped.keys()].join(", ")}`);
}

async function importScript(file: string): Promise<LoadScript> {
  // A script may sit in a folder where the package is not installed.
  const virtualModules = { "fray-battle-server/bots": await import("./index.ts") };
  return createJiti(import.meta.url, { virtualModules }).import(file, { default: true });
}

/** Reads and checks a script. Mistakes are reported together, with their file and, in YAML, their line. */
export async function readScript(file: string): Promise<LoadScript> {
  const lineCounter = new LineCounter();
  const isCode = /\.[cm]?[jt]s$/.test(file);
  const document = isCode ? null : parseDocument(await readFile(file, "utf8"), { lineCounter });
  if (document?.errors[0]) throw new Error(`${file}: ${document.errors[0].message}`);
  const script = document ? (document.toJS() as LoadScript) : await importScript(file);
  try {
    planScript(script);
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    throw new ScriptError(error.issues, (issue) => {
      const node = document?.getIn([...issue.path, ...("keys" in issue ? issue.keys.slice(0, 1) : [])], true);
      return isNode(node) && node.range
        ? `${file}:${lineCounter.linePos(node.range[0]).line}: `
        : `${file}: `;
    });
  }
  return defineLoad({ name: basename(file, extname(file)), ...script });
}
