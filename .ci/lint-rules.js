import { readFileSync } from "node:fs";
import { posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TABLE = "the table of folders in docs/architecture.md";

// `**` is Math.pow, whose last bit differs between Node versions, and no stock rule bans an operator.
const noExponent = {
  create(context) {
    const check = (node) => {
      if (node.operator.startsWith("**")) context.report({ node, message: "Multiply instead of using **." });
    };
    return { BinaryExpression: check, AssignmentExpression: check };
  },
};

const pathsIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, path]) => path);

const LAYERS = readFileSync(new URL("../docs/architecture.md", import.meta.url), "utf8")
  .split(/^## /m)
  .find((section) => section.startsWith("Folders"))
  .split("\n")
  .filter((line) => line.startsWith("| `"))
  .map((line, rank) => {
    const [, folders, , imports] = line.split("|").map((cell) => cell.trim());
    return { rank, paths: pathsIn(folders), imports };
  });

/** The row that names a file most closely, so that `shared/` does not take in `shared/wire/`. */
function layerOf(file) {
  const holders = LAYERS.flatMap((layer) =>
    layer.paths.filter((path) => file.startsWith(path)).map((path) => ({ layer, path })),
  );
  return holders.sort((a, b) => b.path.length - a.path.length)[0]?.layer;
}

function mayImport(layer, file) {
  const other = layerOf(file);
  if (!other || other === layer) return other === layer;
  if (layer.imports === "The above") return other.rank < layer.rank;
  return pathsIn(layer.imports).some((path) => path === file || other.paths.includes(path));
}

const layers = {
  create(context) {
    const file = relative(ROOT, context.filename).replaceAll(sep, "/");
    const layer = layerOf(file);
    if (!layer)
      return { Program: (node) => context.report({ node, message: `Give this a row in ${TABLE}.` }) };
    const check = ({ source: node }) => {
      const written = node?.value;
      if (typeof written !== "string" || !/^(\.|fray-battle-server($|\/))/.test(written)) return;
      const target = written[0] === "." ? posix.join(posix.dirname(file), written) : "server/src/index.ts";
      if (!mayImport(layer, target))
        context.report({ node, message: `${target} is out of bounds: see ${TABLE}.` });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: "fray" }, rules: { "no-exponent": noExponent, layers } };
