// What the arena page shows is what happened, and what a player picks is what they get.
import { fileURLToPath } from "node:url";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import type { BattleClient, Unit } from "../../src/index.ts";
import { type Proxy, startProxy } from "../support/proxy.ts";
import { button, chooseHero, PATIENTLY, PHONE, type Site, startSite } from "./browser.ts";

const SMALL = { viewport: { width: 800, height: 600 } };

let site: Site;
let proxy: Proxy;
beforeAll(async () => {
  site = await startSite({ pack: fileURLToPath(new URL("yard.yaml", import.meta.url)), linger: "1s" });
  proxy = await startProxy(site.server.url, { latency: 0 });
});
afterEach(() => {
  proxy.down = false;
  return site.closePagesWithoutFaults();
});
afterAll(() => {
  proxy.stop();
  return site.stop();
});

const open = async (device: BrowserContextOptions = SMALL) => (await site.visitor(device)).newPage();
const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true }).waitFor();
const meterRow = (page: Page, name: string) =>
  page.getByLabel("Damage meter").last().getByRole("listitem").filter({ hasText: name });

/** Enter in the name's field starts the fight. */
async function fight(page: Page, name = "Ada") {
  await chooseHero(page, name, "Knight");
  await page.getByLabel("Your name").press("Enter");
  return site.overseer(page);
}

/** Either team may be Ada's. The foe who faces her comes first. */
function foesOf({ units }: BattleClient) {
  const ada = units.find(({ name }) => name === "Ada")!;
  const foes = units.filter(({ team }) => team !== ada.team);
  return foes.sort((a, b) => Math.abs(a.y - ada.y) - Math.abs(b.y - ada.y)) as [Unit, Unit];
}

async function smite(page: Page, battle: BattleClient) {
  const [foe] = foesOf(battle);
  const { hp } = foe;
  await button(page, "Smite").click();
  await expect.poll(() => foe.hp, PATIENTLY).toBe(hp - 100);
}

/** Loot needs a real part in the fight, so the last blows are the player's. */
async function nearlyWin(page: Page, battle: BattleClient) {
  const [foe, other] = foesOf(battle);
  await battle.console(`kill @${other.id}`);
  await battle.console(`set @${foe.id} maxHp 250`);
  await expect.poll(() => foe.hp, PATIENTLY).toBe(250);
  for (const _ of [1, 2]) await smite(page, battle);
}

async function history(page: Page) {
  await button(page, "Loadout").click();
  const lines = page.getByLabel("Recent battles").locator("b");
  await lines.first().waitFor();
  const verdicts = await lines.allInnerTexts();
  await page.keyboard.press("Escape");
  return verdicts;
}

test("totals outlast a reload, and so do the result and its loot", async () => {
  const page = await open();
  const battle = await fight(page);
  await nearlyWin(page, battle);
  await page.reload();
  await button(page, "Log").click();
  await meterRow(page, "Ada").getByText("200").waitFor();
  expect(new Set(await meterRow(page, "Ranger").allInnerTexts()).size).toBe(3);
  await button(page, "Ponder").click();
  expect(await button(page, "Ponder").locator("b").innerText()).toMatch(/^(90|[678]\d)$/);
  await button(page, "Smite").click();
  await heading(page, "Victory");
  await meterRow(page, "Ada").getByText("250").waitFor();
  await page.getByText("Loot, added to your bag").waitFor();

  await page.reload();
  await heading(page, "Victory");
  await page.getByText("You dealt 250 damage").waitFor();
  expect(await page.getByLabel("Loot").locator("strong").allInnerTexts()).toEqual(["Belt", "Belt", "Belt"]);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Result" }).waitFor({ state: "detached" });
  await page.reload();

  await button(page, "Loadout").click();
  await page.getByLabel("Sets").getByText("Five more attack.").waitFor();
  await page.getByLabel("Bag").getByText("Holds the rest up.").first().waitFor();
  const equipped: string[] = [];
  page.on("request", (request) => request.url().endsWith("/equip") && equipped.push(request.postData()!));
  await button(page, "Wear").first().hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await button(page, "Take off").waitFor();
  }
  await button(page, "Take off").click();
  await button(page, "Take off").waitFor({ state: "detached" });
  expect(equipped).toHaveLength(1);
});

test("after a drop that outlasts a battle, the page tells how it ended", async () => {
  const page = await open({ ...SMALL, baseURL: proxy.url });
  const battle = await fight(page);
  await nearlyWin(page, battle);
  proxy.down = true;
  proxy.cut();
  expect(await page.getByText("Reconnecting").innerText()).toBe("Reconnecting…");
  await page.keyboard.press("1");
  await page.getByText("You are not connected.").waitFor();
  const closed = battle.next("closed");
  await battle.console(`kill @${foesOf(battle)[0].id}`);
  await closed;
  proxy.down = false;
  await heading(page, "Victory");
  expect(await page.getByLabel("Loot").locator("strong").count()).toBe(3);
  await page.keyboard.press("Escape");
  expect(await page.getByRole("alert").count()).toBe(0);
  expect(await history(page)).toEqual(["Won"]);
});

