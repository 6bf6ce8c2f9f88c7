import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { chooseHero, PATIENTLY, startSite } from "../../../client-sdk/test/web/browser.ts";
import { folderWith } from "../support/packs.ts";
import { followTutorial } from "./tutorial.ts";

test("the tutorial runs, from fray init to a fight won in the browser", async () => {
  const folder = folderWith();
  const [pack = ""] = await followTutorial(folder);
  expect(readFileSync(join(folder, "report.html"), "utf8")).toContain("burn");

  const site = await startSite({ pack: join(folder, pack) });
  onTestFinished(() => site.stop());
  const page = await (await site.visitor()).newPage();
  await chooseHero(page, "Ada", "Mage");
  await page.getByRole("button", { name: "Fight", exact: true }).click();
  const battle = await site.overseer(page);
  const ada = battle.units.find(({ name }) => name === "Ada")!;
  const ogre = battle.units.find(({ name }) => name === "Ogre")!;
  // The page's player fights alone, and must outlast the ogre however slow the machine is.
  await battle.console(`set @${ada.id} maxHp 100000`);
  await battle.console(`set @${ada.id} attack 100`);
  for (const ally of battle.units.filter((unit) => unit !== ada && unit !== ogre))
    await battle.console(`kill @${ally.id}`);

  const castUntil = (holds: () => boolean | Promise<boolean>) =>
    expect.poll(() => page.keyboard.press("1").then(holds), PATIENTLY).toBe(true);
  const onOgre = (id: string) =>
    ogre.buffs.find(({ info, source }) => info.id === id && (id === "rage" || source === ada));
  await castUntil(() => (onOgre("burn")?.stacks ?? 0) >= 2);
  await castUntil(() => onOgre("rage") !== undefined);
  await page.getByLabel("Rage", { exact: true }).first().waitFor();
  await castUntil(() => !ogre.alive);

  await page.getByRole("heading", { name: "Victory" }).waitFor();
  await page
    .getByLabel("Loot")
    .getByText(/^Ember (wand|hood)$/)
    .first()
    .waitFor();
  await site.closePagesWithoutFaults();
});
