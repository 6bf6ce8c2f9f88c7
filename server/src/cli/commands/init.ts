import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { loadPack, packJsonSchema } from "../../content/index.ts";
import { packagePath } from "../../paths.ts";
import { type OutputOptions, printResult } from "../output.ts";

const TEMPLATE = packagePath("server", "templates", "starter");
const PACKAGE = "fray-battle-server";

const TSCONFIG = {
  compilerOptions: { target: "es2023", module: "preserve", strict: true, skipLibCheck: true, noEmit: true },
  include: ["pack"],
};

const NPMRC = `# Install Fray from a folder as a copy. A link would hide its dependencies from this project.
install-links=true
`;

const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The package is not on a registry, so the project gets it from where this copy came, or from this copy. */
async function ownSource(): Promise<string> {
  const modules = dirname(packagePath());
  const record = join(modules, ".package-lock.json");
  if (existsSync(record)) {
    const { packages } = JSON.parse(await readFile(record, "utf8")) as {
      packages: Record<string, { resolved?: string }>;
    };
    const source = packages[`node_modules/${PACKAGE}`]?.resolved;
    if (source)
      return source.startsWith("file:")
        ? `file:${resolve(modules, "..", source.slice("file:".length))}`
        : source;
  }
  return `file:${packagePath()}`;
}

/** Files that a project may have already, in which case it keeps its own. */
async function projectFiles(folder: string): Promise<Map<string, string>> {
  const manifest = {
    name:
      basename(folder)
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "") || "game",
    private: true,
    type: "module",
    scripts: {
      start: "fray serve pack --watch",
      test: "fray test pack",
      check: "fray check pack --schema pack.schema.json",
    },
    dependencies: { [PACKAGE]: await ownSource() },
  };
  return new Map([
    ["package.json", asJson(manifest)],
    // A project that exists already has settled how npm installs.
    ...(existsSync(join(folder, "package.json")) ? [] : [[".npmrc", NPMRC] as const]),
    ["tsconfig.json", asJson(TSCONFIG)],
    [".gitignore", "node_modules/\ndata/\n"],
    ["README.md", await readFile(join(TEMPLATE, "README.md"), "utf8")],
  ]);
}

async function contentFiles(): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const name of (await readdir(TEMPLATE, { recursive: true })).sort()) {
    const path = join(TEMPLATE, name);
    if (name !== "README.md" && (await stat(path)).isFile()) files.set(name, await readFile(path, "utf8"));
  }
  const { pack } = await loadPack(join(TEMPLATE, "pack"));
  return files.set("pack.schema.json", JSON.stringify(packJsonSchema(pack)));
}

async function init(path: string, options: OutputOptions): Promise<void> {
  const folder = resolve(path);
  const exists = (name: string): boolean => existsSync(join(folder, name));
  const content = await contentFiles();
  const taken = ["pack", ...content.keys()].find(exists);
  if (taken)
    throw new Error(`${join(path, taken)} exists already, so nothing was written; choose another folder`);

  const project = await projectFiles(folder);
  const kept = [...project.keys()].filter(exists);
  const files = [...content, ...project].filter(([name]) => !kept.includes(name));
  for (const [name, text] of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text, { flag: "wx" });
  }

  const written = files.map(([name]) => name);
  const installed = exists(join("node_modules", PACKAGE));
  const install = kept.includes("package.json")
    ? `npm install ${JSON.stringify(await ownSource())}`
    : "npm install";
  const next = [
    ...(folder === process.cwd() ? [] : [`cd ${/\s/.test(path) ? JSON.stringify(path) : path}`]),
    ...(installed ? [] : [install]),
    "npx fray test pack",
    "npx fray serve pack --watch",
  ];
  printResult(options, { ok: true, folder, written, kept }, () =>
    [
      ...written.map((name) => `wrote ${join(path, name)}`),
      ...kept.map((name) => `kept your ${join(path, name)}`),
      "\nNext:",
      ...next.map((line) => `  ${line}`),
    ].join("\n"),
  );
}

export function configure(command: Command): void {
  command.argument("<dir>", "the project's folder, made if it is not there").action(init);
}
