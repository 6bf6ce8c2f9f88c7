// The pages, built from the source, on a real server, in the Chromium found on PATH.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { SettingsInput } from "../../../server/src/ops/index.ts";
import { packagePath } from "../../../server/src/paths.ts";
import { startTestServer } from "../../../server/test/support/server.ts";
import { type BattleClient, connect } from "../../src/index.ts";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
/** For `expect.poll`. */
export const PATIENTLY = { timeout: PATIENCE_MS, interval: 100 };
const REFUSED =
  /responded with a status of 401|net::ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET)|WebSocket connection/;
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

export function findProgram(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`the browser tests need ${names[0]} on PATH`);
  return found;
}

export function buildPages() {
  const vite = packagePath("node_modules", "vite", "bin", "vite.js");
  execFileSync(process.execPath, [vite, "build", packagePath("client-sdk", "web"), "--logLevel", "warn"], {
    env: { ...process.env, NODE_ENV: "production" },
  });
}

/** Builds the pages, and starts Chromium. */
export function startBrowser() {
  buildPages();
  return chromium.launch({
    executablePath: findProgram("chromium", "chromium-browser"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

export async function startSite(settings: SettingsInput = {}) {
  const browser = await startBrowser();
  const server = await startTestServer(settings);
  /** Console errors, uncaught exceptions, dialogs and requests to anywhere else. */
  const faults: string[] = [];
  const spectators: BattleClient[] = [];

  return {
    server,
    /** A browser profile of its own. */
    async visitor(options: BrowserContextOptions = LAPTOP) {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("console", (message) => {
        // The browser itself reports each refusal and each failed connection, which the page is there to handle.
        const refused = REFUSED.test(message.text()) || message.location().url.includes("/matchmake/");
        if (message.type() === "error" && !refused) faults.push(message.text());
      });
      context.on("weberror", (error) => faults.push(String(error.error().stack)));
      context.on(
        "request",
        (request) => request.url().includes(options.baseURL ?? server.url) || faults.push(request.url()),
      );
      return context;
    },
    /** A game master watching the battle that a page is in. */
    async overseer(page: Page) {
      const fray = await connect(server.url, { token: await server.token("gm"), smooth: false });
      const battle = await fray.spectate(await page.locator(".status code").innerText());
      spectators.push(battle);
      return battle;
    },
    async closePagesWithoutFaults() {
      await Promise.all(spectators.splice(0).map((battle) => battle.leave()));
      await Promise.all(browser.contexts().map((context) => context.close()));
      deepStrictEqual(faults.splice(0), []);
    },
    async stop() {
      await browser.close();
      await server.stop();
    },
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export async function chooseHero(page: Page, name: string, heroClass: string) {
  await page.goto("/");
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: heroClass, exact: true }).click();
}

/** Opens a private room in the mode that is chosen, and starts it with bots. */
export async function startPrivately(page: Page) {
  await button(page, "Private room").click();
  await button(page, "Start").click();
  await page.getByLabel("Lobby").waitFor({ state: "hidden" });
}
