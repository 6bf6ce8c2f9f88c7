// Set SCREENSHOTS to a folder to see each screen at each size.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { button, chooseHero, LAPTOP, PHONE, type Site, startSite } from "./browser.ts";

let site: Site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site.stop());
afterEach(() => site.closePagesWithoutFaults());

const MENU = "main > :not(section, .row), main > .row > *, .cards, .about";
const HUD =
  ".party, .status, .board, .foe, .notice, .lobby, .stick, .pad, .slots, .self > .bar, .hud > .keys, .offer";

/** The parts that overlap, and those that stick out at a side. */
async function clashes(page: Page, name: string, parts: string) {
  const { width, height } = page.viewportSize()!;
  const { SCREENSHOTS } = process.env;
  if (SCREENSHOTS)
    await page.screenshot({
      path: join(SCREENSHOTS, `${name}-${width}x${height}.png`),
      animations: "disabled",
    });
  const boxes = await page.locator(parts).evaluateAll((all) =>
    all
      .filter((part) => part.childNodes.length > 0 || part.tagName === "INPUT")
      .map((part) => ({ name: part.className || part.tagName, ...part.getBoundingClientRect().toJSON() }))
      .filter((box) => box.width > 0 && box.height > 0),
  );
  return boxes.flatMap((a, index) => [
    ...(a.left < 0 || a.right > width ? [`${name}: ${a.name} sticks out`] : []),
    ...boxes
      .slice(index + 1)
      .filter((b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1)
      .filter((b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
      .map((b) => `${name}: ${a.name} / ${b.name}`),
  ]);
}

test.each([
  { ...PHONE, viewport: { width: 568, height: 320 } },
  { ...PHONE, viewport: { width: 360, height: 640 } },
  { viewport: { width: 680, height: 600 } },
  LAPTOP,
])("at $viewport.width by $viewport.height nothing overlaps, from the menu to the result", async (device) => {
  const page = await (await site.visitor(device)).newPage();
  await chooseHero(page, "Ada", "Cleric");
  await page.getByRole("button", { name: /^Skirmish/ }).click();
  const found = await clashes(page, "menu", MENU);
  const play = (await button(page, "Find a match").boundingBox())!;
  expect(play.y + play.height).toBeLessThanOrEqual(device.viewport.height);
  await page.getByRole("button", { name: /^The Long Night/ }).click();
  await button(page, "Private room").click();
  await button(page, "Chat").waitFor();
  found.push(...(await clashes(page, "lobby", HUD)));
  await button(page, "Start").click();
  await page.getByLabel("Offer").waitFor();
  found.push(...(await clashes(page, "offer", HUD)));
  await button(page, "Help").click();
  found.push(...(await clashes(page, "help", ".help > *")));
  await button(page, "Done").click();
  await (await site.overseer(page)).console("end");
  await button(page, "Menu").click({ trial: true });
  found.push(...(await clashes(page, "result", ".result > *")));
  expect(found).toEqual([]);
});
