import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type FrayClient, type OfflineBattle, type PackBundle, playOffline } from "../../../src/index.ts";

let kept: PackBundle | undefined;

/** The pack is fetched once, so the next run needs no server. `hash` is that of the menu's catalog. */
export async function enterOffline(
  fray: FrayClient,
  hash: string,
  { encounter, ...player }: { encounter: string; name: string; class: string | undefined },
): Promise<OfflineBattle> {
  if (kept?.hash !== hash) kept = await fray.bundle();
  const worker = new Worker(new URL("offline-worker.ts", import.meta.url), { type: "module" });
  return playOffline(worker, { pack: kept, encounter, player });
}

/** A run also stops when its tab is hidden, since nobody else is waiting. */
export function Pause({ battle }: { battle: OfflineBattle }): JSX.Element {
  useEffect(() => {
    const pause = (): void => {
      if (document.hidden) battle.pause();
    };
    document.addEventListener("visibilitychange", pause);
    return () => document.removeEventListener("visibilitychange", pause);
  }, [battle]);
  return (
    <button class="button small" onClick={() => battle.pause(!battle.paused)}>
      {battle.paused ? "Resume" : "Pause"}
    </button>
  );
}

export function SaveReplay({ battle }: { battle: OfflineBattle }): JSX.Element {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = battle.replay().then((file) => URL.createObjectURL(new Blob([file.slice()])));
    void made.then(setUrl);
    return () => void made.then((old) => URL.revokeObjectURL(old));
  }, [battle]);
  return (
    <p class="dim">
      Played offline, with no gear and for no loot.{" "}
      {url && (
        <a href={url} download={`${battle.id}.replay`}>
          Save the replay
        </a>
      )}
    </p>
  );
}
