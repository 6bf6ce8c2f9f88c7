// A change of rule changes these logs, and they can be written again only under a higher RULES_VERSION.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { Battle, RULES_VERSION } from "../../src/engine/index.ts";
import { packagePath } from "../../src/paths.ts";

const here = (...parts) => packagePath("server/test/golden", ...parts);
const folder = `rules-${RULES_VERSION}`;
const { pack } = await loadPack(here("pack.yaml"));

function logOf(encounter) {
  const lines = [];
  const battle = new Battle(pack, { seed: 7, encounter });
  const name = (unit) => (unit ? `${unit.name}@${unit.id}` : "nobody");
  const say = (...words) =>
    void lines.push([String(battle.tick).padStart(4), ...words.filter(Boolean)].join(" "));
  battle.watch({
    spawned: (unit) => say(name(unit), "appears"),
    despawned: (unit) => say(name(unit), "leaves"),
    cast: (unit, skill, target) => say(name(unit), "casts", skill.id, target && `at ${name(target)}`),
    hit: ({ source, target, kind, amount, absorbed, outcome, crit, blocked, buff, origin }) =>
      say(
        name(source),
        kind === "heal" ? "heals" : "hits",
        `${name(target)} for ${amount} with ${buff?.config.id ?? origin?.id}`,
        absorbed && `(${absorbed} absorbed)`,
        crit && "(crit)",
        blocked && "(blocked)",
        outcome !== "landed" && `(${outcome})`,
      ),
    buffChanged: ({ owner, config, stacks, reason }, change) =>
      say(`${name(owner)}:`, config.id, stacks > 1 && `x${stacks}`, reason ?? change),
    died: (unit, killer) => say(name(unit), "is killed by", name(killer)),
    problem: ({ place, message }) => say("problem:", place, message),
    ended: ({ reason, winner }) => say(reason, winner && `for team ${winner}`),
  });
  while (!battle.outcome) {
    battle.step();
    if (battle.tick % 60 > 0) continue;
    for (const unit of battle.units)
      say(
        name(unit),
        `has ${unit.hp} hp at ${unit.body.x.toFixed(2)}, ${unit.body.y.toFixed(2)}`,
        unit.action.clip?.id,
      );
  }
  return `${lines.join("\n")}\n`;
}

if (process.env.GOLDEN === "write" && !existsSync(here(folder))) {
  for (const old of readdirSync(here())) if (old.startsWith("rules-")) rmSync(here(old), { recursive: true });
  mkdirSync(here(folder));
  for (const id of pack.encounters.ids()) writeFileSync(here(folder, `${id}.txt`), logOf(id));
}

test.for([...pack.encounters.ids()])("the %s goes as it did under this version of the rules", (id) => {
  const advice = "if the change is meant, raise RULES_VERSION and run this file with GOLDEN=write";
  expect(existsSync(here(folder)), advice).toBe(true);
  expect(logOf(id), advice).toBe(readFileSync(here(folder, `${id}.txt`), "utf8"));
});
