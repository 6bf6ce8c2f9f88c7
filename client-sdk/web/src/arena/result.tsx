import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BattleClient, FrayClient, HistoryEntry, Outcome, Profile } from "../../../src/index.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Problem } from "../ui/parts.tsx";
import { clock, messageOf, sentence } from "../ui/words.ts";
import { Item, shownLoot } from "./item.tsx";

interface ResultProps {
  fray: FrayClient;
  battle: BattleClient;
  outcome: Outcome;
  children: ComponentChildren;
  /** The others who have asked for a rematch. */
  eager: readonly string[];
  onLeave(again: boolean): void;
  onRematch(): Promise<void>;
}

export function headline({ won, winner, reason }: Outcome | HistoryEntry): string {
  if (reason === "runaway" || reason === "error" || reason === "interrupted") return "Stopped by the server";
  if (winner === null)
    return reason === "timeout" ? "Time is up" : reason === "ended" ? "Called off" : "Draw";
  if (won === null) return `Team ${winner} wins`;
  return won ? "Victory" : "Defeat";
}

export function Result({
  fray,
  battle,
  outcome,
  children,
  eager,
  onLeave,
  onRematch,
}: ResultProps): JSX.Element {
  const { loot, catalog } = battle;
  const [profile, setProfile] = useState<Profile | null>(null);
  const [problem, setProblem] = useState("");
  const [asking, setAsking] = useState(false);
  const rated = battle.encounter?.access === "queue" && !battle.code;
  const changed = loot !== null && !loot.pending && (loot.items.length > 0 || rated);
  const owned = profile?.inventory ?? [];
  const rating = rated && profile?.ratings[battle.encounter!.id]?.rating;
  const [company] = useState(() =>
    battle.seats.some((seat) => seat !== battle.seat && (seat.present || seat.name !== "")),
  );
  useEffect(() => {
    // Only the profile knows an item's tier and stats; without it the name and the roll still show.
    if (changed)
      fray.profile.get().then(
        ({ data }) => setProfile(data),
        () => setProfile(null),
      );
  }, [fray, changed]);

  function rematch(): void {
    setAsking(true);
    onRematch().catch((error: unknown) => {
      setProblem(messageOf(error));
      setAsking(false);
    });
  }

  return (
    <Dialog
      label="Result"
      class={`result ${outcome.won === false ? "" : "won"}`}
      late
      modal={!company}
      onClose={() => onLeave(false)}
    >
      <h1>{headline(outcome)}</h1>
      <p class="dim">
        {battle.encounter?.name} · {clock(battle.time)}
        {rating ? ` · Your rating is ${rating}` : ""}
      </p>
      {outcome.cause && <p class="dim">{sentence(outcome.cause)}</p>}
      {children}
      {loot && loot.items.length > 0 && (
        <>
          <h2>{loot.pending ? "Loot, pending" : "Loot, added to your bag"}</h2>
          <ul aria-label="Loot">
            {loot.items.map((each, index) => (
              <Item key={index} item={shownLoot(each, catalog, owned)} />
            ))}
          </ul>
        </>
      )}
      {eager.length > 0 && (
        <p class="good" role="status">
          Waiting in the rematch: {eager.join(", ")}
        </p>
      )}
      <Problem text={problem} />
      <div class="row actions">
        {outcome.won !== null && (company || battle.code) && (
          <button class="button primary" disabled={asking} onClick={rematch}>
            Rematch
          </button>
        )}
        {outcome.won !== null && !battle.code && (
          <button class={`button ${company ? "" : "primary"}`} onClick={() => onLeave(true)}>
            Fight again
          </button>
        )}
        <button class="button" onClick={() => onLeave(false)}>
          Menu
        </button>
      </div>
    </Dialog>
  );
}
