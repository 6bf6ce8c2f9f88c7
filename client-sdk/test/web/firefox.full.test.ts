// The main paths of both pages in the Firefox found on PATH, which is driven over WebDriver BiDi.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { button, chooseHero, PATIENTLY, type Site, startPrivately, startSite } from "./browser.ts";
import { openWorkbench, replace, type } from "./workbench.ts";

let site: Site;
beforeAll(async () => void (site = await startSite({}, "firefox")));
afterAll(() => site.stop());
afterEach(() => site.closePagesWithoutFaults());

test("a hero moves, takes an upgrade, comes back after a reload, and sees the result", async () => {
  const page = await (await site.visitor({ viewport: { width: 900, height: 560 } })).newPage();
  await chooseHero(page, "Ada", "Knight");
  await page.getByRole("button", { name: /^The Long Night/ }).click();
  await startPrivately(page);
  const battle = await site.overseer(page);
  const ada = battle.units.find(({ name }) => name === "Ada")!;
  await battle.console(`set @${ada.id} maxHp 1000000`);
  await page.getByLabel("Offer").getByRole("button").first().click();
  await expect.poll(() => ada.buffs.some(({ info }) => info.tags.includes("upgrade")), PATIENTLY).toBe(true);

  await page.reload();
  await button(page, "Charge").waitFor();
  const start = ada.x;
  await page.keyboard.down("d");
  await expect.poll(() => ada.x, PATIENTLY).toBeGreaterThan(start + 1);
  await page.keyboard.up("d");
  await battle.console("end");
  await page.getByLabel("Result").getByText("Ada").waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Loadout").click();
  await page.getByLabel("Worn").waitFor();
});

test("a designer edits a poison and asks why", async () => {
  const page = await openWorkbench(site);
  await page.getByLabel("File").selectOption("common.yaml");
  for (const line of ["buff dummy poison from=caster", "wait 1s"]) await type(page, line);
  await page.locator(".cm-content").getByText("poison").first().waitFor();
  await replace(
    page,
    /amount: ([^,]*stacks)/.exec(await page.locator(".cm-content").innerText())![1]!,
    "321 * stacks",
  );
  await page.getByLabel("Hits").getByText("321").first().click();
  await expect.poll(() => page.getByLabel("Why").innerText(), PATIENTLY).toMatch(/321 \* stacks/);
});
