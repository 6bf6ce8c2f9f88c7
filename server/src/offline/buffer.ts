// Patches and journals are written with Node's Buffer, which a browser lacks. Import this before either.
import { Buffer } from "buffer/index.js";

(globalThis as { Buffer?: unknown }).Buffer ??= Buffer;
