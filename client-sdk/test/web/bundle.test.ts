import { relative } from "node:path";
import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";
import { packagePath } from "../../../server/src/paths.ts";

test("the pages hold no server code", async () => {
  const built = await build({
    root: packagePath("client-sdk", "web"),
    logLevel: "warn",
    build: { write: false, minify: false },
  });
  const modules = (built as Rolldown.RolldownOutput).output
    .flatMap((chunk) => (chunk.type === "chunk" ? chunk.moduleIds : []))
    .map((id) => relative(packagePath(), id.replace("\0", "")).replaceAll("\\", "/"));

  expect(modules).toContain("client-sdk/src/client.ts");
  const serverOnly =
    /^(server|loadtest)\/|node_modules\/(@colyseus\/core|colyseus|express|zod|pino|kysely|jose)\//;
  expect(modules.filter((id) => serverOnly.test(id))).toEqual([]);
});
