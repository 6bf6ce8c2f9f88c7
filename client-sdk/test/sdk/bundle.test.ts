import { fileURLToPath } from "node:url";
import { build } from "vite";
import { expect, test } from "vitest";

test("the browser bundle holds no server code and no validator", async () => {
  const entry = fileURLToPath(new URL("../../src/index.ts", import.meta.url));
  const lib = { entry, formats: ["es" as const] };
  const built = await build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, minify: false, lib },
  });
  const modules = [built]
    .flat()
    .flatMap((result) => ("output" in result ? result.output : []))
    .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
  expect(modules.some((id) => id.endsWith("shared/motion/predictor.ts"))).toBe(true);
  expect(modules.filter((id) => /server\/src|loadtest|@colyseus\/core|\/zod\//.test(id))).toEqual([]);
});
