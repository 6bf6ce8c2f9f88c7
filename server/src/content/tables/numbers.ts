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
  const [, sign, body, exponent, unit] = SHAPE.exec(plain.replace("\u2212", "-").replace("’", "'")) ?? [];
  const read = body === undefined ? undefined : readDigits(body);
  if (!read) return undefined;
  // Shifting the exponent gives exactly 0.071 for 7.1%, which dividing by 100 does not.
  const number = Number(`${sign}${read.digits}e${Number(exponent ?? 0) - (unit === "%" ? 2 : 0)}`);
  if (!Number.isFinite(number)) return undefined;
  const value = unit === undefined || unit === "%" ? number : `${number}${unit}`;
  return { proves: read.proves, doubtful: read.doubtful, value };
}

/** A table's decimal mark: the only one that its numbers prove, or its format's usual one if they prove none. */
export function decimalMark(proved: ReadonlySet<Mark>, usual: Mark | undefined): Mark | undefined {
  if (proved.size === 0) return usual;
  return proved.size === 1 ? [...proved][0] : undefined;
}
