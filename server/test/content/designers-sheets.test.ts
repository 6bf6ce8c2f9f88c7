// Tables as designers really lay them out. Each loads what it shows, or is refused with the cause.
import { describe, expect, test } from "vitest";
import { loadPack } from "../../src/content/index.ts";
import { folderWith } from "../support/packs.ts";
import { runFray } from "../support/server.ts";
import { dataOf, report, withSheetXml, withXml, workbook } from "./sheets.ts";

/** The data of a pack that `--strict` would pass. */
async function clean(files: Parameters<typeof dataOf>[0]) {
  const { data, warnings } = await loadPack(folderWith(files));
  expect(warnings).toEqual([]);
  return data;
}

const expectRefusal = async (bytes: Uint8Array, ...patterns: RegExp[]) =>
  expect(await report({ "balance.xlsx": bytes })).toEqual(
    patterns.map((each) => expect.stringMatching(each)),
  );

const after = (tag: string, more: string) => (xml: string) => xml.replace(tag, tag + more);
const withBookXml = (bytes: Uint8Array, edit: (xml: string) => string) =>
  withXml(bytes, "xl/workbook.xml", edit);
const hide = (bytes: Uint8Array, sheet: string, state = "hidden") =>
  withBookXml(bytes, (xml) => xml.replace(`name="${sheet}"`, `$& state="${state}"`));

const ITEMS = [
  ["id", "slot", "stats.attack"],
  ["sword", "hand", 12],
  ["axe", "hand", 24],
];
const SWORD_AND_AXE = {
  items: { sword: { slot: "hand", stats: { attack: 12 } }, axe: { slot: "hand", stats: { attack: 24 } } },
};

describe("merged cells", () => {
  async function merged(sheets: Record<string, unknown[][]>, ...ranges: string[]) {
    const list = ranges.map((range) => `<mergeCell ref="${range}"/>`).join("");
    return withSheetXml(await workbook(sheets), after("</sheetData>", `<mergeCells>${list}</mergeCells>`));
  }

  test("give their value to each row, over any that is left behind them", async () => {
    const buffs = [
      ["Buffs"],
      ["id", "duration", "maxStacks"],
      ["poison", "6s", 3],
      ["bleed", "1s"],
      [],
      ["burn"],
    ];
    const each = { duration: "6s", maxStacks: 3 };
    expect(await clean({ "a.xlsx": await merged({ buffs }, "A1:C1", "B3:B6", "C3:C1048576") })).toEqual({
      buffs: { poison: each, bleed: each, burn: each },
    });
  });

  test("give it to each column, also under a header of two rows", async () => {
    const items = [
      ["id", "slot", "stats"],
      [null, null, "attack", "defense"],
      ["ring", "finger", 5],
    ];
    expect(await clean({ "a.xlsx": await merged({ items }, "A1:A2", "B1:B2", "C1:D1", "C3:D3") })).toEqual({
      items: { ring: { slot: "finger", stats: { attack: 5, defense: 5 } } },
    });
  });

  test("may make a column or a row wider", async () => {
    const items = [["id", null, "slot"], ["ring", null, "finger"], [], ["cap", null, "head"]];
    const bytes = await merged({ items }, "A1:B1", "C1:D1", "A2:B3", "C2:D3", "A4:B4");
    expect(await clean({ "a.xlsx": bytes })).toEqual({
      items: { ring: { slot: "finger" }, cap: { slot: "head" } },
    });
  });

  test("are refused as a heading among the rows, or as one id for rows that differ", async () => {
    const buffs = [["id", "duration"], ["Poisons"], ["venom", "1s"], [null, "2s"]];
    await expectRefusal(
      await merged({ buffs }, "A2:B2", "A3:A4"),
      /^buffs!A2: "Poisons" is merged/,
      /^buffs!A4: this row shares its id/,
    );
  });
});

