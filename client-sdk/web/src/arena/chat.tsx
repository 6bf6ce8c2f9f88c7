import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type BattleClient, MOST_CHAT, type Point, type TalkCode } from "../../../src/index.ts";
import { messageOf } from "../ui/words.ts";

const LINES = 6;
/** How long a line stays up while the box is closed. */
const FRESH_MS = 12_000;

const WORDS: Partial<Record<TalkCode | "offline", string>> = {
  tooFast: "Not so fast",
  tooLong: "That is too long",
  filtered: "That was not sent",
  offline: "You are offline",
};

interface Line {
  key: number;
  at: number;
  /** Empty for the page's own words. */
  name: string;
  text: string;
  tone: "team" | "all" | "dim";
}

/** What has been said in a battle, and what the player is about to say. The HUD reads it as it refreshes. */
export class Talk {
  /** Both are off until the server has said otherwise, and for a spectator. */
  can = { chat: false, pings: false };
  typing = false;
  /** The next touch on the ground is a ping. */
  pointing = false;
  lines: Line[] = [];
  /** Those who have asked for a rematch. */
  readonly eager: string[] = [];
  readonly muted = new Set<string>();
  private readonly battle: BattleClient;
  private count = 0;

  constructor(battle: BattleClient) {
    this.battle = battle;
  }

  /** Listens until the returned function is called. */
  listen(show: (ping: Point & { name: string }) => void): () => void {
    const { battle } = this;
    const ask = (): void => {
      if (battle.seat)
        battle.canTalk().then(
          (can) => (this.can = can),
          () => undefined,
        );
    };
    ask();
    const stops = [
      battle.on("status", (status) => status === "connected" && ask()),
      battle.on("chat", ({ name, text, to }) => this.note(name, text, to)),
      battle.on("rematch", ({ name, seat }) => seat === battle.seat || this.eager.push(name)),
      battle.on("ping", (ping) => {
        if (!this.muted.has(ping.name)) show(ping);
        this.note(ping.name, "pings the map", "dim");
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  say(text: string, to: "team" | "all"): void {
    this.report(this.battle.say(text, to));
  }

  ping(at: Point | null | undefined): void {
    this.pointing = false;
    if (at && this.can.pings) this.report(this.battle.ping(at));
  }

  private report(asking: Promise<TalkCode | "offline">): void {
    asking.then(
      (code) => this.note("", WORDS[code] ?? "", "dim"),
      (error: unknown) => this.note("", messageOf(error), "dim"),
    );
  }

  private note(name: string, text: string, tone: Line["tone"]): void {
    if (text === "" || this.muted.has(name)) return;
    // A notice that is repeated must not push out what was said.
    const earlier = this.lines.filter((line) => tone !== "dim" || line.name !== name || line.text !== text);
    this.lines = [
      ...earlier.slice(1 - LINES),
      { key: this.count++, at: performance.now(), name, text, tone },
    ];
  }
}

export function Chat({ battle, talk }: { battle: BattleClient; talk: Talk }): JSX.Element {
  const [to, setTo] = useState<"team" | "all">();
  const [, refresh] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const { typing, muted } = talk;
  const { seat, seats } = battle;
  const allies = seats.some((other) => other !== seat && other.name !== "" && other.team === seat?.team);
  const listeners = to ?? (allies && battle.phase === "running" ? "team" : "all");
  const setTyping = (on: boolean): void => {
    talk.typing = on;
    refresh((count) => count + 1);
  };

  useLayoutEffect(() => void (typing && input.current?.focus()), [typing]);
  useEffect(() => {
    const open = (event: KeyboardEvent): void => {
      const enter = event.key === "Enter" && !(event.target instanceof HTMLButtonElement);
      if (!talk.can.chat || event.ctrlKey || event.metaKey || !(enter || event.code === "KeyT")) return;
      event.preventDefault();
      talk.typing = true;
      input.current?.focus();
      refresh((count) => count + 1);
    };
    document.body.addEventListener("keydown", open);
    return () => document.body.removeEventListener("keydown", open);
  }, [talk]);

  return (
    <section class={`chat ${typing ? "panel" : ""}`} aria-label="Chat">
      <ol aria-live="polite">
        {talk.lines
          .filter(({ at }) => typing || performance.now() - at < FRESH_MS)
          .map(({ key, name, text, tone }) => (
            <li key={key} class={`row ${tone}`}>
              <span class="grow">
                {tone === "all" && <small>All </small>}
                {name && (
                  <b>
                    <bdi>{name}</bdi>{" "}
                  </b>
                )}
                <bdi>{text}</bdi>
              </span>
              {typing && name && name !== seat?.name && (
                <button
                  class="button small"
                  aria-pressed={muted.has(name)}
                  onClick={() => muted.delete(name) || muted.add(name)}
                >
                  Mute
                </button>
              )}
            </li>
          ))}
      </ol>
      {typing && (
        <form
          class="row"
          onSubmit={(event) => {
            event.preventDefault();
            talk.say(input.current!.value, listeners);
            setTyping(false);
          }}
          onKeyDown={(event) => {
            // What is typed must not also move the unit.
            event.stopPropagation();
            if (event.key === "Escape") setTyping(false);
          }}
        >
          <button
            type="button"
            class="button small"
            onClick={() => {
              setTo(listeners === "all" ? "team" : "all");
              input.current?.focus();
            }}
          >
            To {listeners}
          </button>
          <input
            ref={input}
            class="grow"
            aria-label="Say"
            maxLength={MOST_CHAT}
            enterkeyhint="send"
            autocomplete="off"
          />
        </form>
      )}
    </section>
  );
}

/** The same as the keys do, for touch screens. */
export function TalkButtons({ talk }: { talk: Talk }): JSX.Element {
  return (
    <div class="row">
      {talk.can.pings && (
        <button
          class="button small"
          aria-pressed={talk.pointing}
          onClick={() => (talk.pointing = !talk.pointing)}
        >
          Ping
        </button>
      )}
      {talk.can.chat && (
        <button class="button small" aria-pressed={talk.typing} onClick={() => (talk.typing = !talk.typing)}>
          Chat
        </button>
      )}
    </div>
  );
}
