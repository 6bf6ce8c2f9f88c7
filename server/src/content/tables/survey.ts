// What a workbook says about its cells beyond their values, which the reader of values leaves out.
import { posix } from "node:path";
import { strFromU8 } from "fflate";
import { Parser } from "saxen";
import { PACK_LIMITS } from "../limits.ts";
import { type Flaw, noValue } from "./cells.ts";
import { cellKey, type Layout } from "./layout.ts";

export interface Survey extends Layout {
  /** Cells that the reader gives as empty or as 0, though they have no value. */
  flaws: { row: number; column: number; flaw: Flaw }[];
}

/** How far the stored results of formulas can be trusted. */
type Results = "calculated" | "placeholders" | "stale";

const UNCALCULATED: Flaw = {
  refusal:
    "the spreadsheet has no value here, as this formula was not calculated; open the workbook, " +
    "recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save it",
};

type Attributes = Record<string, string | undefined>;
type Opener = (attributes: Attributes, decode: (text: string) => string) => void;

interface Hooks {
  open: Record<string, Opener>;
  close?(tag: string): void;
  text?(text: string): void;
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);
const isOn = (flag: string | undefined): boolean => flag === "1" || flag === "true";
const isOff = (flag: string | undefined): boolean => flag === "0" || flag === "false";

function scan(part: Uint8Array | undefined, { open, close, text }: Hooks): void {
  if (!part) return;
  const openers = new Map(Object.entries(open));
  const parser = new Parser();
  parser.on("openTag", (name, attributes, decode) =>
    openers.get(withoutPrefix(name))?.(attributes(), decode),
  );
  if (close) parser.on("closeTag", (name) => close(withoutPrefix(name)));
  if (text) parser.on("text", text);
  parser.parse(strFromU8(part));
}

/** `B3` is row 2 and column 1. */
function addressOf(reference: string): { row: number; column: number } {
  const [, letters = "", digits] = /^([A-Z]*)(\d*)/.exec(reference)!;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}

/** For each cell style, whether it shows a number as a percentage. */
function percentStyles(part: Uint8Array | undefined): boolean[] {
  const formats = new Set(["9", "10"]);
  const styles: boolean[] = [];
  let inCellStyles = false;
  scan(part, {
    open: {
      numFmt({ numFmtId = "", formatCode = "" }, decode) {
        if (
          decode(formatCode)
            .replace(/"[^"]*"|\\./g, "")
            .includes("%")
        )
          formats.add(numFmtId);
      },
      cellXfs: () => void (inCellStyles = true),
      xf: ({ numFmtId = "" }) => void (inCellStyles && styles.push(formats.has(numFmtId))),
    },
    close: (tag) => void (inCellStyles &&= tag !== "cellXfs"),
  });
  return styles;
}

/** The reader fills in every empty cell up to the furthest one, which a stray value can put far away. */
function checkExtent(rows: number, columns: number): void {
  if (rows * Math.max(1, columns) <= PACK_LIMITS.sheetCells) return;
  const extent = `${rows} rows and ${columns} columns`;
  throw new Error(
    `a sheet spans ${extent}, past the limit of ${PACK_LIMITS.sheetCells} cells; delete the unused ones`,
  );
}

