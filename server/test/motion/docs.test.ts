import { readFileSync } from "node:fs";
import { packagePath } from "../../src/paths.ts";
import { testScenariosIn } from "../support/packs.ts";

// Each YAML example in these pages is a whole pack.
for (const page of ["graphs", "space", "language", "modes"]) {
  const text = readFileSync(packagePath(`docs/${page}.md`), "utf8");
  for (const [, yaml] of text.matchAll(/```yaml\n(.*?)```/gs)) await testScenariosIn(yaml!);
}
