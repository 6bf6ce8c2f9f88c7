// Set SCREENSHOTS to a folder to see the page before, during and after.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../server/test/support/packs.ts";
import { spawnServer } from "../../../server/test/support/server.ts";
import { freePort } from "../../../server/test/support/services.ts";
import { connect } from "../../src/index.ts";
import { chooseHero, LAPTOP, PATIENTLY, startBrowser } from "./browser.ts";

test("kill -9 of the server and a restart return the page to the same fight", async () => {
  const browser = await startBrowser();
  onTestFinished(() => browser.close());
  const [data, port] = [folderWith(), await freePort()];
  async function serve() {
    const server = await spawnServer(["--port", String(port)], { data });
    onTestFinished(async () => void (await server.stop("SIGKILL")));
    return server;
  }
  const first = await serve();
  const page = await (await browser.newContext({ ...LAPTOP, baseURL: first.url })).newPage();
  page.setDefaultTimeout(PATIENTLY.timeout);
  const thrown: unknown[] = [];
  page.on("pageerror", (error) => thrown.push(error));
  const { SCREENSHOTS } = process.env;
  const shoot = (name: string) => SCREENSHOTS && page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });

  await chooseHero(page, "Ada", "Knight");
  await page.getByRole("button", { name: "Fight", exact: true }).click();
  const room = await page.locator(".status code").innerText();
  const battle = await (
    await connect(first.url, { token: await first.token("gm"), smooth: false })
  ).spectate(room);
  onTestFinished(() => battle.leave());
  const ada = battle.units.find(({ name }) => name === "Ada")!;
  await battle.console(`set @${ada.id} maxHp 1000000`);
  await battle.console(`buff @${ada.id} poison stacks=3 for=200s`);
  const { id, tick } = battle;
  await expect.poll(() => battle.tick, PATIENTLY).toBeGreaterThan(tick + 150);
  await shoot("1-before");

  await first.stop("SIGKILL");
  await page.getByText("Reconnecting").waitFor();
  await shoot("2-killed");

  await serve();
  await page.getByText("Reconnecting").waitFor({ state: "detached" });
  await expect
    .poll(() => [battle.status, ada.seat?.present, battle.paused], PATIENTLY)
    .toEqual(["connected", true, false]);
  expect([battle.id, await page.locator(".status code").innerText(), ada.maxHp]).toEqual([
    id,
    room,
    1_000_000,
  ]);
  await page.locator(".self").getByLabel("Poison", { exact: true }).first().waitFor();
  await expect.poll(() => page.keyboard.press("Space").then(() => ada.z), PATIENTLY).toBeGreaterThan(0);
  await shoot("3-resumed");
  expect(thrown).toEqual([]);
});

test("a server that stops for good says so in the result", async () => {
  const browser = await startBrowser();
  onTestFinished(() => browser.close());
  const server = await spawnServer([], { env: { FRAY_RESUME: "false" } });
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  const page = await (await browser.newContext({ ...LAPTOP, baseURL: server.url })).newPage();
  page.setDefaultTimeout(PATIENTLY.timeout);
  await chooseHero(page, "Ada", "Knight");
  await page.getByRole("button", { name: "Fight", exact: true }).click();
  await page.getByLabel("Damage meter").getByText("Ada").waitFor();
  await server.stop();
  expect(await page.getByLabel("Result").innerText()).toMatch(/Called off[^]*The server shut down/i);
});
