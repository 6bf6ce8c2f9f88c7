import { defineEvent, type EventType, GameEvent, raise, type Unit } from "fray-battle-server/engine";

function cardEvent(name: string, about: EventType["about"], description: string): EventType {
  return defineEvent({ name, about, description, fields: { card: "string" } });
}

/** Summons, deaths, damage and healing are the engine's own `summoned`, `died`, `damaged` and `healed`. */
export const CARD_EVENTS = {
  draw: cardEvent("draw", "source", "The hero drew a card."),
  discard: cardEvent("discard", "source", "The hero discarded a card, or drew one with a full hand."),
  play: cardEvent("play", "source", "The hero played a card of any kind."),
  spellCast: cardEvent("spellCast", "source", "The hero cast a spell or set a secret."),
  spellHit: cardEvent("spellHit", "target", "A spell that was aimed at it has resolved."),
  turnStart: cardEvent("turnStart", "source", "The hero's turn began."),
  turnEnd: cardEvent("turnEnd", "source", "The hero's turn ended."),
  secret: cardEvent("secret", "source", "The hero's secret was revealed."),
  fatigue: cardEvent("fatigue", "source", "The hero drew from an empty deck."),
  battlecry: cardEvent("battlecry", "source", "The minion's battlecry is about to run."),
  deathrattle: cardEvent("deathrattle", "source", "The minion's deathrattle is about to run."),
} as const;

export function announce(
  name: keyof typeof CARD_EVENTS,
  source: Unit,
  card = "",
  target: Unit | null = null,
): void {
  const event = new GameEvent(source, target);
  event.data = { card };
  raise(CARD_EVENTS[name], event);
}
