import { isAsyncFunction } from "node:util/types";
import { z } from "zod";
import { isMap } from "../../../../shared/is-map.ts";
import type { ConsolePlugin } from "../../console/command.ts";
import { unknownName } from "../../engine/index.ts";

const method = z.custom((value) => typeof value === "function", "expected a function");
const schema = z.custom(
  (value) => value instanceof z.ZodType,
  "expected a zod schema, such as field.number() gives",
);
const typed = z.object({ type: z.string(), fields: z.record(z.string(), schema) });
const named = z.object({ name: z.string() });

/** What each list's entries cannot work without. A module is run with no type check, so this is the only one. */
const LISTS: Record<Exclude<keyof ConsolePlugin, "name">, [maker: string, entry: z.ZodType]> = {
  steps: ["defineStep", typed.extend({ run: method })],
  effects: [
    "defineEffect",
    typed
      .extend({ hooks: method.optional(), create: method.optional() })
      .refine(({ hooks, create }) => !hooks !== !create, "expected either `hooks` or `create`"),
  ],
  nodes: ["defineNode", typed.extend({ build: method })],
  events: ["defineEvent", named.extend({ about: z.enum(["source", "target"]) })],
  functions: ["defineFunction", named.extend({ parameters: z.array(z.unknown()), compile: method })],
  variables: ["defineVariable", named.extend({ type: z.string(), read: method })],
  properties: ["defineProperty", named.extend({ type: z.string(), read: method })],
  sections: ["defineSection", named.extend({ schema, compile: method })],
  systems: ["{ name, afterTick }", named.extend({ afterTick: method })],
  playerCommands: ["definePlayerCommand", named.extend({ schema, run: method })],
  values: ["defineValue", named.extend({ read: method })],
  commands: ["defineCommand", named.extend({ usage: z.string(), run: method })],
};

/** The path to the first async function in a definition. */
function asyncIn(value: unknown, path: string, seen = new Set<unknown>()): string | undefined {
  if (isAsyncFunction(value)) return path;
  // A schema has async methods of its own, which the engine never calls.
  if (typeof value !== "object" || value === null || value instanceof z.ZodType || seen.has(value)) return;
  seen.add(value);
  for (const [key, inner] of Object.entries(value)) {
    const found = asyncIn(inner, `${path}.${key}`, seen);
    if (found) return found;
  }
}

/** The plug-in that a module exports. Throws if it is not one, naming the part that is wrong. */
export function pluginIn(exported: unknown): ConsolePlugin {
  const plugin = isMap(exported) ? (exported.default ?? exported) : undefined;
  if (!isMap(plugin) || typeof plugin.name !== "string") {
    throw new Error(`it must \`export default definePlugin({ name: "...", ... })\``);
  }
  for (const [key, list] of Object.entries(plugin)) {
    if (key === "name" || list === undefined) continue;
    if (!Object.hasOwn(LISTS, key)) throw new Error(unknownName("list", key, Object.keys(LISTS)));
    const [maker, entry] = LISTS[key as keyof typeof LISTS];
    const issue = z.array(entry).safeParse(list).error?.issues[0];
    if (issue) {
      const cause = issue.message.replace("Invalid input: ", "");
      throw new Error(
        `${[key, ...issue.path].join(".")}: ${cause} (${key} is a list of what ${maker} gives)`,
      );
    }
    const culprit = asyncIn(list, key);
    if (culprit) throw new Error(`${culprit} is async, but the engine never waits; make it a plain function`);
  }
  return plugin as unknown as ConsolePlugin;
}
