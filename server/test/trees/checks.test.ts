import { expect, test } from "vitest";
import { MAX_TREE_DEPTH, MAX_TREE_NODES } from "../../src/engine/index.ts";
import { packFromYaml, problemsOf, sessionOf } from "../support/packs.ts";

const messagesOf = async (trees: string) =>
  (await problemsOf(`trees:\n${trees}`)).map(({ message }) => message);

test("a subtree cycle is named, at the line of each tree on it", async () => {
  const problems = await problemsOf(`trees:
  outside: { type: subtree, tree: a }
  a:
    type: selector
    children:
      - { type: wait, for: 1s }
      - { type: subtree, tree: b }
  b: { type: invert, child: { type: subtree, tree: a } }
  self: { type: subtree, tree: self }`);
  expect(
    problems.map(({ line, message }) => [line, message.slice(message.indexOf("subtree cycle"))]),
  ).toEqual([
    [7, "subtree cycle: a -> b -> a"],
    [8, "subtree cycle: b -> a -> b"],
    [9, "subtree cycle: self -> self"],
  ]);
});

test("subtrees that double at each level are refused before they are written out", async () => {
  const use = (level: number) => `{ type: subtree, tree: t${level} }`;
  const levels = Array.from(
    { length: 40 },
    (_, i) => `  t${i + 1}: { type: sequence, children: [${use(i)}, ${use(i)}] }`,
  );
  const messages = await messagesOf(["  t0: { type: wait, for: 1s }", ...levels].join("\n"));
  expect(messages.at(-1)).toContain(`more than ${MAX_TREE_NODES} nodes`);
});

test("a long chain of subtrees is refused", async () => {
  const levels = Array.from(
    { length: MAX_TREE_DEPTH },
    (_, i) => `  t${i + 1}: { type: subtree, tree: t${i} }`,
  );
  expect(await messagesOf(["  t0: { type: wait, for: 1s }", ...levels].join("\n"))).toEqual([
    expect.stringContaining(`more than ${MAX_TREE_DEPTH} levels`),
  ]);
});

test.each([
  ["{ type: selecter, children: [] }", 'did you mean "selector"'],
  ["{ type: wait, for: 2 }", "a duration needs a unit"],
  ["{ type: wait, for: 2s, whlie: true }", 'did you mean "while"'],
  ["{ type: parallel, succeed: 2, children: [{ type: wait, for: 1s }] }", "there are only 1"],
  ["{ type: random, weights: [1, 2], children: [{ type: wait, for: 1s }] }", "2 weights for 1 children"],
  ["{ type: play, clip: roar }", 'unknown clip "roar"'],
  ["{ type: chase, pace: 50 }", "did you mean 50%"],
  [`{ name: patrol, type: condition, is: 'doing(owner, "patorl")' }`, 'did you mean "patrol"'],
  [
    `{ type: steps, if: 'recall(owner, "rgae") > 0', do: [{ type: remember, key: rage, set: 1 }] }`,
    'did you mean "rage"',
  ],
  ["{ type: steps, do: [{ type: remember, key: rage }] }", "exactly one of"],
])("%s is one mistake", async (node, message) => {
  expect(await messagesOf(`  t: ${node}\n  user: { type: subtree, tree: t }`)).toEqual([
    expect.stringContaining(message),
  ]);
});

test("the console refuses a node name that no tree has", async () => {
  const loaded = await packFromYaml("trees: { t: { name: rest, type: wait, for: 1s } }");
  expect(() => sessionOf(loaded, 'spawn a\nexpect !doing(a, "rets")')).toThrow('did you mean "rest"');
});
