const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** A player's text, without what could break a line, drive a terminal or turn the text around it backwards. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "").trim();
}
