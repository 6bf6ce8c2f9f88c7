import { strToU8, zipSync } from "fflate";
import type { Draft } from "../../../../shared/workbench.ts";

function save(name: string, content: BlobPart): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content]));
  anchor.download = name;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

/** A download's name can hold no folder, so all but a lone file of the top folder go in an archive. */
export function download({ files }: Draft): void {
  const [first] = files;
  if (first && files.length === 1 && !first.name.includes("/")) return save(first.name, first.text);
  save(
    "draft.zip",
    zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)]))).slice(),
  );
}