function surveySheet(part: Uint8Array | undefined, percent: boolean[], results: Results): Survey {
  const survey: Survey = {
    merges: [],
    hiddenRows: new Set(),
    hiddenColumns: [],
    percents: new Set(),
    flaws: [],
  };
  const formulas: { row: number; column: number; isText: boolean; stored: string | undefined }[] = [];
  let [row, column, rows, columns] = [-1, -1, 0, 0];
  let cell: Attributes = {};
  let stored: string | undefined;
  let [inValue, isFormula, filled] = [false, false, false];
  scan(part, {
    open: {
      // A folded group shows a sign that it is there, and so does a filter.
      col({ min, max, hidden, outlineLevel }) {
        if (isOn(hidden) && !Number(outlineLevel))
          survey.hiddenColumns.push([Number(min) - 1, Number(max) - 1]);
      },
      row({ r, hidden, outlineLevel }) {
        [row, column] = [r ? Number(r) - 1 : row + 1, -1];
        rows = Math.max(rows, row + 1);
        if (isOn(hidden) && !Number(outlineLevel)) survey.hiddenRows.add(row);
      },
      filterColumn: () => survey.hiddenRows.clear(),
      c(attributes) {
        cell = attributes;
        if (cell.r) ({ row, column } = addressOf(cell.r));
        else column++;
        stored = undefined;
        isFormula = filled = false;
      },
      f: () => void (isFormula = filled = true),
      is: () => void (filled = true),
      v() {
        stored = "";
        inValue = filled = true;
      },
      mergeCell({ ref = "" }) {
        const [first = "", last = first] = ref.split(":");
        const [from, to] = [addressOf(first), addressOf(last)];
        survey.merges.push({ top: from.row, left: from.column, bottom: to.row, right: to.column });
      },
      sheetCalcPr({ fullCalcOnLoad }) {
        if (isOn(fullCalcOnLoad) && results === "calculated") results = "placeholders";
      },
    },
    text: (text) => void (inValue && (stored += text)),
    close(tag) {
      inValue = false;
      if (tag !== "c" || !filled) return;
      [rows, columns] = [Math.max(rows, row + 1), Math.max(columns, column + 1)];
      if (cell.t === "e") survey.flaws.push({ row, column, flaw: noValue(stored ?? "an error") });
      else if (isFormula) formulas.push({ row, column, isText: cell.t === "str", stored });
      if (percent[Number(cell.s ?? 0)]) survey.percents.add(cellKey(row, column));
    },
  });
  checkExtent(rows, columns);

  for (const formula of formulas) {
    const absent = formula.stored === undefined || (formula.stored === "" && !formula.isText);
    const doubted = results === "stale" || (results === "placeholders" && Number(formula.stored) === 0);
    if (absent || doubted)
      survey.flaws.push({ row: formula.row, column: formula.column, flaw: UNCALCULATED });
  }
  return survey;
}

/** Surveys each sheet of an unzipped workbook, by its name. */
export function surveyWorkbook(parts: Record<string, Uint8Array>): Map<string, Survey> {
  const paths = new Map<string | undefined, string>();
  let stylesPath = "";
  scan(parts["xl/_rels/workbook.xml.rels"], {
    open: {
      Relationship({ Id, Type, Target = "" }, decode) {
        const path = posix.resolve("/xl", decode(Target)).slice(1);
        paths.set(Id, path);
        if (Type?.endsWith("/styles")) stylesPath = path;
      },
    },
  });

  const sheets: { name: string; path: string; hidden: boolean }[] = [];
  let results: Results = "calculated";
  scan(parts["xl/workbook.xml"], {
    open: {
      sheet({ name = "", state = "visible", ...others }, decode) {
        const [, id] = Object.entries(others).find(([key]) => key.endsWith(":id")) ?? [];
        sheets.push({ name: decode(name), path: paths.get(id) ?? "", hidden: state !== "visible" });
      },
      // A library that cannot calculate stores 0 for each formula, and asks the next reader to calculate.
      calcPr({ fullCalcOnLoad, calcMode, calcOnSave, calcCompleted }) {
        if (isOn(fullCalcOnLoad)) results = "placeholders";
        if (isOff(calcCompleted) || (calcMode === "manual" && isOff(calcOnSave))) results = "stale";
      },
    },
  });

  // Each sheet is read in full, so a small file could otherwise name one large part without end.
  if (new Set(sheets.map(({ path }) => path)).size < sheets.length)
    throw new Error("two sheets share one part");
  const percent = percentStyles(parts[stylesPath]);
  return new Map(
    sheets.map(({ name, path, hidden }) => [name, { ...surveySheet(parts[path], percent, results), hidden }]),
  );
}
