/** The keys of the built-in buttons, then of a pack's own in order. Codes name places, whatever the layout. */
const BUTTON_KEYS: Record<string, string> = { attack: "KeyJ", jump: "Space", dodge: "KeyK", guard: "KeyL" };
const SPARE_KEYS = ["KeyU", "KeyI", "KeyO", "KeyP", "KeyH", "KeyN", "KeyM"];

const DIRECTIONS: Record<string, readonly [number, number]> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

export interface Binding {
  button: string;
  code: string;
  /** What is printed on the key. */
  cap: string;
}

export function bindingsFor(buttons: readonly string[]): Binding[] {
  const spare = [...SPARE_KEYS];
  return buttons.flatMap((button) => {
    const code = Object.hasOwn(BUTTON_KEYS, button) ? BUTTON_KEYS[button] : spare.shift();
    return code ? [{ button, code, cap: code.replace("Key", "") }] : [];
  });
}

export interface Player {
  move(x: number, y: number): void;
  button(name: string, down: boolean): void;
  skill(index: number): void;
  nextTarget(): void;
  interact(): void;
}

/** Plays from the keys pressed within `element`, until the returned function is called. */
export function listenToKeys(element: HTMLElement, bindings: readonly Binding[], player: Player): () => void {
  const down = new Set<string>();
  const listening = new AbortController();

  function apply(code: string, pressed: boolean): void {
    if (pressed === down.has(code)) return;
    if (pressed) down.add(code);
    else down.delete(code);
    const binding = bindings.find((each) => each.code === code);
    if (binding) player.button(binding.button, pressed);
    else if (DIRECTIONS[code]) {
      const along = (axis: 0 | 1): number =>
        Math.sign([...down].reduce((sum, key) => sum + (DIRECTIONS[key]?.[axis] ?? 0), 0));
      const length = Math.hypot(along(0), along(1)) || 1;
      player.move(along(0) / length, along(1) / length);
    } else if (pressed && code === "KeyQ") player.nextTarget();
    else if (pressed && code === "KeyE") player.interact();
    else if (pressed) player.skill((Number(code.slice(-1)) + 9) % 10);
  }

  function press(event: KeyboardEvent): void {
    const { code } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A field keeps all its keys, and a button its Space.
    const target = event.target as Element;
    if (target.matches(code === "Space" ? "input, button" : "input")) return;
    if (
      !DIRECTIONS[code] &&
      !/^(Digit\d|Key[QE])$/.test(code) &&
      !bindings.some((each) => each.code === code)
    )
      return;
    event.preventDefault();
    apply(code, true);
  }

  // A key let go while the focus is elsewhere sends no event here.
  const releaseAll = (): void => down.forEach((code) => apply(code, false));
  const { signal } = listening;
  element.addEventListener("keydown", press, { signal });
  element.addEventListener("keyup", (event) => apply(event.code, false), { signal });
  element.addEventListener("blur", releaseAll, { signal });
  window.addEventListener("blur", releaseAll, { signal });
  return () => {
    listening.abort();
    releaseAll();
  };
}
