import {
  CLIENT_MESSAGES,
  stateChecksum,
  type BattleState,
  type ChecksumMessage,
} from "../../shared/wire/index.ts";

const TIMEOUT_MS = 2000;

export interface SyncCheck {
  tick: number;
  same: boolean;
}

interface Checked {
  readonly state: BattleState;
  onMessage<Payload>(type: string, listener: (payload: Payload) => void): () => void;
}

export function checkSync(battle: Checked, ask: () => void): Promise<SyncCheck | null> {
  return new Promise((resolve) => {
    const finish = (result: SyncCheck | null): void => {
      clearTimeout(timer);
      stop();
      resolve(result);
    };
    const timer = setTimeout(() => finish(null), TIMEOUT_MS);
    const stop = battle.onMessage<ChecksumMessage>(CLIENT_MESSAGES.checksum, ({ tick, checksum }) =>
      finish({ tick, same: checksum === stateChecksum(battle.state) }),
    );
    ask();
  });
}
