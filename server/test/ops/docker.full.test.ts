// What the Docker recipes rely on, as far as it shows without Docker.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { connect } from "../../../client-sdk/src/index.ts";
import { packagePath } from "../../src/paths.ts";
import { folderWith } from "../support/packs.ts";
import { runFray, spawnServer } from "../support/server.ts";
import { call } from "./support.ts";

test("a new project's pack is served from a mount of its own, by a node that stays down once drained", async () => {
  const [project, app] = [folderWith(), folderWith()];
  await runFray(["init", "."], project);
  cpSync(join(project, "pack"), join(app, "pack"), { recursive: true });
  rmSync(join(project, "pack"), { recursive: true });
  const node = await spawnServer([], { env: { FRAY_PACK: join(app, "pack") } });
  onTestFinished(async () => void (await node.stop("SIGKILL")));
  const catalog = await (await connect(node.url)).catalog();
  expect(catalog.encounters.map(({ id }) => id)).toContain("cave");

  await call(node.url, "POST /admin/drain", { token: await node.token("admin") });
  expect(await node.exited).toBe(0);
  const { services } = parse(readFileSync(packagePath("docker-compose.yml"), "utf8"));
  expect(services.node.restart).toBe("on-failure");
});
