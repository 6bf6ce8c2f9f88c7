import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import type { BattleClient } from "../../src/index.ts";
import { chooseHero, PATIENTLY, PHONE, type Site, startPrivately, startSite } from "./browser.ts";

let site: Site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site.stop());
afterEach(() => site.closePagesWithoutFaults());

const unitOf = (battle: BattleClient, name: string) => battle.units.find((unit) => unit.name === name)!;
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Presses a key again and again, as a player would, until something holds. */
async function pressUntil(page: Page, key: string, holds: () => boolean) {
  await expect.poll(() => page.keyboard.press(key).then(holds), PATIENTLY).toBe(true);
}

test("Resurrect is grey on the skill bar until an ally has fallen", async () => {
  const page = await (await site.visitor()).newPage();
  await chooseHero(page, "Eve", "Cleric");
  await button(page, "Fight").click();
  const battle = await site.overseer(page);
  const resurrect = button(page, "Resurrect");
  await expect.poll(() => resurrect.isDisabled(), PATIENTLY).toBe(true);
  await resurrect.hover({ force: true });
  await resurrect.getByText("Its conditions aren't met").waitFor();
  const eve = unitOf(battle, "Eve");
  const ally = battle.units.find((unit) => unit.team === eve.team && unit !== eve)!;
  await battle.console(`place @${ally.id} ${eve.x} ${eve.y + 2}`);
  await battle.console(`kill @${ally.id}`);
  await expect.poll(() => resurrect.isDisabled(), PATIENTLY).toBe(false);
  await battle.console("end");
});

test("a raid is played by keyboard, survives a reload, and its loot can be worn", async () => {
  const page = await (await site.visitor()).newPage();
  await chooseHero(page, "Ada", "Knight");
  await button(page, "Fight").click();
  const battle = await site.overseer(page);
  const ada = unitOf(battle, "Ada");
  const dragon = battle.units.find(({ info }) => info.tags.includes("boss"))!;
  for (const unit of battle.units.filter((other) => other !== ada && other !== dragon))
    await battle.console(`kill @${unit.id}`);
  await battle.console(`dispel @${ada.id} debuff`);
  // Neither may fall before the test is done with them, however slow the machine.
  await battle.console(`set @${ada.id} maxHp 1000000`);
  await battle.console(`set @${dragon.id} maxHp 1000000`);
  await battle.console(`buff @${dragon.id} stun for=200s`);

  const start = ada.y;
  await page.keyboard.down("w");
  await expect.poll(() => ada.y, PATIENTLY).toBeLessThan(start - 1);
  await page.keyboard.up("w");
  await pressUntil(page, "Space", () => ada.z > 0);

  let dealt = 0;
  battle.on("combat", (event) => {
    if (event.type === "damage" && event.source === ada && event.target === dragon) dealt += event.amount;
  });
  await battle.console(`place @${ada.id} ${dragon.x - 2} ${dragon.y}`);
  await pressUntil(page, "j", () => dealt > 0);
  await page
    .getByLabel("Combat log")
    .getByText(/(hits|crits) The Dragon King/)
    .first()
    .waitFor();

  await battle.console(`buff @${ada.id} poison from=@${dragon.id} stacks=3 for=200s`);
  const poison = page.locator(".self").getByLabel("Poison", { exact: true }).filter({ hasText: "Dragon" });
  await poison.focus();
  expect(await poison.getByRole("tooltip").innerText()).toMatch(/Poison ×3[^]*From The Dragon King/);

  await page.reload();
  await poison.waitFor();
  expect(unitOf(battle, "Ada").id).toBe(ada.id);

  // Loot needs a real part in the fight, so the last of the dragon's hp is Ada's to take.
  await battle.console(`set @${ada.id} attack 200000`);
  await battle.console(`place @${ada.id} ${dragon.x - 2} ${dragon.y}`);
  await pressUntil(page, "j", () => !dragon.alive);
  await page.getByRole("heading", { name: "Victory" }).waitFor();
  await page.getByText("Loot, added to your bag").waitFor();
  const won = await page.getByLabel("Loot").locator("strong").allInnerTexts();
  expect(won).toHaveLength(2);

  await button(page, "Menu").click();
  await button(page, "Loadout").click();
  await button(page, "Wear").first().click();
  const worn = page.getByLabel("Worn");
  expect(won).toContain(await worn.locator("strong").innerText());
  expect(await worn.locator(".tag").innerText()).toMatch(/^(low|medium|high) \d+%$/);
});

