import { createBirpc } from "birpc";
import { channelOf, type OfflineGuest, type OfflineHost, type Port } from "../../../shared/offline.ts";
import type { Catalog } from "../../../shared/wire/index.ts";
import type { Plugin } from "../portable.ts";
import { catalogOf } from "../rooms/sync/catalog.ts";
import { linkBundle } from "./link-bundle.ts";
import { Run } from "./run.ts";
import { SoloBattle } from "./solo-battle.ts";

/** Plays one battle for the SDK's `playOffline`, at the other end of `port`. In a worker, that is `self`. */
export function hostBattle(port: Port, plugins: readonly Plugin[] = []): void {
  let run: Run | undefined;
  const host: OfflineHost<Catalog> = {
    begin(bundle, terms) {
      if (run) throw new Error("A worker plays one battle; make another");
      const loaded = linkBundle(bundle, plugins);
      const solo = new SoloBattle(loaded, terms, `offline-${Date.now()}-${terms.seed}`);
      // A copy, since what is posted takes all of its buffer along.
      const state = new Uint8Array(solo.projection.fullState(solo.viewer));
      run = new Run(solo, guest);
      return { catalog: catalogOf(loaded), state };
    },
    receive: (type, payload) => run!.receive(type, payload),
    pause: (paused) => run!.pause(paused),
    ping() {},
    leave: () => run!.finish(),
  };
  const guest = createBirpc<OfflineGuest, OfflineHost<Catalog>>(host, {
    ...channelOf(port),
    eventNames: ["patch", "message", "over"],
  });
}