describe("formulas", () => {
  async function withFormula(cell: string, calculation = "", at = "C3") {
    const bytes = withSheetXml(await workbook({ items: ITEMS }), (xml) =>
      xml.replace(new RegExp(`<c r="${at}".*?</c>`), cell),
    );
    return withBookXml(bytes, (xml) =>
      xml.replace(/<calcPr[^>]*>/, "").replace("</workbook>", `<calcPr calcId="1" ${calculation}/>$&`),
    );
  }

  test.each([
    ["a library's 0", '<c r="C3"><f>C2*2</f><v>0</v></c>', 'fullCalcOnLoad="1"'],
    ["a shared formula's 0", '<c r="C3"><f t="shared" si="0"/><v>0</v></c>', 'fullCalcOnLoad="true"'],
    ["a library's empty text", '<c r="C3" t="str"><f>C2*2</f><v></v></c>', 'fullCalcOnLoad="1"'],
    ["no stored text", '<c r="C3" t="str"><f>C2*2</f></c>', ""],
    ["no stored number, however it is spelled", "<c s='0' r='C3'>\n<f>C2*2</f>\n</c>", ""],
    [
      "a result saved without calculating",
      '<c r="C3"><f>C2*2</f><v>7</v></c>',
      'calcMode="manual" calcOnSave="0"',
    ],
  ])("%s is refused, with the cell and the cure", async (_name, cell, calculation) => {
    await expectRefusal(await withFormula(cell, calculation), /^items!C3: .*not calculated.*recalculate it/);
  });

  test.each([
    ['<c r="C3"><f>C2*0</f><v>0</v></c>', "", { attack: 0 }],
    ['<c r="C3"><f>C2*2</f><v>24</v></c>', 'fullCalcOnLoad="1"', { attack: 24 }],
    ['<c r="C3"><f>C2*2</f><v>24</v></c>', 'calcMode="manual"', { attack: 24 }],
    ['<c r="C3"><v>0</v></c>', 'fullCalcOnLoad="1"', { attack: 0 }],
    ['<c r="C3" t="str"><f>""</f><v></v></c>', "", undefined],
  ])("%s %s is read", async (cell, calculation, stats) => {
    const { items } = await clean({ "a.xlsx": await withFormula(cell, calculation) });
    expect(items).toEqual({ ...SWORD_AND_AXE.items, axe: { slot: "hand", stats } });
  });

  test("an error is not taken for the # of a note", async () => {
    await expectRefusal(
      await withFormula('<c r="A3" t="e"><v>#NEW_KIND</v></c>', "", "A3"),
      /^items!A3: .*#NEW_KIND/,
    );
    expect(await report({ "items.csv": "id,slot,#REF!\na,hand,1" })).toEqual([
      expect.stringMatching(/^C1: .*#REF!/),
    ]);
    expect(await report({ "items.csv": "slot,id\nhand,a\n#N/A," })).toEqual([
      expect.stringMatching(/^B3: .*no id/),
    ]);
  });

  test.each(["#¡REF!", "#N/D", "1/2/2024", "2024-01-02", "1/2/24"])(
    "%s in a CSV file is no value",
    async (text) => {
      expect(await report({ "units.csv": `id,stats.attack\na,${text}` })).toEqual([
        expect.stringMatching(/^B2: the spreadsheet (has no value|made a date)/),
      ]);
    },
  );
});

describe("what is hidden", () => {
  const old = [ITEMS[0]!, ["cut", "hand", 999]];

  test.each(["hidden", "veryHidden"])(
    "a %s sheet of content is refused, unless it starts with #",
    async (state) => {
      await expectRefusal(
        hide(await workbook({ Items: ITEMS, "Items old": old }), "Items old", state),
        /"Items old" is hidden.*#/,
      );
      const marked = hide(await workbook({ Items: ITEMS, "#Items old": old }), "#Items old", state);
      expect(await clean({ "a.xlsx": marked })).toEqual(SWORD_AND_AXE);
    },
  );

  const hideRow = (more: string) => (xml: string) => xml.replace('<row r="3"', `$& hidden="1" ${more}`);
  const hideColumn = (more: string) => (xml: string) =>
    xml.replace("<sheetData>", `<cols><col min="3" max="16384" hidden="1" ${more}/></cols>$&`);

  test.each([
    [hideRow(""), "items!A3"],
    [hideColumn(""), "items!C1"],
  ])("a row or a column is loaded, and pointed out: %#", async (edit, cell) => {
    const bytes = withSheetXml(await workbook({ items: ITEMS }), edit);
    const { data, warnings } = await loadPack(folderWith({ "a.xlsx": bytes }));
    expect(data).toEqual(SWORD_AND_AXE);
    expect(warnings).toMatchObject([{ cell, message: expect.stringContaining("hidden, and loaded") }]);
  });

  test("a filter or a folded group changes nothing", async () => {
    const filter = after("</sheetData>", '<autoFilter ref="A1:C3"><filterColumn colId="0"/></autoFilter>');
    const edits = [
      hideRow('outlineLevel="1"'),
      hideColumn('outlineLevel="1"'),
      (xml: string) => filter(hideRow("")(xml)),
    ];
    for (const edit of edits) {
      expect(await clean({ "a.xlsx": withSheetXml(await workbook({ items: ITEMS }), edit) })).toEqual(
        SWORD_AND_AXE,
      );
    }
  });
});

describe("content is never passed over", () => {
  test.each([
    ["Items (2)", "Item ID", /^Items \(2\)!A1: .*if "Item ID" holds the ids, head it id/],
    ["Items rare", "编号", /^Items rare!A1: .*"编号"/],
    ["Items rare", "Code", /"Items rare" has no header/],
    ["Wepons", "id", /"Wepons" is not named after a section/],
  ])("a sheet %s headed %s stops the load", async (sheet, id, expected) => {
    const files = {
      "a.xlsx": await workbook({
        Items: ITEMS,
        [sheet]: [
          [id, "slot"],
          ["club", "hand"],
        ],
      }),
    };
    await expect(dataOf(files)).rejects.toThrow("1 error");
    expect(await report(files)).toEqual([expect.stringMatching(expected)]);
  });

  test("sheets of prose and of sums are notes", async () => {
    const notes = {
      "Items notes": [["Ask before changing"], ["these"]],
      Curves: [
        ["level", "hp"],
        [1, 100],
      ],
    };
    expect(await clean({ "a.xlsx": await workbook({ Items: ITEMS, ...notes }) })).toEqual(SWORD_AND_AXE);
  });

  test("an .xlsm workbook is read", async () => {
    expect(await clean({ "balance.XLSM": await workbook({ Items: ITEMS }) })).toEqual(SWORD_AND_AXE);
  });

  test.each(["items.ods", "items.xls", "items.xlsb", "items.numbers", "items.csv.txt"])(
    "%s stops the load",
    async (name) => {
      await expect(dataOf({ "buffs.yaml": "buffs: { a: {} }", [name]: "x" })).rejects.toThrow(
        /cannot be read; save it as/,
      );
    },
  );

  test("so a server does not start without it", async () => {
    const pack = folderWith({ "buffs.yaml": "buffs: { a: {} }", "items.ods": "x" });
    const { code, stdout, stderr } = await runFray(["serve", pack, "--port", "0", "--data", folderWith({})]);
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/items\.ods.*save it as \.xlsx/)]);
  });
});

