import { z } from "zod";
import { isMap } from "../../../../shared/is-map.ts";
import { unknownName } from "../support/names.ts";

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  tuple: "a list such as [x, y]",
  object: "a map of fields",
  record: "a map",
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
};

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (isMap(value)) return "a map of fields";
  if (value === null || value === undefined) return "nothing";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

/** Zod's issues in a designer's words. Unknown fields get a line each. */
export const describeIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return `missing field "${String(issue.path?.at(-1) ?? "")}"`;
  const got = describeValue(issue.input);
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return issue.keys.map((key) => unknownName("field", key.replaceAll("\n", " "), known)).join("\n");
    }
    case "invalid_value":
      if (typeof issue.input === "string") return unknownName("value", issue.input, issue.values.map(String));
      return `expected one of ${issue.values.join(", ")}, got ${got}`;
    case "invalid_type":
      return `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}, got ${got}`;
    case "invalid_union":
      return `${got} is not what this field takes`;
    case "too_small":
      if (issue.origin === "array") return `needs at least ${issue.minimum} in the list`;
      return issue.origin === "number"
        ? `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}, got ${got}`
        : undefined;
    case "too_big":
      if (issue.origin === "array") return `takes at most ${issue.maximum} in the list`;
      return issue.origin === "number"
        ? `must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}, got ${got}`
        : undefined;
    default:
      return undefined;
  }
};

/** Of a union's failures, those of the one option that the value at least has the type of. */
export function closestOption(issue: z.core.$ZodIssue): z.core.$ZodIssue[] | undefined {
  if (issue.code !== "invalid_union") return undefined;
  const near = issue.errors.filter((issues) =>
    issues.some(({ code, path, input }) =>
      code === "invalid_value" ? typeof input === "string" : code !== "invalid_type" || path.length > 0,
    ),
  );
  return near.length === 1 ? near[0] : undefined;
}
