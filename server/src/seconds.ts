import { z } from "zod";

const UNITS = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };
const DURATION = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)?$/;

/** Seconds, from a number of them or from text such as `90s` and `10m`. */
export function seconds(most: `${number}d`): z.ZodType<number, number | string> {
  const read = (text: string): number => {
    const [, amount, unit = "s"] = DURATION.exec(text) ?? [];
    return Number(amount) * UNITS[unit as keyof typeof UNITS];
  };
  const error = `must be a time such as 30s or 10m, up to ${most}`;
  return z.coerce
    .string<number | string>()
    .transform(read)
    .pipe(z.number({ error }).max(read(most), { error }));
}
