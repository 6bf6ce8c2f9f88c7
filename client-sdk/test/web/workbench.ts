// What a designer does on the workbench's page.
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import type { BrowserContext, Page } from "playwright-core";
import { button, type Site } from "./browser.ts";

/** A paused workbench, in a browser profile of its own unless given one. */
export async function openWorkbench(site: Site, extra = "", context?: BrowserContext) {
  const page = await (context ?? (await site.visitor())).newPage();
  await page.goto(`/workbench#token=${await site.server.token("gm")}${extra}`);
  await button(page, "Pause").click();
  await button(page, "Play").waitFor();
  return page;
}

export async function type(page: Page, line: string) {
  const entries = page.getByLabel("Console output").getByText(`› ${line}`);
  const before = await entries.count();
  await page.getByLabel("Console", { exact: true }).fill(line);
  await page.keyboard.press("Enter");
  await entries.nth(before).waitFor();
}

/** Types over the first place where the open file has `from`. */
export async function replace(page: Page, from: string, to: string) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.getByPlaceholder("Find").fill("");
  await page.getByPlaceholder("Find").pressSequentially(from);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.keyboard.insertText(to);
}

/** The text of each file that Download gives, by its path. */
export async function downloaded(page: Page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const [name, bytes] = [download.suggestedFilename(), readFileSync(await download.path())];
  const files = name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes };
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, strFromU8(content)]));
}
