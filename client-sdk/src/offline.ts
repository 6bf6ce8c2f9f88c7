import { isMap } from "../../shared/is-map.ts";
import type { PackBundle, Port, RunTerms } from "../../shared/offline.ts";
import type { Catalog } from "../../shared/wire/index.ts";
import { check, checkOptions, FLAG, having, NUMBER, type Rule, type Rules, TEXT } from "./arguments.ts";
import { BattleClient } from "./battle.ts";
import { WorkerSocket } from "./worker-socket.ts";

export interface OfflineOptions extends Omit<RunTerms, "seed"> {
  /** What `fray bundle` wrote, parsed, or what `fray.bundle()` gave. */
  pack: PackBundle;
  /** By default a random one. For a run that will be audited, the server chooses it. */
  seed?: number;
  /** As for `connect`. */
  smooth?: boolean;
}

const OBJECT: Rule = ["an object", isMap];
const BUNDLE: Rule = [
  "what fray bundle writes",
  (pack) => isMap(pack) && isMap(pack.data) && Array.isArray(pack.plugins),
];
const RULES: Rules<OfflineOptions> = {
  pack: BUNDLE,
  encounter: TEXT,
  seed: NUMBER,
  player: OBJECT,
  vars: OBJECT,
  smooth: FLAG,
};

/** A battle on this machine. It closes as soon as it ends, and its worker with it. */
export class OfflineBattle extends BattleClient {
  readonly terms: RunTerms;
  readonly #socket: WorkerSocket;

  /** Made by `playOffline`. */
  constructor(socket: WorkerSocket, catalog: Catalog, smooth: boolean, terms: RunTerms) {
    super(socket, catalog, smooth, { rejoin: null, patience: 0 });
    this.terms = terms;
    this.#socket = socket;
  }

  /** Stops time, or lets it go on. `paused` follows with the next patch. */
  pause(paused: boolean = true): void {
    check("Whether to pause", paused, FLAG);
    this.#socket.pause(paused);
  }

  /** The replay's file. It resolves once the battle has ended, or has been left. */
  replay(): Promise<Uint8Array> {
    return this.#socket.replay;
  }
}

/** Plays a battle with no server, in a worker whose script calls `hostBattle(self)`. Trees play the other seats. */
export async function playOffline(worker: Port, options: OfflineOptions): Promise<OfflineBattle> {
  check("The worker", worker, having("postMessage", "a Worker"));
  checkOptions(options, RULES);
  const { pack, smooth = true, seed = crypto.getRandomValues(new Uint32Array(1))[0]!, ...rest } = options;
  check('The option "pack"', pack, BUNDLE);
  const terms = { ...rest, seed };
  const socket = new WorkerSocket(worker);
  return new OfflineBattle(socket, await socket.begin(pack, terms), smooth, terms);
}
