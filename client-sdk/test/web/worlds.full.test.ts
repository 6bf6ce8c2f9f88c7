import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { button, PATIENTLY, startSite } from "./browser.ts";

const PACK = fileURLToPath(new URL("../../../server/test/rooms/view-pack.yaml", import.meta.url));

/** The pixels of a canvas whose red, green, blue and alpha fit. */
const count = (page: Page, canvas: string, fits: string) =>
  page.evaluate(`(() => {
    const canvas = document.querySelector("${canvas}");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const fits = (r, g, b, a) => ${fits};
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += fits(...data.subarray(at, at + 4));
    return count;
  })()`) as Promise<number>;

test(
  "fog darkens the ground, the map shows who is seen, and a spectator follows another seat",
  { timeout: 240_000 },
  async () => {
    const site = await startSite({ pack: PACK });
    onTestFinished(() => site.stop());
    const player = await (await site.visitor()).newPage();
    await player.goto("/");
    await player.getByRole("button", { name: /both/i }).click();
    await button(player, "Fight").click();
    const gm = await site.overseer(player);
    const foes = (page: Page) => count(page, ".minimap", "r > 200 && g < 100");
    await expect.poll(() => count(player, ".fog", "a > 150"), PATIENTLY).toBeGreaterThan(1000);
    expect(await count(player, ".fog", "a === 0")).toBeGreaterThan(1000);
    expect(await foes(player)).toBe(0);
    await gm.console("place @3 -24 0");
    await expect.poll(() => foes(player), PATIENTLY).toBeGreaterThan(0);
    await gm.console("place @3 30 0");
    await expect.poll(() => foes(player), PATIENTLY).toBe(0);

    const fan = await (await site.visitor()).newPage();
    await fan.goto("/");
    await fan.getByLabel("Room code").fill(gm.roomId);
    await button(fan, "Watch").click();
    const name = await player.locator(".party .own b").innerText();
    const frames = () => fan.locator(".party b").allInnerTexts();
    await expect.poll(frames, PATIENTLY).toContain(name);
    await fan.getByLabel("Follow", { exact: true }).selectOption("2");
    await expect.poll(frames, PATIENTLY).not.toContain(name);
    await site.closePagesWithoutFaults();
  },
);
