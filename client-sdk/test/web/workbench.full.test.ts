import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { runLine } from "../../../server/src/console/index.ts";
import { loadPack } from "../../../server/src/content/index.ts";
import { Battle } from "../../../server/src/engine/index.ts";
import { BUILT_IN_PACK, packagePath } from "../../../server/src/paths.ts";
import { decodeReplay, encodeReplay, Recorder } from "../../../server/src/replay/index.ts";
import { connect } from "../../src/index.ts";
import { button, PATIENTLY, type Site, startSite } from "./browser.ts";
import { downloaded, openWorkbench, replace, type } from "./workbench.ts";

let site: Site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site.stop());
afterEach(() => site.closePagesWithoutFaults());

test("a designer edits a poison, sees the new number on the dummy, and opens its why", async () => {
  const page = await openWorkbench(site);
  await page.getByLabel("File").selectOption("common.yaml");
  const amount = /amount: ([^,]*stacks)/.exec(
    await page.locator(".cm-content", { hasText: /amount: [^,]*stacks/ }).innerText(),
  )![1]!;
  await page.getByLabel("Console", { exact: true }).fill("buff dummy pois");
  await page.getByLabel("Completions").getByText("poison", { exact: true }).waitFor();
  await type(page, "buff dummy poison from=caster stacks=2");
  await type(page, "wait 2s");
  const hits = page.getByLabel("Hits").getByRole("button");
  await expect.poll(() => hits.count(), PATIENTLY).toBe(2);
  expect(await page.getByLabel("Buff timeline").locator(".pulse").count()).toBe(2);

  await replace(page, amount, "source.atack * stacks");
  await page
    .getByLabel("Problems")
    .getByText(/common\.yaml:\d+ .*"attack"/)
    .waitFor();
  await page.locator(".cm-lintRange-error").first().waitFor();

  await replace(page, "source.atack", "321");
  await hits.getByText("642").first().click();
  await page
    .getByLabel("Why")
    .getByText(/poison[^]*2 stacks[^]*raw += 642 +321 \* stacks[^]*dummy loses 642 hp/)
    .waitFor();
  await page.getByLabel("Stats").getByRole("button", { name: /maxHp/ }).click();
  await page
    .getByLabel("Why")
    .getByText(/dummy\.maxHp is/)
    .waitFor();

  await button(page, "Save as scenario").click();
  await page.locator(".cm-content").getByText('expect stacks(dummy, "poison") == 2').waitFor();

  await page.reload();
  await page.getByText("Draft applied").waitFor();
  await type(page, "buff dummy poison from=caster");
  await hits.getByText("321").first().waitFor();
  expect((await downloaded(page))["common.yaml"]).toContain("amount: 321 * stacks");
});

