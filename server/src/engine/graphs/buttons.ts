import type { z } from "zod";
import { isMap } from "../../../../shared/is-map.ts";
import { custom, word } from "../pack/custom-field.ts";
import type { Linker } from "../pack/linker.ts";
import { unknownName } from "../support/names.ts";

const MOST_BUTTONS = 16;

/** A button's bit index. A pack that does not list its buttons gains each one that it names. */
export function linkButton(name: string, link: Linker): number {
  const { buttons } = link.pack.settings;
  if (buttons.includes(name)) return buttons.indexOf(name);
  const { settings } = link.data;
  if ((isMap(settings) && settings.buttons) || buttons.length >= MOST_BUTTONS) {
    link.error(unknownName("button", name, buttons), "undefinedName");
    return 0;
  }
  link.warn(
    `settings.buttons should list every button that is meant: ${unknownName("button", name, buttons)}`,
    "undefinedName",
  );
  return buttons.push(name) - 1;
}

/** A button's name, linked to its bit index. */
export function buttonField(): z.ZodType<number, string | number> {
  return custom(word(), linkButton);
}
