// The main paths of both pages in the Firefox found on PATH. Puppeteer drives it, since Playwright needs a patched build.
import { deepStrictEqual } from "node:assert";
import { type Browser, launch, type Page } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { startTestServer, type TestServer } from "../../../server/test/support/server.ts";
import { connect } from "../../src/index.ts";
import { buildPages, findProgram, LAPTOP, PATIENTLY } from "./browser.ts";

let server: TestServer;
let browser: Browser;
const thrown: unknown[] = [];
beforeAll(async () => {
  buildPages();
  server = await startTestServer();
  const executablePath = findProgram("firefox-esr", "firefox");
  browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: LAPTOP.viewport,
    timeout: PATIENTLY.timeout,
  });
});
afterEach(() => deepStrictEqual(thrown.splice(0), []));
afterAll(async () => {
  await browser.close();
  await server.stop();
});

async function open(path: string) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.setDefaultTimeout(PATIENTLY.timeout);
  page.on("pageerror", (error) => thrown.push(error));
  await page.goto(server.url + path);
  return page;
}

const click = (page: Page, text: string) => page.locator(`button::-p-text(${text})`).click();
const textOf = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map(({ textContent }) => textContent).join("\n"));
const shows = (page: Page, selector: string, text: string | RegExp) =>
  expect.poll(() => textOf(page, selector), PATIENTLY).toMatch(text);

test("a hero takes an upgrade, comes back after a reload, moves, and sees the result", async () => {
  const page = await open("/");
  for (const text of ["The Long Night", "Private room", "Start"]) await click(page, text);
  const staff = await connect(server.url, { token: await server.token("gm"), smooth: false });
  const battle = await staff.spectate(await textOf(page, ".status code"));
  onTestFinished(() => battle.leave());
  const hero = battle.seats.find(({ present }) => present)!.unit!;
  await battle.console(`set @${hero.id} maxHp 1000000`);
  await page.locator(".option").click();
  await expect.poll(() => hero.buffs.some(({ info }) => info.tags.includes("upgrade")), PATIENTLY).toBe(true);

  await page.reload();
  await shows(page, ".meter", hero.name);
  const start = hero.x;
  await page.keyboard.down("d");
  await expect.poll(() => hero.x, PATIENTLY).toBeGreaterThan(start + 1);
  await page.keyboard.up("d");
  await battle.console("end");
  await shows(page, ".result", "Called off");
  await page.keyboard.press("Escape");
  await click(page, "Loadout");
  await shows(page, ".loadout", "Worn");
});

test("a designer writes a buff, tries it, and asks why", async () => {
  const page = await open(`/workbench#token=${await server.token("gm")}`);
  page.once("dialog", (prompt) => void prompt.accept("nip.yaml"));
  await click(page, "New");
  await page.locator('.cm-content[aria-label="nip.yaml"]').click();
  await page.keyboard.type(
    "buffs: { nip: { effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 321 * stacks }] }] } }",
  );
  await shows(page, '[aria-label="Draft"]', "Draft applied");
  await page.type(".console input", "buff dummy nip");
  await page.keyboard.press("Enter");
  await page.locator(".hits button").click();
  await expect.poll(() => textOf(page, '[aria-label="Why"]'), PATIENTLY).toContain("321 * stacks");
});
