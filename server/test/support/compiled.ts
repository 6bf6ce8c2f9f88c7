// Tests run the product as plain JavaScript, compiled afresh into `.build` for each run. Node then loads it by itself, in
// threads and child processes too, several times as fast as through a TypeScript loader.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin, transformWithOxc } from "vite";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BUILD = join(ROOT, ".build");
const FOLDERS = ["shared", "server/src", "client-sdk/src", "loadtest/src"].map((name) => join(ROOT, name));

const isProduct = (path: string) =>
  path.endsWith(".ts") &&
  FOLDERS.some((folder) => path.startsWith(folder + sep) && !path.startsWith(join(folder, "test") + sep));

const compiledPath = (source: string) => join(BUILD, relative(ROOT, source)).replace(/\.ts$/, ".js");

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

async function compile(source: string): Promise<string> {
  const { code, map } = await transformWithOxc(readFileSync(source, "utf8"), source, {
    target: "es2023",
    typescript: { rewriteImportExtensions: true },
  });
  const inline = Buffer.from(JSON.stringify({ ...map, sourcesContent: undefined })).toString("base64");
  return `${code}//# sourceMappingURL=data:application/json;base64,${inline}\n`;
}

/** Writes only what has changed, so that it does not disturb a run that is under way. */
async function compileAll(): Promise<void> {
  const stale = new Set(existsSync(BUILD) ? filesIn(BUILD).filter((path) => path.endsWith(".js")) : []);
  for (const source of FOLDERS.flatMap(filesIn).filter(isProduct)) {
    const [path, code] = [compiledPath(source), await compile(source)];
    if (stale.delete(path) && readFileSync(path, "utf8") === code) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  for (const path of stale) rmSync(path);
}

/** Vitest's global setup. */
export default async function setup(project: { onTestsRerun(handler: () => Promise<void>): void }) {
  project.onTestsRerun(compileAll);
  await compileAll();
}

/** Gives a test that imports a source file the compiled one. */
export const importCompiled: Plugin = {
  name: "import-compiled",
  enforce: "pre",
  async resolveId(specifier, importer) {
    const found = importer && (await this.resolve(specifier, importer));
    return found && isProduct(join(found.id)) ? normalizePath(compiledPath(found.id)) : found || null;
  },
};