describe("rows of types and labels", () => {
  const names = "id,name,duration (s),maxStacks";
  const types = "int,string,float,int";
  const labels = "编号,名称,持续时间,最大层数";
  const rows = ["1001,灼烧,6,3", "1002,冰冻,1.5,1"];
  const marked = (mark: string, ...top: string[]) => [...top, ...rows.map((row) => mark + row)];

  test.each([
    ["marked with ##", marked(",", `##var,${names}`, `##type,${types}`, `##,${labels}`, "##,1003,cut,1,1")],
    ["marked with #", marked(",", `#,${names}`, `#,${types}`, "#,Number,Shown,Time,Most")],
    ["types, then labels", [names, types, labels, ...rows]],
    ["any labels, then types", [names, "Nummer,Anzeige,Dauer,Stapel", types, ...rows]],
    ["labels alone", [names, "Buff ID,Shown as,Lasts,Most stacks", ...rows]],
    ["labels and types above", ["ID,名称,持续时间,最大层数", types, names, ...rows]],
    ["sides, and a type of the studio's", [names, "int!,string,Seconds,int?", "cs,c,cs,s", ...rows]],
    ["types in the header", ["id:int,name (string),duration [sec],maxStacks|int", ...rows]],
    ["the header again", [names, rows[0], names, rows[1]]],
  ])("%s", async (_name, lines) => {
    expect(await clean({ "buffs.csv": lines.join("\n") })).toEqual({
      buffs: {
        1001: { name: "灼烧", duration: "6s", maxStacks: 3 },
        1002: { name: "冰冻", duration: "1.5s", maxStacks: 1 },
      },
    });
  });

  test("types are no definition where they would pass for one", async () => {
    expect(await clean({ "buffs.csv": "id,name\nstring,string\n编号,名称\nburn,Burn" })).toEqual({
      buffs: { burn: { name: "Burn" } },
    });
  });

  const items = (...lines: string[]) => ({ "items.csv": ["id,name,slot", ...lines].join("\n") });
  const [sword, bow] = ["sword,Sword,hand", "bow,Bow,hand"];

  test.each([
    "Code,Name,Slot",
    "Key,Display name,Slot",
    "Identifier,Name,Slot",
    "key,string,string",
    "varchar,varchar,varchar",
    "VARCHAR(32),VARCHAR(64),enum",
    "required,optional,required",
    "string,string,string\nKey,Name,Slot",
    "Kennung,Name,Platz\nstring,string,string",
    "# a note\nstring,string,string",
  ])("%s is skipped", async (row) => {
    expect(Object.keys((await clean(items(row, sword))).items!)).toEqual(["sword"]);
  });

  test.each([
    "string,String,hand",
    "key,Key,hand",
    "Key,Old key,hand",
    "code,Cipher,hand",
    "identifier,Lens,hand",
    "tag,Name tag,hand",
  ])("%s is an item, wherever it stands", async (row) => {
    for (const lines of [
      [row, sword, bow],
      [sword, row, bow],
    ])
      expect(Object.keys((await clean(items(...lines))).items!)).toEqual(lines.map((at) => at.split(",")[0]));
  });

  test.each([
    [["Kennung,Name,Platz", sword], "A2", "a row of labels or a definition"],
    [["Key,Title,Worn on", sword], "A2", "a row of labels or a definition"],
    [["string,string,SlotType", sword], "A2", "a row of types or a definition"],
    [[bow, "string,string,string", sword], "A2", "a row of labels or a definition"],
    [[bow, sword, "varchar,varchar,varchar"], "A4", "a row of types among the definitions"],
    [[bow, "Code,Name,Slot", sword], "A3", "a row of labels among the definitions"],
  ])("%j is neither dropped nor loaded without a word", async (lines, cell, cause) => {
    expect((await report(items(...lines)))[0]).toMatch(new RegExp(`${cell}.*${cause}`));
  });

  test.each([
    "int,INT,",
    "str,Str,",
    "long,Long,hand",
    "float,Float,",
    "key,Key,",
    "all,All,",
    "text,Old text,",
  ])("%s is a definition", async (row) => {
    const { items: found } = await dataOf({
      "items.csv": `id,name,slot\ncap,Cap,head\n${row.replace(/,$/, ",hand")}`,
    });
    expect(Object.keys(found!)).toEqual(["cap", row.split(",")[0]]);
    const { buffs } = await dataOf({ "buffs.csv": `id,name\n${row.replace(/,\w*$/, "")}` });
    expect(Object.keys(buffs!)).toEqual([row.split(",")[0]]);
  });
});

