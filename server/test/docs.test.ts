// The manual's links lead somewhere, and the README leads to every page.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../src/paths.ts";

const pagesIn = (folder: string): string[] =>
  readdirSync(packagePath(folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => packagePath(folder, name));

const prose = (page: string): string => readFileSync(page, "utf8").replace(/^```[^]*?^```$/gm, "");

function linksOf(page: string) {
  return [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    file: path ? resolve(dirname(page), path) : page,
    anchor,
  }));
}

function anchorsOf(page: string): string[] {
  return [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test("every link leads to a file, and to a heading that it has", () => {
  const links = [".", "docs", "docs/cookbook"].flatMap(pagesIn).flatMap(linksOf);
  expect(links).not.toEqual([]);
  expect(
    links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([]);
});

test("every page is one step from the README", () => {
  const linked = linksOf(packagePath("README.md")).map(({ file }) => file);
  expect(pagesIn("docs").filter((page) => !linked.includes(page))).toEqual([]);
});
