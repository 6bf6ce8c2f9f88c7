import { Command } from "commander";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { configure } from "../../src/cli/commands/graph.ts";
import { graphDiagram, toMermaid, treeDiagram } from "../../src/diagrams/index.ts";
import { folderWith, packFromYaml } from "../support/packs.ts";

const YAML = `
trees:
  nap: { type: wait, for: 2s }
  boxer:
    type: selector
    children:
      - { name: '"end" <b>#1</b>', if: owner.hp < 5, type: steps, do: [{ type: heal, amount: 1 }] }
      - { type: subtree, tree: nap }
graphs:
  boxer:
    start: idle
    any: [{ to: any, when: wasHit }]
    clips:
      idle: { loop: true, interrupts: [{ to: 拳, when: 'pressed("attack")', after: 2t }] }
      拳: { length: 4t, needs: attack, next: idle }
      any: { length: 9t, next: idle }
`;
const { pack } = await packFromYaml(YAML);

async function frayGraph(...args: string[]): Promise<string> {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const command = new Command().option("--json");
  configure(command);
  const path = join(folderWith({ "pack.yaml": YAML }), "pack.yaml");
  await command.parseAsync([...args, "--pack", path], { from: "user" });
  return String(write.mock.lastCall![0]);
}

test("a tree is drawn with its subtrees written out, and names stay text", () => {
  expect(toMermaid(treeDiagram(pack.trees.get("boxer")!)).split("\n  ")).toEqual([
    "flowchart LR",
    'n0["<b>selector</b>"]',
    'n1("<b>#34;end#34; #60;b#62;#35;1#60;/b#62;</b><br/>steps<br/>if: owner.hp #60; 5<br/>do: [heal]")',
    'n2["<b>subtree nap</b>"]',
    'n3("<b>wait</b><br/>for: 2s")',
    'n0 -->|"1"| n1',
    'n0 -->|"2"| n2',
    "n2 --> n3",
  ]);
});

test("a graph's `any` is drawn once, apart from a clip of that name", () => {
  const { nodes, edges } = graphDiagram(pack.graphs.get("boxer")!);
  expect(nodes.map(({ id, role }) => [id, role])).toEqual([
    ["any*", "any"],
    ["idle", "start"],
    ["拳", "clip"],
    ["any", "clip"],
  ]);
  expect(edges.map(({ from, to, label }) => [from, to, label])).toEqual([
    ["any*", "any", "wasHit"],
    ["idle", "拳", 'pressed("attack"), after 2t'],
    ["拳", "idle", ""],
    ["any", "idle", ""],
  ]);
});

test("fray graph prints Mermaid, or the diagram as JSON", async () => {
  expect(await frayGraph("nap")).toBe('flowchart LR\n  n0("<b>wait</b><br/>for: 2s")\n');
  expect(JSON.parse(await frayGraph("boxer", "--kind", "graph", "--json"))).toMatchObject({
    id: "boxer",
    kind: "graph",
  });
});

test("fray graph says what to do about an unknown or a shared id", async () => {
  await expect(frayGraph("napp")).rejects.toThrow('did you mean "nap"');
  await expect(frayGraph("boxer")).rejects.toThrow("--kind tree");
});