test("lines inserted at once at the end of a long file leave the rest of it alone", async () => {
  const page = await openWorkbench(site);
  const name = "monsters/dragon-king.yaml";
  await page.getByLabel("File").selectOption(name);
  await page.getByRole("textbox", { name }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("\n# one\n# two\n");
  await page.getByText("Draft applied").waitFor();
  expect(await downloaded(page)).toEqual({
    [name]: `${readFileSync(join(BUILT_IN_PACK, name), "utf8")}\n# one\n# two\n`,
  });
});

test("the caster is played by keyboard, and that is saved too", async () => {
  const page = await openWorkbench(site);
  await page.getByLabel("The training ground").press("j");
  await type(page, "wait 1s");
  await page.getByLabel("Hits").getByText("from caster").waitFor();
  await button(page, "Save as scenario").click();
  await expect
    .poll(() => page.locator(".cm-content").innerText(), PATIENTLY)
    .toMatch(/press caster attack[^]*wait 1s[^]*expect dummy\.hp/);
});

test("the boss's tree and graph are lit as they run", async () => {
  const page = await openWorkbench(site);
  await page.getByLabel("Showing").selectOption("ground:dragon-lair");
  await button(page, "Step").click();
  await button(page, "Tree").click();
  const running = page.locator(".node.running text");
  await running.getByText("patrol").first().waitFor();

  await type(page, 'set "The Dragon King" hp 100');
  await button(page, "Step").click();
  await running.getByText("flee").first().waitFor();
  expect(await running.getByText("patrol").count()).toBe(0);

  await button(page, "Graph").click();
  await type(page, 'kill "The Dragon King"');
  await running.getByText("death", { exact: true }).waitFor();
});

test("a replay is scrubbed both ways with the same inspectors, from the store or from a file", async () => {
  const fray = await connect(site.server.url, { token: await site.server.token("gm"), smooth: false });
  const battle = await fray.create({ encounter: "dragon-lair" });
  const dragon = battle.units.find(({ info }) => info.tags.includes("boss"))!;
  await battle.next("tick");
  await battle.console(`damage @${dragon.id} 777 school=pure`);
  await battle.next("tick");
  await battle.console("end");
  await battle.leave();
  await expect
    .poll(async () => (await fray.profile.replays()).data?.battles[0]?.reason, PATIENTLY)
    .toBe("ended");

  const page = await (await site.visitor()).newPage();
  await page.goto(`/workbench#replay=${battle.id}`);
  await page.getByLabel("Token").fill(await site.server.token("gm"));
  await page.keyboard.press("Enter");
  await button(page, "What if…").waitFor();
  await button(page, "Pause").click();
  const position = page.getByLabel("Position");
  await position.press("End");
  await page.getByLabel("Hits").getByText("777").click();
  await page
    .getByLabel("Why")
    .getByText(/loses 777 hp/)
    .waitFor();
  const output = page.getByLabel("Console output");
  await type(page, "why");
  await output.getByText(/loses 777 hp/).waitFor();
  await type(page, "units");
  await output.getByText(/The Dragon King +team 2/).waitFor();
  await position.press("Home");
  await expectTick(page, 0);
  await type(page, `kill @${dragon.id}`);
  await output.getByText("A replay cannot be changed").waitFor();
  expect(await page.getByLabel("Hits").getByRole("button").count()).toBe(0);

  const stored = await page.request.get(`/replays/${battle.id}`, {
    headers: { authorization: `Bearer ${await site.server.token("gm")}` },
  });
  const buffer = await stored.body();
  const file = { name: "bug.replay", mimeType: "application/octet-stream", buffer };
  await page.getByLabel("Replay to open").setInputFiles({ ...file, buffer: buffer.subarray(0, 100) });
  await page.getByRole("alert").getByText("the replay is cut off").waitFor();
  await page.getByLabel("Replay to open").setInputFiles(file);
  await expect.poll(() => page.getByLabel("Showing").inputValue(), PATIENTLY).toBe("replay:bug.replay");
  await position.press("End");
  await page.getByLabel("Hits").getByText("777").waitFor();
  await page.getByLabel("The training ground").press("q");
  await expect.poll(() => page.getByLabel("Unit").inputValue(), PATIENTLY).not.toBe(String(dragon.id));
});

const expectTick = (page: Page, tick: number) =>
  page
    .getByLabel("Tick")
    .getByText(new RegExp(`tick ${tick}$`))
    .waitFor();

test("a training ground steps back past a hit, and forward to the same hit again", async () => {
  const page = await openWorkbench(site);
  for (const line of ["seed 1", "spawn dummy dummy", "wait 11s", "damage dummy 123 school=pure"])
    await type(page, line);
  const hit = page.getByLabel("Hits").getByText("123");
  await hit.waitFor();
  await button(page, "Back").click();
  await expectTick(page, 329);
  expect(await hit.count()).toBe(0);
  await button(page, "Step").click();
  await hit.click();
  await page
    .getByLabel("Why")
    .getByText(/loses 123 hp/)
    .waitFor();
  await page.getByLabel("Position").press("Home");
  await expectTick(page, 0);
  expect(await button(page, "Back").isDisabled()).toBe(true);
});

test("a replay is played on with the draft, which the page marks, until the draft no longer fits", async () => {
  const loaded = await loadPack();
  const battle = new Battle(loaded.pack, { seed: 1, encounter: "training", console: runLine });
  const recorder = new Recorder({ id: "poisoned", loaded, seed: 1, battle });
  while (battle.tick < 500) {
    if (battle.tick === 320) recorder.apply({ type: "console", line: "buff dummy poison from=caster" });
    recorder.step();
  }
  const parts = { header: recorder.header, result: recorder.finish(), pack: loaded.data };
  const buffer = Buffer.from(encodeReplay({ ...parts, journal: recorder.takeJournal().bytes }));
  const page = await openWorkbench(site);
  await page
    .getByLabel("Replay to open")
    .setInputFiles({ name: "a.replay", mimeType: "application/octet-stream", buffer });
  await button(page, "What if…").waitFor();
  const position = page.getByLabel("Position");
  await position.fill("381");
  await expectTick(page, 381);
  await button(page, "Back").click();
  await expectTick(page, 380);
  const amounts = () => page.getByLabel("Hits").locator("b").allInnerTexts();
  const recorded = await amounts();
  expect(recorded).toHaveLength(2);

  const banner = page.getByLabel("What-if");
  await button(page, "What if…").click();
  await banner.getByText(/not the record.*from tick 380.*still as recorded/).waitFor();
  await position.fill("410");
  await expectTick(page, 410);
  await page.getByLabel("File").selectOption("common.yaml");
  const amount = /amount: ([^,]*stacks)/.exec(
    await page.locator(".cm-content", { hasText: /amount: [^,]*stacks/ }).innerText(),
  )![1]!;
  await replace(page, amount, "321");
  await expect.poll(amounts, PATIENTLY).toEqual(["321", ...recorded]);
  await banner.getByText(/parts from the record at tick 410/).waitFor();

  await replace(page, "{ type: periodic,", "{ type: stat, stat: attack, add: 1 }\n      - { type: periodic,");
  await banner.getByText(/does not fit the battle at tick 380: .*buffs\.poison/).waitFor();

  await page.getByText("The draft does not fit this what-if").waitFor();

  await button(page, "Back to the record").click();
  await page.getByText("A replay ignores the draft").waitFor();
  await banner.waitFor({ state: "detached" });
  await expectTick(page, 380);
  expect(await amounts()).toEqual(recorded);
  await button(page, "What if…").click();
  await page
    .getByRole("alert")
    .getByText(/buffs\.poison/)
    .waitFor();
});

test("a replay of other rules is played, says which Fray plays it all, and shows its record", async () => {
  const old = decodeReplay(
    readFileSync(packagePath("server/test/store/fixtures/rules-1-target-beside-search.replay")),
  );
  const buffer = Buffer.from(
    encodeReplay({
      ...old,
      header: { ...old.header, rules: 0, fray: "0.0.9" },
      pack: { ...old.pack, skills: {} },
    }),
  );
  const page = await openWorkbench(site);
  await page
    .getByLabel("Replay to open")
    .setInputFiles({ name: "old.replay", mimeType: "application/octet-stream", buffer });
  await button(page, "What if…").waitFor();
  await page.getByLabel("Position").press("End");
  await page.getByText(/stops matching at tick 101 of 171.*Fray 0\.0\.9 plays it all/).waitFor();
  await button(page, "Record").click();
  await expect
    .poll(() => page.getByLabel("Record").innerText(), PATIENTLY)
    .toMatch(/Ann \(ann\), reaper.*victory.*skill="cull"/s);
});

test("the line being typed stays in sight when its problem is listed below it", async () => {
  const page = await openWorkbench(site);
  await page.getByLabel("File").selectOption("common.yaml");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("oops: [");
  await page.getByLabel("Problems").getByRole("button").first().waitFor();
  const bottomOf = async (selector: string) => {
    const { y, height } = (await page.locator(selector).boundingBox())!;
    return y + height;
  };
  await expect
    .poll(async () => (await bottomOf(".cm-activeLine")) - (await bottomOf(".editor")), PATIENTLY)
    .toBeLessThanOrEqual(1);
});

test("no two entries of the menu read alike", async () => {
  const page = await openWorkbench(site);
  const names = await page.getByLabel("Showing").locator("option[value^=ground]").allTextContents();
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
});

test("a long timeline keeps its bars, and the lit clip stays in view", async () => {
  const page = await openWorkbench(site);
  for (const line of ["encounter dragon-lair", "wait 40s"]) await type(page, line);
  const bars = page.getByLabel("Buff timeline").locator(".held");
  await expect.poll(() => bars.count(), PATIENTLY).toBeGreaterThan(20);
  const heights = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().height));
  expect(Math.min(...heights)).toBeGreaterThan(10);

  await page.getByLabel("Showing").selectOption("ground:");
  await page.getByLabel("Unit").selectOption({ label: "caster @1" });
  await button(page, "Graph").click();
  const seen = new Set<string>();
  for (const line of ["press caster attack", "press caster dodge", "press caster jump", "kill caster"]) {
    for (const each of ["wait 2s", line, "wait 3t"]) await type(page, each);
    const lit = page.locator(".node.running text").first();
    await expect
      .poll(async () => ["idle", ...seen].includes((await lit.textContent())!), PATIENTLY)
      .toBe(false);
    seen.add((await lit.textContent())!);
    const [box, view] = [(await lit.boundingBox())!, (await page.locator(".diagram").boundingBox())!];
    const [x, y] = [box.x - view.x, box.y - view.y];
    expect(Math.min(x, y, view.width - x - box.width, view.height - y - box.height)).toBeGreaterThanOrEqual(
      0,
    );
  }
});
