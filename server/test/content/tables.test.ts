import { describe, expect, test } from "vitest";
import { loadPack, PACK_LIMITS } from "../../src/content/index.ts";
import { folderWith, problemsFrom } from "../support/packs.ts";
import { dataOf, report, withSheetXml, workbook } from "./sheets.ts";

const ITEMS = {
  belt: { name: "Belt, old", slot: "waist", stats: { attack: 1200, speed: 1.071 } },
  长剑: { name: "007", slot: "hand", stats: { attack: 12.5 } },
};
const HEADER = "id,name,slot,stats.attack,stats.speed";
const ROWS = 'belt,"Belt, old",waist,1200,1.071\n长剑,007,hand,12.5,';

describe("CSV as spreadsheets save it", () => {
  test.each([
    ["plain", `${HEADER}\n${ROWS}`],
    ["a BOM and Windows line ends", `\uFEFF${HEADER}\r\n${ROWS.replace("\n", "\r\n")}\r\n`],
    [
      "a title, empty rows and notes",
      `Items; draft 2\n,,,,\n${HEADER},Notes\n,,,,\n#old,x,y\n${ROWS},new\n\n`,
    ],
    ["headers in any case", `ID,Name,SLOT,Stats.ATTACK, Stats. Speed \n${ROWS}`],
    [
      "semicolons and decimal commas",
      `sep=;\n${HEADER.replaceAll(",", ";")}\nbelt;Belt, old;waist;1 200;107,1%\n长剑;007;hand;12,5;`,
    ],
    [
      "tabs and percent cells",
      `${HEADER.replaceAll(",", "\t")}\nbelt\tBelt, old\twaist\t1,200.00\t107.1%\n长剑\t007\thand\t1.25E+01\t`,
    ],
    ["thousands beside a decimal point", `${HEADER}\n${ROWS.replace("1200", '"1,200"')}`],
    [
      "thousands beside a decimal comma",
      `${HEADER.replaceAll(",", ";")}\nbelt;Belt, old;waist;1.200;1,071\n长剑;007;hand;12,5;`,
    ],
    [
      "inline YAML",
      'slot,id,name,stats\nwaist,belt,"Belt, old","{ attack: 1200, speed: 1.071 }"\nhand,长剑,007,{ attack: 12.5 }',
    ],
  ])("%s", async (_name, text) => {
    expect(await dataOf({ "items.csv": text })).toEqual({ items: ITEMS });
  });

  test.each(["Items (2).csv", "items.weapons.csv", "Balance - items.csv", "items/weapons.CSV"])(
    "%s holds items",
    async (name) => {
      expect(await dataOf({ [name]: `${HEADER}\n${ROWS}` })).toEqual({ items: ITEMS });
    },
  );

  test("a number in brackets is negative, and a formula in brackets is itself", async () => {
    const { units } = await dataOf({
      "units.csv":
        "id,name,stats.attack,stats.speed,stats.defense,stats.maxHp\na,(1),(5),(12.5%),(-2),(1 + 2)",
    });
    expect(units).toEqual({
      a: { name: "(1)", stats: { attack: -5, speed: -0.125, defense: "(-2)", maxHp: "(1 + 2)" } },
    });
  });

  test("dotted headers build lists, add to inline YAML and close gaps", async () => {
    const { buffs } = await dataOf({
      "buffs.csv": [
        "id;Keep On Death;duration;effects;Effects.0.Type;effects.0.stat;EFFECTS.0.ADD;effects.1.type;effects.1.amount;vars.Pool",
        "might;TRUE;1,5s;[{ type: stat, stat: attack }];;;5;;;",
        "ward;FALSCH;;;;;;shield;10 * stacks;0",
      ].join("\n"),
    });
    expect(buffs).toEqual({
      might: { keepOnDeath: true, duration: "1.5s", effects: [{ type: "stat", stat: "attack", add: 5 }] },
      ward: { keepOnDeath: false, effects: [{ type: "shield", amount: "10 * stacks" }], vars: { Pool: 0 } },
    });
  });

  test("settings, scenarios and stats may be tables too", async () => {
    const data = await dataOf({
      "settings.csv": "id,value\nTICKRATE,20\ngear.quality.min,50%",
      "scenarios.csv": 'id,script\nlives,"spawn a\nexpect a.alive"',
      "items.csv": "id,slot,STATS.FIREPOWER\ngun,hand,3",
      "stats.csv": "id,default\nfirePower,1",
    });
    expect(data).toEqual({
      settings: { tickRate: 20, gear: { quality: { min: 0.5 } } },
      scenarios: { lives: "spawn a\nexpect a.alive" },
      items: { gun: { slot: "hand", stats: { firePower: 3 } } },
      stats: { firePower: { default: 1 } },
    });
  });
});

