import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../../client-sdk/src/index.ts";
import { eventually, SDK_PACK } from "../../../client-sdk/test/support/play.ts";
import { packagePath } from "../../../server/src/paths.ts";
import { startTestServer } from "../../../server/test/support/server.ts";
import { BadParty, type Misbehaviour } from "../../src/misbehaviour.ts";
import { planScript } from "../../src/script.ts";
import { addTally, emptyTally } from "../../src/tally.ts";

const PART_PACK = packagePath("server/test/rooms/part-pack.yaml");

test.each<[Misbehaviour, string, string]>([
  ["hoard", "bout", "held 4 rooms"],
  ["noShow", "bout", "got 1 matches in 3 tries"],
  ["litter", "yard", "left no record"],
  ["hop", "yard", "got the same unit"],
  ["freeload", "cave", "won and was not paid"],
])("a bot that tries to %s gains nothing", async (kind, encounter, fate) => {
  const server = await startTestServer({ pack: kind === "freeload" ? PART_PACK : SDK_PACK });
  onTestFinished(server.stop);
  const token = await server.token("admin");
  const gm = await connect(server.url, { token });
  const host = kind === "hop" || kind === "freeload" ? await gm.create({ encounter }) : null;
  const group = { ...planScript({ encounter }).groups[0]!, bots: kind === "noShow" ? 2 : 1 };
  const party = new BadParty(group, kind, { url: server.url, token });
  const stop = new AbortController();
  const running = party.run(stop.signal, () => undefined);
  const tally = emptyTally();
  await eventually(async () => {
    addTally(tally, party.takeTally());
    if (kind === "hoard" && tally.counts.badJoins >= 4) stop.abort();
    // Its casts leave a telegraph each.
    if (kind === "freeload" && host!.areas.length >= 4)
      await host!.cast(
        "slay",
        host!.units.find(({ name }) => name === "boss"),
      );
    expect(Object.keys(tally.misbehaviour)).toContain(`${kind}: ${fate}`);
  });
  stop.abort();
  await Promise.all([running, host?.leave()]);
  expect(tally.counts.badGains).toBe(0);
});