test("leaving is asked about and told to the others, a watcher sees whose team is which, and history is fair", async () => {
  const [ada, bo, watcher] = [await open(), await open(), await open()];
  const battle = await fight(ada);
  await smite(ada, battle);
  for (const [page, name] of [
    [bo, "Bo"],
    [watcher, "Cy"],
  ] as const)
    await chooseHero(page, name, "Ranger");
  await bo.getByLabel("Room code").fill("NOSUCH");
  await bo.keyboard.press("Enter");
  expect(await bo.getByRole("alert").innerText()).toBe("No room or party has that code.");
  for (const page of [bo, watcher]) await page.getByLabel("Room code").fill(battle.roomId);
  await bo.keyboard.press("Enter");
  await button(watcher, "Watch").click();
  await watcher
    .getByLabel("Party")
    .getByText(/^Team \d$/)
    .waitFor();
  await button(bo, "Smite").waitFor();

  await button(ada, "Leave").focus();
  await ada.keyboard.press("Space");
  await ada.getByText("you give up the battle").waitFor();
  await ada.keyboard.press("Escape");
  await ada.keyboard.press("Enter");
  await button(ada, "Give up and leave").click();
  await bo.getByLabel("Combat log").getByText("Ada has left").waitFor({ state: "attached" });
  const { team } = battle.seats.find(({ name }) => name === "Bo")!;
  for (const { id } of battle.units.filter((unit) => unit.team !== team)) await battle.console(`kill @${id}`);
  await heading(watcher, `Team ${team} wins`);
  const winners = watcher.getByLabel("Result").getByRole("heading", { name: `Team ${team}`, exact: true });
  await winners.locator("..").getByText("Bo").waitFor();

  await button(ada, "Fight").click();
  const second = await site.overseer(ada);
  await smite(ada, second);
  await second.console(`buff @${second.seats[0]!.unit!.id} truce`);
  await heading(ada, "Draw");
  await ada.getByText("Fight again").waitFor();
  await ada.keyboard.press("Escape");
  await expect.poll(() => history(ada), PATIENTLY).toEqual(["Draw", "Left"]);
});

test("nothing can be picked while queueing, and Escape stops the wait", async () => {
  const page = await open();
  await chooseHero(page, "Ada", "Knight");
  await page.getByRole("button", { name: /^Bout/ }).click();
  await button(page, "Find a match").click();
  await page.getByText("1 of 2 players").waitFor();
  const picks = [
    button(page, "Ranger"),
    page.getByRole("button", { name: /^The Yard/ }),
    page.getByLabel("Your name"),
  ];
  expect(await Promise.all(picks.map((pick) => pick.isDisabled()))).toEqual([true, true, true]);
  await page.keyboard.press("Escape");
  await button(page, "Ranger").click();
});

test("the only tab keeps its guest, however long its loading stalls", async () => {
  const page = await open();
  await page.addInitScript(`
    const request = navigator.locks.request.bind(navigator.locks);
    navigator.locks.request = (...asked) => new Promise((go) => setTimeout(go, 900)).then(() => request(...asked));`);
  await page.goto("/");
  const name = await page.getByLabel("Your name").inputValue();
  await page.reload();
  expect(await page.getByLabel("Your name").inputValue()).toBe(name);
  expect(await page.getByText("second guest").count()).toBe(0);
});

test("a narrow window shows the keys, and a tooltip goes when the mouse does", async () => {
  const page = await open();
  await fight(page);
  expect(await page.getByLabel("Controls").isVisible()).toBe(true);
  await button(page, "Ponder").click();
  await page.locator(".self").getByLabel("Blessing").click();
  await page.getByRole("tooltip").getByText("Feels good.").waitFor();
  await page.mouse.move(400, 200);
  await page.keyboard.press("w");
  expect(await page.getByRole("tooltip").count()).toBe(0);
  await button(page, "Log").click();
  await page.keyboard.press("Space");
  expect(await button(page, "Log").getAttribute("aria-pressed")).toBe("true");
});

test("on touch, a skill is read without being cast, and a tapped tooltip goes by itself", async () => {
  const page = await open(PHONE);
  const battle = await fight(page);
  await button(page, "Help").tap();
  await page.getByLabel("Skills and buffs").getByText("Strikes from afar.").waitFor();
  await button(page, "Done").tap();
  await button(page, "Ponder").tap();
  await page.locator(".self").getByLabel("Blessing").tap();
  const tip = page.getByRole("tooltip").getByText("Feels good.");
  await tip.waitFor();
  await tip.waitFor({ state: "hidden" });
  expect(foesOf(battle)[0].hp).toBe(100_000);
});
