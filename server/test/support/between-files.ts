// Runs before each test file. A worker runs many, and keeps only the product and its libraries loaded between them.
import { vi } from "vitest";

vi.useRealTimers().restoreAllMocks().unstubAllEnvs().resetModules();
