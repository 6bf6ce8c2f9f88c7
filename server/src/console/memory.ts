import type { ResultCode } from "../../../shared/codes.ts";
import { type Battle, defineState, type Unit } from "../engine/index.ts";

/** Units that the console despawned, which later lines may still name. So they are saved with the battle. */
export const departedFrom = defineState("fray.departed", () => new Map<string, Unit>());

/** The code of each battle's last line. No rule reads it. */
export const lastResults = new WeakMap<Battle, ResultCode>();
