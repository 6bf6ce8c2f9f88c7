import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type LoadedPack, packFromFiles } from "../../src/content/index.ts";

export const PACK = join(import.meta.dirname, "pack");
export const FILES = Object.fromEntries(
  ["pack.yaml", "yard.tmx", "art/stone.tsx", "art/sentry.tx"].map((name) => [
    name,
    readFileSync(join(PACK, name), "utf8"),
  ]),
);

export const loadFiles = (files: Record<string, string>) =>
  packFromFiles(
    Object.entries(files).map(([name, text]) => ({ name, text })),
    [],
    { background: false },
  );

export const arenaIn = ({ pack }: LoadedPack) => pack.arenas.list[0]!;

/** A map of 16 px tiles that uses the pack's tileset. */
export const tmx = (
  body: string,
  attributes = 'width="4" height="2"',
) => `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" tilewidth="16" tileheight="16" ${attributes}>
<tileset firstgid="1" source="art/stone.tsx"/>
${body}
</map>`;

export const withMap = (text: string, map = "a.tmx") => ({
  "pack.yaml": `arenas:\n  a:\n    map: ${map}\nunits: { rat: {} }`,
  "art/stone.tsx": FILES["art/stone.tsx"]!,
  "a.tmx": text,
});