test("two tabs duel each other, and a name made of markup stays text", async () => {
  const markup = "<img src=x onerror=f()>";
  const context = await site.visitor({ viewport: { width: 900, height: 560 } });
  const [first, second] = [await context.newPage(), await context.newPage()];
  for (const [page, name] of [
    [first, markup],
    [second, "Bo"],
  ] as const) {
    await chooseHero(page, name, "Ranger");
    await page.getByRole("button", { name: /^Duel/ }).click();
    await button(page, "Find a match").click();
  }
  const battle = await site.overseer(second);
  await expect.poll(() => battle.phase, PATIENTLY).toBe("running");
  const [rival, bo] = [unitOf(battle, markup), unitOf(battle, "Bo")];
  await second.locator(".foe header").getByText(markup).waitFor();

  await battle.console(`place @${rival.id} 0 0`);
  await battle.console(`place @${bo.id} 3 0`);
  await pressUntil(first, "1", () => bo.hp < bo.maxHp);
  await second.getByLabel("Damage meter").getByText(markup).waitFor();
  await battle.console(`set @${rival.id} hp 1`);
  await pressUntil(second, "1", () => !rival.alive);

  await second.getByRole("heading", { name: "Victory" }).waitFor();
  await first.getByRole("heading", { name: "Defeat" }).waitFor();
  for (const page of [first, second]) expect(await page.locator("img").count()).toBe(0);
});

test("a private room waits for its code, can be watched, and starts with bots", async () => {
  const small = { viewport: { width: 900, height: 560 } };
  const [host, friend] = [
    await (await site.visitor(small)).newPage(),
    await (await site.visitor(small)).newPage(),
  ];
  await chooseHero(host, "Di", "Knight");
  await host.getByRole("button", { name: /^Skirmish/ }).click();
  await button(host, "Find a match").click();
  await host.getByText("1 of 4 players").waitFor();
  await button(host, "Cancel").click();
  await button(host, "Private room").click();
  const code = await host.locator(".status code").innerText();

  await chooseHero(friend, "Ed", "Cleric");
  await friend.getByLabel("Room code").fill(code);
  await button(friend, "Watch").click();
  await friend.getByText("Watching").waitFor();
  expect(await friend.locator(".self").count()).toBe(0);
  await button(friend, "Leave").click();
  await friend.getByLabel("Room code").fill(code.toLowerCase());
  await button(friend, "Join").click();
  await button(friend, "Mend").waitFor();

  await button(friend, "Ready").click();
  await button(host, "Start").click();
  await friend.getByLabel("Lobby").waitFor({ state: "hidden" });
  expect(
    (await site.overseer(friend)).seats.filter(({ present }) => present).map(({ name }) => name),
  ).toEqual(["Di", "Ed"]);
});

test("a phone on its side shows the way to play, and an icon that no font has becomes letters", async () => {
  const page = await (await site.visitor({ ...PHONE, viewport: { width: 780, height: 360 } })).newPage();
  await page.route("**/catalog", async (route) => {
    const catalog = await (await route.fetch()).json();
    for (const skill of catalog.skills) skill.icon = skill.id === "charge" ? "\u{10FFFD}" : "→";
    await route.fulfill({ json: catalog });
  });
  await chooseHero(page, "Flo", "Knight");
  const { y, height } = (await button(page, "Private room").boundingBox())!;
  expect(y + height).toBeLessThanOrEqual(360);
  await startPrivately(page);
  expect(await button(page, "Charge").locator(".icon").innerText()).toBe("Ch");
  expect(await button(page, "Bulwark").locator(".icon").innerText()).toBe("→");
});

