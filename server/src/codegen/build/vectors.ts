import { PROTOCOL_VERSION } from "../../../../shared/wire/index.ts";
import { loadPack } from "../../content/index.ts";
import { RULES_VERSION } from "../../engine/index.ts";
import { battleVectors } from "./battle-vectors.ts";
import { movementVectors } from "./movement-vectors.ts";
import { readingVectors } from "./reading-vectors.ts";

/** What the TypeScript code gives for chosen inputs, by file. docs/unity.md describes each. */
export async function conformanceVectors(): Promise<Record<string, object>> {
  const loaded = await loadPack();
  const versions = { protocol: PROTOCOL_VERSION, rules: RULES_VERSION };
  return {
    reading: { ...versions, calls: readingVectors() },
    battles: { ...versions, ...battleVectors(loaded) },
    movement: { ...versions, ...movementVectors(loaded) },
  };
}
