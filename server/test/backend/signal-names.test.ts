import { expect, test } from "vitest";
import { signalNames } from "../../src/engine/effects/signal-names.ts";
import { packFromYaml } from "../support/packs.ts";

test.for([
  [[], []],
  [
    ['event.name == "a"', '"b" == event.name && event.number1 > 2'],
    ["a", "b"],
  ],
  [['event.number1 > 2 && (event.name == "a" || event.name == "b")'], ["a", "b"]],
  [['event.name == "a"', undefined], null],
  [['event.name == "a" || event.number1 == 2'], null],
  [['event.name != "a"'], null],
  [['!(event.name == "a")'], null],
] as const)("triggers with the conditions %j hear the signals %j", async ([conditions, names]) => {
  const effects = conditions.map((condition) => ({
    type: "trigger",
    event: "signal",
    if: condition,
    do: [{ type: "heal", amount: 1 }],
  }));
  const { pack } = await packFromYaml(JSON.stringify({ buffs: { ear: { effects } } }));
  expect(signalNames(pack)).toEqual(names);
});
