import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/index.ts";
import { collect } from "../support/play.ts";
import { button, chooseHero, LAPTOP, PATIENTLY, PHONE, type Site, startSite } from "./browser.ts";

let site: Site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site.stop());
afterEach(() => site.closePagesWithoutFaults());

async function visit(name: string, device: BrowserContextOptions) {
  const page = await (await site.visitor(device)).newPage();
  await chooseHero(page, name, "Knight");
  return page;
}

async function enterCode(page: Page, code: string) {
  await page.getByLabel("Room code").fill(code);
  await button(page, "Join").click();
}

/** With `SCREENSHOTS=FOLDER`, for a person to look at. */
async function shoot(name: string, ...pages: Page[]) {
  const folder = process.env.SCREENSHOTS;
  for (const page of folder ? pages : [])
    await page.screenshot({ path: `${folder}/${name}-${page.viewportSize()!.width}.png` });
}

test("friends gather in a lobby, talk, point at the map, and meet again after the battle", async () => {
  const [host, friend] = [await visit("Ann", LAPTOP), await visit("Bo", PHONE)];
  await host.getByRole("button", { name: /^Skirmish/ }).click();
  await button(host, "Private room").click();
  const code = await host.locator(".lobby code").innerText();
  await enterCode(friend, code);
  await host.getByText("1 not ready").waitFor();
  expect(await button(host, "Start").isDisabled()).toBe(true);
  await shoot("lobby", host, friend);

  await button(host, "Remove Bo").waitFor();
  await button(friend, "Join this team").tap();
  await host.getByLabel("Team 1").getByText("Bo", { exact: false }).first().waitFor();
  const pest = await (await connect(site.server.url, { name: "Pest", storage: null })).joinByCode(code);
  const removed = pest.next("closed");
  await button(host, "Remove Pest").click();
  expect(await removed).toMatchObject({ code: "removed" });
  await friend.reload();
  await button(friend, "Ready").tap();
  await button(host, "Start").click();
  await friend.getByLabel("Lobby").waitFor({ state: "hidden" });

  const battle = await site.overseer(host);
  for (const { id, seat } of battle.units)
    if (!seat?.present) await battle.console(`buff @${id} stun for=200s`);
  const ann = battle.units.find(({ name }) => name === "Ann")!;
  const [heard, from] = [collect(battle, "chat"), [ann.x, ann.y]];
  const markup = "<img src=x onerror=f()> wasd";
  await host.keyboard.press("t");
  await host.getByLabel("Say").pressSequentially(markup, { delay: 20 });
  await host.keyboard.press("Enter");
  await friend.getByLabel("Chat").getByText(markup).waitFor();
  await button(friend, "Chat").tap();
  await button(friend, "To team").tap();
  await friend.getByLabel("Say").fill("good luck");
  await shoot("typing", friend);
  await friend.keyboard.press("Enter");
  await host.getByLabel("Chat").getByText("good luck").waitFor();
  await expect.poll(() => heard.map(({ text }) => text), PATIENTLY).toEqual(["good luck"]);
  expect([ann.x, ann.y, await friend.locator("img").count()]).toEqual([...from, 0]);

  await button(friend, "Ping").tap();
  await friend.touchscreen.tap(250, 380);
  await host.getByLabel("Chat").getByText("Bo pings the map").waitFor();
  await host.mouse.move(800, 300);
  await host.keyboard.press("g");
  await friend.getByLabel("Chat").getByText("Ann pings the map").waitFor();
  await shoot("talk", host, friend);

  await battle.console("end");
  await button(friend, "Rematch").tap();
  await host.getByText("Waiting in the rematch: Bo").waitFor();
  await shoot("result", host);
  await button(host, "Rematch").click();
  await button(friend, "Remove Ann").waitFor();
  expect(await friend.getByLabel("Team 1").locator("li").count()).toBe(2);
  await button(friend, "Remove Ann").tap();
  await host.getByText("You have been removed from the room.").waitFor();
});

test("a party is made in the menu, joined by its code, lands on one team and is rated", async () => {
  const [leader, friend] = [await visit("Cy", PHONE), await visit("Di", LAPTOP)];
  await leader.getByRole("button", { name: /^Skirmish/ }).tap();
  await leader.getByLabel("Party").selectOption("Party of 2");
  await button(leader, "Find a match").tap();
  const code = await leader.locator(".waiting code").innerText();
  await shoot("party", leader);
  await enterCode(friend, code.toLowerCase());
  await leader.getByText("Your party: Cy, Di").waitFor();

  const rival = async () =>
    (await connect(site.server.url, { storage: null })).queue({ encounter: "skirmish" });
  const rivals = await Promise.all([rival(), rival()]);
  onTestFinished(() => Promise.all(rivals.map((one) => one.leave())).then(() => {}));
  const battle = await site.overseer(friend);
  await expect.poll(() => battle.phase, PATIENTLY).toBe("running");
  const [cy, di] = ["Cy", "Di"].map((name) => battle.seats.find((seat) => seat.name === name)!);
  expect(cy!.team).toBe(di!.team);
  for (const { seat } of rivals) await battle.console(`kill @${seat!.unit!.id}`);
  await leader.getByText(/Your rating is 16\d\d/).waitFor();
  await shoot("result", leader);
  await button(leader, "Fight again").tap();
  await button(friend, "Fight again").click();
  await leader.getByText(/Your party: (Cy, Di|Di, Cy)/).waitFor();
});
