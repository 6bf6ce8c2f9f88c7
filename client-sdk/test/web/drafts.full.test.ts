// The workbench's editor, its ground, the browser's storage and the disk all hold a pack. They must agree.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { tempFolder } from "../../../server/test/support/server.ts";
import { button, PATIENTLY, type Site, startSite } from "./browser.ts";
import { downloaded, openWorkbench, replace, type } from "./workbench.ts";

const RULES = `buffs:
  sting:
    duration: 60s
    maxStacks: 2
    dispellable: true
    effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 10, school: pure }] }]
scenarios:
  a sting hurts: |
    spawn dummy hp=100 maxHp=100
    buff dummy sting
    wait 1s
    expect dummy.hp == 90
`;
const FILES = {
  "rules.yaml": RULES,
  "a/units.yaml": "# first\nunits: { imp: {} }\n",
  "b/units.yaml": "# second\nunits: { orc: {} }\n",
};

const folder = tempFolder();
function save(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
async function serve(files: Record<string, string>) {
  save(files);
  expect(await site.server.server.reload()).toMatchObject({ ok: true });
}

let site: Site;
beforeAll(async () => {
  save(FILES);
  site = await startSite({ pack: folder });
});
beforeEach(() => serve(FILES));
afterEach(() => site.closePagesWithoutFaults());
afterAll(async () => {
  await site.stop();
  rmSync(folder, { recursive: true });
});

const inEditor = (page: Page, text: string) => page.locator(".cm-content").getByText(text).waitFor();
const hitFor = (page: Page, amount: number) =>
  page.getByLabel("Hits").getByText(String(amount), { exact: true }).first().waitFor();

async function sting(page: Page) {
  for (const line of ["buff dummy sting", "wait 1s"]) await type(page, line);
  return page;
}

test("a reloaded pack reaches the editor and the ground, and is merged into an edited file", async () => {
  const page = await sting(await openWorkbench(site));
  await page.locator(".cm-content").click();
  await serve({ "rules.yaml": RULES.replace("amount: 10", "amount: 11") });
  await inEditor(page, "amount: 11");
  await hitFor(page, 11);
  await page.getByText("As served").waitFor();

  await replace(page, "60s", "45s");
  const changed = RULES.replace("amount: 10", "amount: 12");
  await serve({ "rules.yaml": changed });
  await hitFor(page, 12);
  expect(await downloaded(page)).toEqual({ "rules.yaml": changed.replace("60s", "45s") });

  await serve({ "rules.yaml": changed.replace("60s", "30s") });
  await page.getByRole("alert").getByText("rules.yaml has changed on the server").waitFor();
  expect(await button(page, "Download").isDisabled()).toBe(true);
  await page.reload();
  await button(page, "Keep mine").click();
  const mine = await downloaded(page);
  expect(mine).toEqual({ "rules.yaml": changed.replace("60s", "45s") });
  await serve(mine);
  await page.getByText("As served").waitFor();
});

test("two tabs share one draft, whose download keeps its folders", async () => {
  const context = await site.visitor();
  const [one, other] = [await openWorkbench(site, "", context), await openWorkbench(site, "", context)];
  await sting(other);
  await replace(one, "amount: 10", "amount: 21");
  await inEditor(other, "amount: 21");
  await hitFor(other, 21);
  await replace(other, "60s", "45s");
  await inEditor(one, "45s");
  for (const [name, from] of [
    ["a/units.yaml", "first"],
    ["b/units.yaml", "second"],
  ] as const) {
    await one.getByLabel("File").selectOption(name);
    await inEditor(one, from);
    await replace(one, from, "edited");
  }
  expect(await downloaded(one)).toEqual({
    "rules.yaml": RULES.replace("amount: 10", "amount: 21").replace("60s", "45s"),
    "a/units.yaml": "# edited\nunits: { imp: {} }\n",
    "b/units.yaml": "# edited\nunits: { orc: {} }\n",
  });
});

test("a draft stays with its pack, and one from before that was so goes to the first", async () => {
  const page = await openWorkbench(site);
  await page.evaluate(
    `localStorage.setItem("fray.draft:rules.yaml", ${JSON.stringify(RULES.replace("60s", "45s"))})`,
  );
  await page.reload();
  await inEditor(page, "45s");
  await page.route("**/api/files", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), id: "another" } }),
  );
  await page.reload();
  await inEditor(page, "60s");
  expect(await button(page, "Download").isDisabled()).toBe(true);
  await page.unrouteAll();
  await page.reload();
  await inEditor(page, "45s");
});

test("a bad token is explained, and a good one sent twice opens one ground", async () => {
  const page = await (await site.visitor()).newPage();
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await page.goto("/workbench");
  await page.getByLabel("Token").fill("nonsense");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").innerText()).toBe("Your sign-in is not valid, or has run out.");
  await page.getByLabel("Token").fill(await site.server.token("gm"));
  await page.evaluate("for (const _ of [1, 2]) document.forms[0].requestSubmit()");
  await replace(page, "amount: 10", "amount: 31");
  await hitFor(await sting(page), 31);
  expect(sockets).toBe(1);
});

test("saving a scenario leaves a running ground where it is", async () => {
  const page = await sting(await openWorkbench(site));
  await type(page, "wait 30s");
  await button(page, "Play").click();
  await button(page, "Save as scenario").click();
  await page.getByText("Scenarios: 2 pass").waitFor();
  expect(Number(await page.getByLabel("Position").inputValue())).toBeGreaterThanOrEqual(31 * 30);
});

test("a recording is refused while it would be wrong, and those that a draft breaks are listed", async () => {
  const page = await sting(await openWorkbench(site));
  const refusal = async (words: string) => {
    await button(page, "Save as scenario").click();
    await page.getByRole("alert").getByText(words).waitFor();
  };
  await replace(page, "amount: 10", "amount: oops");
  await refusal("The draft is not applied");
  await replace(page, "oops", "10");
  await replace(page, "sting:", "prick:");
  await page.getByText("Skipped buff dummy sting").waitFor();
  await refusal("would lack a line (buff dummy sting");
  await replace(page, "prick:", "sting:");
  await button(page, "Save as scenario").click();
  await page.getByText("Scenarios: 2 pass").waitFor();

  await page.getByLabel("File").selectOption("rules.yaml");
  await inEditor(page, "amount: 10");
  await replace(page, "amount: 10", "amount: 15");
  await page.getByText("Scenarios: 0 pass, 2 fail").waitFor();
  const listed = page.getByLabel("Problems").getByRole("button");
  await expect
    .poll(() => listed.allInnerTexts(), PATIENTLY)
    .toEqual([
      expect.stringMatching(/^rules\.yaml:12 "a sting hurts" fails at .*left is 85, right is 90/s),
      expect.stringMatching(/^recorded-\d+\.yaml:\d+ "recorded-\d+" fails at expect dummy\.hp/),
    ]);
});
