export type Mark = "." | ",";

/** A number as a spreadsheet writes it in some locale. */
export interface Numeral {
  /** The decimal mark that the text proves, by using it or by grouping with the other. */
  proves?: Mark;
  /** Set when one mark could be either a decimal or a thousands mark, as in `1,250`. */
  doubtful?: Mark;
  /** A number, or a duration with a decimal point. A doubtful mark is read as decimal. */
  value: number | string;
}

const SHAPE = /^([+-]?)([\d.,' ]*\d)(?:[eE]([+-]?\d{1,3}))? ?(%|ms|s|t)?$/;
const DECIMAL = /^(\d*)([.,])(\d+)$/;
const GROUPED = /^([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?$/;
const LONGEST = 40;

function readDigits(text: string): (Omit<Numeral, "value"> & { digits: string }) | undefined {
  if (/^\d+$/.test(text)) return { digits: text };
  const [, whole, mark, fraction] = DECIMAL.exec(text) ?? [];
  const [, groups, separator, groupedMark, groupedFraction] = GROUPED.exec(text) ?? [];
  if (mark) return { digits: `${whole}.${fraction}`, [groups ? "doubtful" : "proves"]: mark };
  if (!groups) return undefined;
  const implied = separator === "," ? "." : separator === "." ? "," : undefined;
  const proves = (groupedMark as Mark | undefined) ?? implied;
  return { digits: `${groups.replace(/\D/g, "")}.${groupedFraction ?? 0}`, proves };
}

/** Reads a cell as a number, a percentage or a duration; anything else gives `undefined`. */
export function readNumeral(text: string): Numeral | undefined {
  if (text.length > LONGEST) return undefined;
  // NFKC turns full-width digits and no-break spaces into plain ones, but would also make 10² into 102.
  const plain = text.replace(/[\uFF01-\uFF5E\u00A0\u202F]/g, (sign) => sign.normalize("NFKC"));
  // An accounting format saves -5 as (5), which as a formula would be 5.
  const signed = plain.replace(/^\((.*)\)$/, "-$1").replace("\u2212", "-");
  const [, sign, body, exponent, unit] = SHAPE.exec(signed.replace("’", "'")) ?? [];
  const read = body === undefined ? undefined : readDigits(body);
  if (!read) return undefined;
  // Shifting the exponent gives exactly 0.071 for 7.1%, which dividing by 100 does not.
  const number = Number(`${sign}${read.digits}e${Number(exponent ?? 0) - (unit === "%" ? 2 : 0)}`);
  if (!Number.isFinite(number)) return undefined;
  const value = unit === undefined || unit === "%" ? number : `${number}${unit}`;
  return { proves: read.proves, doubtful: read.doubtful, value };
}

/** What a doubtful mark means in one table. Where neither is set, it is ambiguous. */
export interface Marks {
  decimal?: Mark;
  thousands?: Mark;
}

/**
 * The decimal mark is the only one that a table's numbers prove, or its format's usual one if they prove none.
 * The other mark groups thousands only if the numbers and the format agree.
 */
export function marksFrom(proved: ReadonlySet<Mark>, usual: Mark | undefined): Marks {
  if (proved.size !== 1) return { decimal: proved.size === 0 ? usual : undefined };
  const [decimal] = proved;
  return decimal === usual ? { decimal, thousands: decimal === "." ? "," : "." } : { decimal };
}
