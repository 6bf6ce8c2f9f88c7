import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { packagePath } from "../../../server/src/paths.ts";
import {
  button,
  chooseHero,
  LAPTOP,
  PATIENTLY,
  PHONE,
  type Site,
  startPrivately,
  startSite,
} from "./browser.ts";

let site: Site;
beforeAll(
  async () => void (site = await startSite({ pack: packagePath("client-sdk", "test", "web", "vault") })),
);
afterAll(() => site.stop());
afterEach(() => site.closePagesWithoutFaults());

const option = (page: Page, name: string) => page.getByLabel("Offer").getByRole("button", { name });

async function enterVault(device = LAPTOP) {
  const page = await (await site.visitor(device)).newPage();
  await chooseHero(page, "Ada", "Knight");
  await page.getByRole("button", { name: "The Vault" }).click();
  await startPrivately(page);
  const battle = await site.overseer(page);
  await expect.poll(() => battle.phase, PATIENTLY).not.toBe("waiting");
  return { page, battle, ada: battle.units.find(({ name }) => name === "Ada")! };
}

interface Canvas {
  width: number;
  height: number;
  getContext(kind: "2d"): { getImageData(...box: number[]): { data: number[] } };
}

/** How many of the canvas's pixels are exactly this colour. */
function painted(page: Page, canvas: string, color: number[]) {
  return page.getByLabel(canvas, { exact: true }).evaluate((element: Canvas, [red, green, blue]) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) count++;
    return count;
  }, color);
}
const GATE_BARS = [0xc9, 0x97, 0x3f];
const GEM = [0x4f, 0xe0, 0xd0];
const OURS = [0x62, 0xd0, 0x7a];

test("a mode that the page has never seen is played by keyboard to its result", async () => {
  const { page, battle, ada } = await enterVault();
  const standing = page.getByLabel("Standing");
  await standing.getByText("Open the gate").waitFor();
  await page.getByLabel("Values").first().getByText("calm").waitFor();
  await expect.poll(() => painted(page, "The arena", GATE_BARS), PATIENTLY).toBeGreaterThan(100);
  expect(await painted(page, "The arena", GEM)).toBeGreaterThan(5);
  expect(await standing.innerText()).not.toMatch(/code|4,?711/i);

  await page.keyboard.press("2");
  await expect.poll(() => button(page, "Smash").getAttribute("class"), PATIENTLY).toContain("poor");
  await page.keyboard.press("1");
  await page.locator(".self").getByText("Grit 30 / 50").waitFor();
  expect(await button(page, "Smash").getAttribute("class")).not.toContain("poor");
  const before = await painted(page, "The arena", OURS);
  await page.keyboard.press("2");
  await standing.getByLabel("Team 1", { exact: true }).getByText("7").waitFor();
  expect(await standing.getByLabel("Hill, Team 1").getAttribute("aria-valuenow")).toBe("50");
  await expect.poll(() => painted(page, "The arena", OURS), PATIENTLY).toBeGreaterThan(before + 300);

  await page.getByRole("button", { name: "Pull <i>Lever</i>" }).waitFor();
  await page.keyboard.press("e");
  await page.getByLabel("Combat log").getByText("<img src=x> Pull 1").waitFor();
  await standing.getByText("Open the gate").waitFor({ state: "detached" });
  await expect.poll(() => painted(page, "The arena", GATE_BARS), PATIENTLY).toBe(0);

  await page.getByLabel("Offer").getByText("<b>Grants</b> Bolt").waitFor();
  expect(await page.getByLabel("Offer").locator("time").innerText()).toMatch(/\d/);
  const key = await option(page, "Tome").locator("kbd").innerText();
  // The first moments of an offer still belong to the skills.
  await expect
    .poll(() => page.keyboard.press(key).then(() => button(page, "Bolt").count()), PATIENTLY)
    .toBe(1);
  await page.getByLabel("Offer").waitFor({ state: "detached" });

  await battle.console(`kill @${ada.id}`);
  await page.getByText(/Back in \d/).waitFor();
  await page.getByLabel("Values").first().getByText("<b>sore</b>").waitFor();
  await battle.console("end");
  await page.getByLabel("Result").getByLabel("Vars").getByText("Pulls 1").waitFor();
  await page.getByLabel("Result").getByLabel("Team 1").getByText("7").waitFor();
});

test("on a phone, among a hundred monsters, things are used and offers taken by touch", async () => {
  const { page, battle, ada } = await enterVault(PHONE);
  await battle.console("var horde 1");
  await expect.poll(() => battle.units.length, PATIENTLY).toBeGreaterThan(100);
  await page.getByRole("button", { name: "Pull" }).tap();
  await option(page, "Tough").waitFor();
  const offer = (await page.getByLabel("Offer").boundingBox())!;
  expect(offer.x).toBeGreaterThanOrEqual(0);
  expect(offer.x + offer.width).toBeLessThanOrEqual(PHONE.viewport.width);
  expect(offer.y + offer.height).toBeLessThanOrEqual((await page.locator(".pad").boundingBox())!.y);
  await option(page, "Tough").tap();
  await expect.poll(() => ada.buffs.map(({ info }) => info.id), PATIENTLY).toEqual(["tough"]);
  await battle.console(`place @${ada.id} -12 8`);
  await page.getByRole("button", { name: "Pull" }).waitFor({ state: "detached" });
  await battle.console("end");
});

test("the workbench shows resources, an offer, secret vars and the encounter's tree", async () => {
  const page = await (await site.visitor()).newPage();
  await page.goto(`/workbench#token=${await site.server.token("gm")}`);
  await button(page, "Pause").click();
  await page.locator(".toolbar select").first().selectOption({ label: "The Vault" });
  await page.getByLabel("Encounter vars").getByText("4,711").waitFor();
  await page.getByText("Grit 0 / 50").waitFor();
  await page.getByLabel("Values").getByText("calm").waitFor();
  await expect.poll(() => painted(page, "The training ground", GATE_BARS), PATIENTLY).toBeGreaterThan(20);

  await button(page, "Step").click();
  await button(page, "Script").click();
  await page.locator(".verdicts").getByText("keep watch").waitFor();
  await page.locator(".verdicts").getByText("battle.horde > 0 does not hold").waitFor();

  await page.getByLabel("Console", { exact: true }).fill("interact @1 @3");
  await page.keyboard.press("Enter");
  await page.getByLabel("Announcements").getByText("<img src=x> Pull 1").waitFor();
  await expect.poll(() => painted(page, "The training ground", GATE_BARS), PATIENTLY).toBe(0);
  await option(page, "Tough").click();
  await button(page, "Timeline").click();
  await page.getByLabel("Buff timeline").getByText("Tough").waitFor();
});