test("on a phone the stick and the pad play, and every control is on the screen", async () => {
  const page = await (await site.visitor(PHONE)).newPage();
  await chooseHero(page, "Cy", "Cleric");
  await startPrivately(page);
  const battle = await site.overseer(page);
  const cy = unitOf(battle, "Cy");

  for (const control of await page.locator(".hud button:visible, .stick").all()) {
    const { x, y, width, height } = (await control.boundingBox())!;
    expect(
      Math.min(x, y, PHONE.viewport.width - x - width, PHONE.viewport.height - y - height),
    ).toBeGreaterThanOrEqual(0);
  }

  const stick = (await page.locator(".stick").boundingBox())!;
  const fingers = await page.context().newCDPSession(page);
  const start = cy.x;
  await fingers.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: stick.x + 15, y: stick.y + stick.height / 2 }],
  });
  await expect.poll(() => cy.x, PATIENTLY).toBeLessThan(start - 1);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => cy.clip, PATIENTLY).toBe("idle");
  await expect
    .poll(
      () =>
        button(page, "jump")
          .tap()
          .then(() => cy.z),
      PATIENTLY,
    )
    .toBeGreaterThan(0);
});

/** A knight in a raid whose other units are stunned, with timed buffs on everyone and letters for every icon. */
async function openStillRaid(viewport: { width: number; height: number }) {
  const page = await (await site.visitor({ ...PHONE, viewport })).newPage();
  await page.route("**/catalog", async (route) => {
    const catalog = await (await route.fetch()).json();
    for (const entry of [...catalog.skills, ...catalog.buffs]) entry.icon = "";
    await route.fulfill({ json: catalog });
  });
  await chooseHero(page, "Gil", "Knight");
  await startPrivately(page);
  const battle = await site.overseer(page);
  for (const { id, name } of battle.units) {
    await battle.console(`set @${id} maxHp 1000000`);
    for (const buff of name === "Gil" ? ["poison"] : ["stun", "poison", "burning"])
      await battle.console(`buff @${id} ${buff} for=200s`);
  }
  await page.locator(".self").getByLabel("Poison", { exact: true }).first().waitFor();
  return page;
}

/** The pairs that overlap. It reads the page in one go, since buffs come and go. */
function overlaps(page: Page, within: string, first: string, second: string) {
  return page.locator(within).evaluateAll(
    (parents, selectors) =>
      parents.flatMap((parent) => {
        const [these, those] = selectors.map((selector) => [...parent.querySelectorAll(selector)]);
        return these!.flatMap((one) =>
          those!.flatMap((other) => {
            const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            return across > 1 && down > 1 ? [`${one.textContent} / ${other.textContent}`] : [];
          }),
        );
      }),
    [first, second],
  );
}

test.each([
  { width: 360, height: 640 },
  { width: 640, height: 360 },
])(
  "at $width by $height tooltips and the log stay on the screen, and letters clear of countdowns",
  async (viewport) => {
    const page = await openStillRaid(viewport);
    await button(page, "Bulwark").tap();
    await button(page, "Bulwark").locator("b").waitFor();
    await button(page, "Bulwark").locator(".tip").waitFor({ state: "hidden" });
    expect(await overlaps(page, ".slot", ".letters", "b")).toEqual([]);
    expect(await overlaps(page, ".buff", ".letters", "small")).toEqual([]);

    await button(page, "Log").tap();
    await page
      .locator(".log ol")
      .evaluate((log) => log.insertAdjacentHTML("beforeend", `<li class="cut">${"long ".repeat(40)}</li>`));
    await page.locator(".hud").evaluate((hud) => {
      for (const tip of hud.querySelectorAll<HTMLElement>(".tip")) tip.style.display = "grid";
    });
    expect(await overlaps(page, ".hud", ".self .tip", ".touch")).toEqual([]);
    const margins = await page
      .locator(".tip, .log")
      .evaluateAll((tips) =>
        tips
          .map((tip) => tip.getBoundingClientRect())
          .flatMap(({ left, top, right, bottom }) => [left, top, innerWidth - right, innerHeight - bottom]),
      );
    expect(Math.min(...margins)).toBeGreaterThanOrEqual(0);
  },
);