describe("a unit in a header", () => {
  test("applies to bare numbers", async () => {
    const text = "id,cooldown (ms),range（cm）\na,1500,250\nb,2s,\nc,0,50";
    expect((await dataOf({ "skills.csv": text })).skills).toEqual({
      a: { cooldown: "1500ms", range: 2.5 },
      b: { cooldown: "2s" },
      c: { cooldown: "0ms", range: 0.5 },
    });
  });

  test("makes a percentage once, whether it is typed or formatted", async () => {
    const formatted = (format: string) => ({ value: 0.071, type: Number, format });
    const cells = [
      7.1,
      "7.1%",
      formatted("0%"),
      formatted("0.0%"),
      { value: 7.1, type: Number, format: "0.0\\%" },
    ];
    const units = [["id", "stats.critChance (%)"], ...cells.map((cell, at) => [`u${at}`, cell])];
    const data = await clean({ "a.xlsx": await workbook({ units }) });
    expect(Object.values(data.units!)).toEqual(cells.map(() => ({ stats: { critChance: 0.071 } })));
  });

  test("is refused over a formula that it would change, and when it is unknown", async () => {
    expect(await report({ "buffs.csv": "id,duration (ms)\na,500 * level" })).toEqual([
      expect.stringMatching(/^B2: only a number can be in "ms"/),
    ]);
    expect(await report({ "buffs.csv": "id,duration (turns)\na,2" })).toEqual([
      expect.stringMatching(/^B1: unknown field "duration \(turns\)"/),
    ]);
    expect(await clean({ "buffs.csv": "id,duration (s)\na,2 * level" })).toEqual({
      buffs: { a: { duration: "2 * level" } },
    });
  });
});
