import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { BUILT_IN_PACK } from "../../../server/src/paths.ts";
import { FRAY, tempFolder } from "../../../server/test/support/server.ts";
import { chooseHero, PATIENTLY, type Site, startSite } from "./browser.ts";

const folder = tempFolder();
const pack = join(folder, "pack");
let site: Site;

beforeAll(async () => {
  cpSync(BUILT_IN_PACK, pack, { recursive: true });
  // A raid takes over a minute. With WHOLE_RAID set, the dragon keeps its hp.
  const dragon = join(pack, "monsters", "dragon-king.yaml");
  if (!process.env.WHOLE_RAID)
    writeFileSync(dragon, readFileSync(dragon, "utf8").replace(/maxHp: \d+/, "maxHp: 4000"));
  site = await startSite({ pack });
});
afterEach(() => site.closePagesWithoutFaults());
afterAll(async () => {
  await site.stop();
  rmSync(folder, { recursive: true });
});

const replay = (...args: string[]) =>
  JSON.parse(
    spawnSync(process.execPath, [...FRAY, "replay", "--json", ...args], { encoding: "utf8", maxBuffer: 1e8 })
      .stdout,
  );

test(
  "a raid played with the network cut verifies with fray replay, and passes its audit",
  { timeout: 400_000 },
  async () => {
    const visitor = await site.visitor();
    const page = await visitor.newPage();
    const button = (name: string) => page.getByRole("button", { name, exact: true });
    await chooseHero(page, "Ada", "Ranger");
    await button("Play offline").click();
    await button("Pause").click();
    await page.getByText("Paused", { exact: true }).waitFor();
    await visitor.setOffline(true);
    await button("Resume").click();

    const save = page.getByRole("link", { name: "Save the replay" });
    const fight = async () => {
      await page.keyboard.press("d", { delay: 150 });
      for (const key of ["j", "1", "2"]) await page.keyboard.press(key);
      return save.isVisible();
    };
    await expect.poll(fight, { ...PATIENTLY, timeout: 300_000 }).toBe(true);
    const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
    const file = join(folder, download.suggestedFilename());
    await download.saveAs(file);

    const verdict = replay(file, "--commands");
    expect(verdict).toMatchObject({
      ok: true,
      status: "match",
      battle: { offline: true },
      result: { reason: "victory" },
    });
    expect(verdict.journal.map(({ command }) => command.type)).toEqual(
      expect.arrayContaining(["input", "cast"]),
    );
    expect(verdict.totals.find(({ name }) => name === "Ada").damage).toBeGreaterThan(0);
    await page.getByRole("heading", { name: verdict.result.winner === 1 ? "Victory" : "Defeat" }).waitFor();
    console.info(`${verdict.message}; ${verdict.commands} commands; ${readFileSync(file).length} bytes`);

    const terms = join(folder, "terms.json");
    const player = { name: "Ada", class: "ranger" };
    writeFileSync(terms, JSON.stringify({ encounter: "dragon-lair", seed: verdict.battle.seed, player }));
    expect(replay(file, "--terms", terms, "--pack", pack)).toMatchObject({
      ok: true,
      result: verdict.result,
    });
    expect(site.server.logs.filter(({ msg }) => msg === "battle opened")).toEqual([]);

    await button("Fight again").click();
    await button("Pause").waitFor();
    await save.waitFor({ state: "hidden" });
  },
);
