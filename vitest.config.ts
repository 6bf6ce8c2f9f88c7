import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { importCompiled } from "./server/test/support/compiled.ts";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Many tests wait on real ticks and sockets, so more run at once than there are cores.
const maxWorkers = availableParallelism() + 2;

export default defineConfig({
  plugins: [importCompiled],
  resolve: {
    // Examples import the package by name, as users do; tests run them against the source.
    alias: {
      "fray-battle-server/engine": source("server/src/portable.ts"),
      "fray-battle-server/client": source("client-sdk/src/index.ts"),
      "fray-battle-server/backend": source("server/src/backend/index.ts"),
      "fray-battle-server/bots": source("loadtest/src/index.ts"),
      "fray-battle-server": source("server/src/index.ts"),
    },
  },
  test: {
    globalSetup: "server/test/support/compiled.ts",
    server: { deps: { external: [/\/\.build\//] } },
    // Vitest does not see what Node imports.
    forceRerunTriggers: ["**/{shared,src}/**/*.ts"],
    silent: "passed-only",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          maxWorkers,
          // Loading Colyseus and the engine takes longer than most files' tests.
          isolate: false,
          setupFiles: "server/test/support/between-files.ts",
          include: ["{shared,server,client-sdk,loadtest}/**/*.test.ts"],
          exclude: ["**/*.{alone,full}.test.ts", "**/node_modules/**"],
        },
      },
      {
        // These define a Colyseus server of their own, whose options and listeners stay with the process.
        extends: true,
        test: {
          name: "alone",
          maxWorkers,
          include: ["{shared,server,client-sdk,loadtest}/**/*.alone.test.ts"],
        },
      },
      {
        // These are slow, or need a program such as PostgreSQL, Redis, nginx or Chromium.
        extends: true,
        test: {
          name: "full",
          include: ["{shared,server,client-sdk,loadtest}/**/*.full.test.ts"],
          testTimeout: 240_000,
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
