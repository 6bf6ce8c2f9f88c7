import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // Relative addresses let the pages be served under any prefix.
  base: "./",
  build: {
    outDir: here("../../dist/web"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 800,
    rolldownOptions: {
      // Bundling the offline worker is most of the build, which is no cause for a warning.
      checks: { bundlerTimings: false },
      input: { arena: here("index.html"), workbench: here("workbench.html") },
    },
  },
});
