// Runs the shipped alert rules through Prometheus's own engine. Samples are 15 s apart, as in the scrape config.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { packagePath } from "../../src/paths.ts";
import { folderWith } from "../support/packs.ts";

const RULES = packagePath("deploy", "alerts.yml");

/** Values by metric, in promtool's notation: `1x40` is 41 ones, and `0+5x40` rises by 5. */
type Series = Record<string, string>;

const HEALTHY: Series = {
  up: "1x200",
  process_start_time_seconds: "1000x200",
  fray_draining: "0x200",
  fray_accepting_battles: "1x200",
  fray_ticks_total: "0+1000x200",
  fray_late_ticks_total: "0+1x200",
  fray_redis_up: "1x200",
  fray_store_up: "1x200",
  fray_unsaved_results: "0x200",
  fray_spool_used_ratio: "0x200",
  fray_webhook_oldest_seconds: "0x200",
};

/** A node that leaves DNS after ten minutes. */
const GONE = Object.fromEntries(
  Object.entries(HEALTHY).map(([name, values]) => [name, values.replace("x200", "x40 stale")]),
);

const refusals = (reason: string) => `fray_refusals_total{reason="${reason}"}`;
const problems = (kind: string) => `fray_engine_problems_total{kind="${kind}"}`;
const ONCE = "0x40 1x160";

/** What differs on the last of three nodes, the minute to look at, and every alert that fires then. */
const CASES: [name: string, differs: Series, minute: number, firing: string[], onAll?: true][] = [
  ["all is well", {}, 30, []],
  ["a node stops answering", { up: "1x40 0x160" }, 12, ["FrayNodeDown"]],
  ["one scrape fails", { up: "1x40 0 1x160" }, 12, []],
  ["one node of three dies and leaves DNS", GONE, 12, ["FrayNodeLost"]],
  ["it fails two scrapes first", { ...GONE, up: "1x40 0 0 stale" }, 13, ["FrayNodeLost"]],
  ["that was long ago", GONE, 30, []],
  ["a node drains and leaves", { ...GONE, fray_draining: "0x35 1x4 stale" }, 12, []],
  [
    "a node crashes and is back at once",
    { process_start_time_seconds: "1000x40 1600x160" },
    12,
    ["FrayNodeRestarted"],
  ],
  [
    "a node drains and is back",
    { process_start_time_seconds: "1000x40 1600x160", fray_draining: "0x39 1 0x160" },
    12,
    [],
  ],
  ["every node dies", GONE, 12, ["FrayNodeLost", "FrayNoCapacity"], true],
  ["one node is full", { fray_accepting_battles: "0x200" }, 12, []],
  ["every node is full", { fray_accepting_battles: "0x200" }, 12, ["FrayNoCapacity"], true],
  ["ticks are late", { fray_late_ticks_total: "0+20x200" }, 12, ["FrayTicksLate"]],
  ["players find no room", { [refusals("overloaded")]: "0+1x200" }, 12, ["FrayRefusingBattles"]],
  [
    "players are refused as unavailable",
    { [refusals("unavailable")]: "0x40 1+1x160" },
    14,
    ["FrayUnavailable"],
  ],
  ["one is", { [refusals("unavailable")]: ONCE }, 14, []],
  ["players send bad options", { [refusals("badOptions")]: "0+1x200" }, 30, []],
  ["Redis is lost", { fray_redis_up: "1x40 0x160" }, 12, ["FrayRedisDown"]],
  ["the store is lost", { fray_store_up: "1x40 0x160" }, 12, ["FrayStoreDown"]],
  ["results wait", { fray_unsaved_results: "0x40 2x160" }, 17, ["FrayResultsUnsaved"]],
  ["results wait a moment", { fray_unsaved_results: "0x40 2x8 0x150" }, 12, []],
  ["the spool fills", { fray_spool_used_ratio: "0x40 0.6x160" }, 12, ["FraySpoolFilling"]],
  ["the webhook is down", { fray_webhook_oldest_seconds: "0x40 0+15x160" }, 22, ["FrayWebhookBehind"], true],
  ["it is down for a deploy", { fray_webhook_oldest_seconds: "0x40 0+15x20 0x140" }, 15, []],
  ["a battle throws", { 'fray_battles_ended_total{reason="error"}': ONCE }, 12, ["FrayBattleErrors"]],
  ["a cascade is cut", { [problems("cascade")]: ONCE }, 12, ["FrayCascadesCut"]],
  ["a tick passes its budget", { [problems("budget")]: ONCE }, 12, ["FrayBattlesOverBudget"]],
  ["a pack is refused", { 'fray_pack_reloads_total{result="refused"}': ONCE }, 12, ["FrayPackRefused"]],
];

function seriesOf(instance: string, series: Series) {
  return Object.entries(series).map(([metric, values]) => {
    const [name, labels = "}"] = metric.split("{");
    return { series: `${name}{job="fray",instance="${instance}",${labels}`, values };
  });
}

function promtool(...args: string[]) {
  const { status, stdout, stderr, error } = spawnSync("promtool", args, { encoding: "utf8" });
  if (error) throw error;
  return { status, output: stdout + stderr };
}

test.each(CASES)("%s", (_name, differs, minute, firing, onAll) => {
  const nodes = ["a", "b", "c"].flatMap((node) =>
    seriesOf(node, { ...HEALTHY, ...(onAll || node === "c" ? differs : {}) }),
  );
  const check = {
    // A healthy node beside the sick one must not be named.
    expr: `count by (alertname) (ALERTS{alertstate="firing"})`,
    eval_time: `${minute}m`,
    exp_samples: firing.map((alert) => ({
      labels: `{alertname="${alert}"}`,
      value: onAll && alert === "FrayNodeLost" ? 3 : 1,
    })),
  };
  const tests = [{ interval: "15s", input_series: nodes, promql_expr_test: [check] }];
  const folder = folderWith({
    "test.yml": stringify({ rule_files: [RULES], evaluation_interval: "15s", tests }),
  });
  expect(promtool("test", "rules", join(folder, "test.yml"))).toEqual({
    status: 0,
    output: expect.stringContaining("SUCCESS"),
  });
});

test("every rule fires in some case, and its summary is a sound template", () => {
  const { groups } = parse(readFileSync(RULES, "utf8")) as { groups: { rules: { alert: string }[] }[] };
  const shipped = groups.flatMap(({ rules }) => rules.map(({ alert }) => alert));
  expect(new Set(CASES.flatMap(([, , , firing]) => firing))).toEqual(new Set(shipped));
  expect(promtool("check", "rules", RULES)).toMatchObject({ status: 0 });
});