describe("what a table is refused for", () => {
  const top = "id,slot,stats.attack";
  test.each([
    [`${top}\na,hand,"1,200"`, /^C2: 1,200 is ambiguous; write 1200 for thousands, or 1,2000 for a decimal/],
    ["id\tslot\tstats.attack\na\thand\t1.200\nb\thand\t1,5", /^C2: 1\.200 is ambiguous/],
    ["id;slot;stats.attack\na;hand;1,200\nb;hand;1.5", /^C2: 1,200 is ambiguous/],
    [`${top}\na,hand,1,5`, /^D2: this column has no header/],
    [`${top},stats.speed\na,hand,1,5,`, /^C2: this row has more cells than the header/],
    [`${top}\na,hand,#DIV/0!`, /^C2: the spreadsheet has no value here/],
    [`${top}\na,hand,1\n,hand,2`, /^A3: this row has no id/],
    [`${top}\na,hand,1\nTotal,,1`, /^A3: "Total" looks like a row of totals/],
    [`${top}\na,hand,1\na,hand,2`, /^A3: duplicate "a" in items.*cell A2/],
    [`${top},Stats.Attack\na,hand,1,2`, /^D1: column C is stats.attack too/],
    [`${top},stats\na,hand,1,{ attack: 2 }`, /^C2: another cell already gives stats.attack/],
    ["id,slot,stats.atack\na,hand,1\nb,hand,2", /^C1: unknown stat "atack"; did you mean "attack"/],
    ["id,slot,nane\na,hand,x\nb,hand,y", /^C1: unknown field "nane"; did you mean "name"/],
    ["id,slot,stats\na,hand,{ attack: 1", /^C2: this cell's YAML cannot be read/],
    ['id,slot\na,"hand\nb,hand', /^B2: a quote in this row is not closed/],
    ["id,slot,effects.1000.type\na,hand,stat", /^C1: list positions go up to 999/],
    ["slot,name\nhand,x", /must be a header with an "id" column/],
    ["id,slot,name\na,,x", /^B2: missing field "slot"/],
  ])("%j", async (text, expected) => {
    expect(await report({ "items.csv": text })).toEqual([expect.stringMatching(expected)]);
  });

  test("another encoding, with the cell and the cure", async () => {
    const gbk = Buffer.concat([Buffer.from("id,slot,name\na,hand,"), Buffer.from([0xb3, 0xa4, 0xbd, 0xa3])]);
    expect(await report({ "items.csv": gbk })).toEqual([expect.stringMatching(/^C2: .*"CSV UTF-8"/)]);
  });

  test("too many cells", async () => {
    const text = `id${",".repeat(999)}${"\n".repeat(1_000_000)}`;
    expect(await report({ "items.csv": text })).toEqual([expect.stringMatching(/at most 5000000 cells/)]);
  });

  test("a name that is no section's", async () => {
    expect(await report({ "itmes.csv": "id,slot\na,hand" })).toEqual([
      expect.stringMatching(/did you mean "items"/),
    ]);
  });

  test("the engine's mistakes land on their cells, past gaps and multi-line cells", async () => {
    const text =
      'id,description,effects.0.type,effects.1.type,effects.1.amount\na,"two\nlines",,,\nb,,,shield,10 * stack';
    expect(await problemsFrom(loadPack(folderWith({ "buffs.csv": text })))).toMatchObject([
      { file: "buffs.csv", line: 4, cell: "E3", message: expect.stringContaining('did you mean "stacks"') },
    ]);
  });
});

describe("workbooks", () => {
  const rows = [
    ["Items"],
    [],
    [null, "ID", "name", "slot", "stats.attack", "stats.speed"],
    [null, "belt", "Belt, old", "waist", 1200, { value: 1.07 + 0.001, type: Number, format: "0.0%" }],
    [null, "长剑", "007", "hand", "12,5", null],
  ];

  test("each sheet fills the section of its name, and notes are skipped", async () => {
    const bytes = await workbook({
      "Read me": [["Hello"]],
      Items: rows,
      buffs: [
        ["id", "keepOnDeath"],
        [1001, true],
      ],
    });
    expect(await dataOf({ "balance.xlsx": bytes })).toEqual({
      items: ITEMS,
      buffs: { 1001: { keepOnDeath: true } },
    });
  });

  test("a workbook's only table may take the file's name", async () => {
    expect(await dataOf({ "items.xlsx": await workbook({ Sheet1: rows }) })).toEqual({ items: ITEMS });
  });

  test("a misnamed sheet is reported", async () => {
    const bytes = await workbook({ items: rows, bufs: [["id"], ["a"]] });
    expect(await report({ "balance.xlsx": bytes })).toEqual([
      expect.stringMatching(/"bufs".*did you mean "buffs"/),
    ]);
  });

  test.each([
    ["an error", '<c r="E4" t="e"><f>1/0</f><v>#DIV/0!</v></c>', /^items!E4: .*#DIV\/0!/],
    [
      "a formula with no saved result",
      '<c r="E4"><f>1+1</f><v></v></c>',
      /^items!E4: the spreadsheet has no value/,
    ],
    ["a date", '<c r="E4" t="d"><v>2020-05-01</v></c>', /^items!E4: the spreadsheet made a date/],
  ])("%s is not read as an empty cell", async (_name, cell, expected) => {
    const bytes = withSheetXml(await workbook({ items: rows }), (xml) =>
      xml.replace(/<c r="E4".*?<\/c>/, cell),
    );
    expect(await report({ "a.xlsx": bytes })).toEqual([expect.stringMatching(expected)]);
  });

  test("a broken or oversized workbook is refused", async () => {
    const bytes = await workbook({ items: rows });
    const far = '<row r="1000000"><c r="ZZ1000000"><v>1</v></c></row></sheetData>';
    const lines = await report({
      "a.xlsx": bytes.slice(0, 200),
      "b.xlsx": withSheetXml(bytes, (xml) => xml.replace("</sheetData>", far)),
      "c.xlsx": withSheetXml(bytes, (xml) => xml + " ".repeat(PACK_LIMITS.workbookBytes)),
      "d.xls": "old",
    });
    expect(lines).toEqual([
      expect.stringMatching(/cannot be read as an \.xlsx workbook/),
      expect.stringMatching(/1000000 rows and 702 columns/),
      expect.stringMatching(/passes the limit of 64 MiB/),
      expect.stringMatching(/save it as \.xlsx/),
    ]);
  });
});

test("a type or a choice of words may be typed in any case, while names and ids keep theirs", async () => {
  const header = "id,name,visibleTo,effects.0.type,effects.0.every,effects.0.do.0.type,effects.0.do.0.buff";
  const { buffs } = await dataOf({ "buffs.csv": `${header}\nOwner,TEAM,Team,PERIODIC,1s,Apply Buff,Owner` });
  expect(buffs).toEqual({
    Owner: {
      name: "TEAM",
      visibleTo: "team",
      effects: [{ type: "periodic", every: "1s", do: [{ type: "applyBuff", buff: "Owner" }] }],
    },
  });
});
