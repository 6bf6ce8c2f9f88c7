import { expect, test } from "vitest";
import { compileFormula, FormulaError, parseFormula, printFormula } from "../../formula/index.ts";

const refuse = () => {
  throw new FormulaError("no such name");
};
const language = {
  tickRate: 30,
  variable: (name) => (name === "p2s" || name === "层数" ? { type: "number", run: (n) => n } : refuse()),
  member: refuse,
  call: refuse,
};

test.each([
  ["10 * p2s + 20% * 50", 40],
  ["-10% * 层数", -0.30000000000000004],
  ["2s + 500ms + 15t", 3],
  ["10%3 + p2s % 2", 2],
  ["50% -1", -0.5],
  ["p2s > 2 && !(p2s == 4) ? max(1, 2, p2s) : 0", 3],
  ["0.1 + 0.2 == 30%", true],
  ["0.1 + 0.2 > 30%", false],
  ["round(2.5) + floor(0.29 * 100) + ceil(1.1) + abs(-1) + sqrt(9)", 38],
  ['"2s" == "2s" && "30%" != "0.3"', true],
  ["5 * (p2s > 1)", 5],
])("%s is %s", (text, value) => {
  expect(compileFormula(text, language).run(3)).toBe(value);
});

test.each([
  "",
  "1 2",
  "2 ** 3",
  "1 | 2",
  "p2s[0]",
  "[1]",
  "this",
  "null",
  '"a" + 1',
  "min(1)",
  "(".repeat(3000),
])("%s is refused", (text) => {
  expect(() => compileFormula(text, language)).toThrow(FormulaError);
});

test("a formula is printed as it was written", () => {
  const text = 'remaining(a, "x") == (2s + 30%)';
  expect(printFormula(parseFormula(text))).toBe(text);
});
