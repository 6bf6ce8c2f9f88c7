// Tests run the product as plain JavaScript, compiled afresh into `.build` for each run. Node then loads it by itself, in
// threads and child processes too, several times as fast as through a TypeScript loader.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build, normalizePath, type Plugin, transformWithOxc } from "vite";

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

/** Each store's thread loads Kysely anew, and its 264 modules are a third of a server's start. */
async function kyselyInOneFile(): Promise<[path: string, code: string][]> {
  const lib = { entry: join(ROOT, "node_modules/kysely/dist/esm/index.js"), formats: ["es" as const] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, minify: false, lib },
  });
  return [
    [join(BUILD, "node_modules/kysely/package.json"), '{ "type": "module", "exports": "./index.js" }'],
    [join(BUILD, "node_modules/kysely/index.js"), output[0].code],
  ];
}

/** Writes only what has changed, so that it does not disturb a run that is under way. */
async function compileAll(): Promise<void> {
  const files = new Map(await kyselyInOneFile());
  for (const source of FOLDERS.flatMap(filesIn).filter(isProduct))
    files.set(compiledPath(source), await compile(source));
  for (const [path, code] of files) {
    if (existsSync(path) && readFileSync(path, "utf8") === code) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  for (const path of filesIn(BUILD)) if (path.endsWith(".js") && !files.has(path)) rmSync(path);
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
