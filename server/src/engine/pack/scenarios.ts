import { z } from "zod";
import { defineSection, type Config } from "./section.ts";

export interface ScenarioConfig extends Config {
  readonly script: string;
}

const schema = z
  .string({ error: "a scenario is text: write | after its name, and one command to a line below" })
  .describe("Console commands, one to a line.");

export const scenarioSection = defineSection<ScenarioConfig>({
  name: "scenarios",
  noun: "scenario",
  description: "Console scripts with expectations, which `fray test` runs.",
  schema,
  compile(raw, link) {
    const script = link.parse(schema, raw);
    return script === undefined ? undefined : { script };
  },
});
