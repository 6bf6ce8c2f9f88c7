import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  label: string;
  class: string;
  /** It fades in after a moment, so that the last blow is seen. */
  late?: boolean;
  /** False leaves what is above it in reach, and Enter to the page. */
  modal?: boolean;
  children: ComponentChildren;
  /** For Escape. */
  onClose(): void;
}

/**
 * A panel over the page. The focus starts on the panel and not on a button, since a player may still be pressing Space;
 * Enter there is the primary button.
 */
export function Dialog({
  label,
  class: kind,
  late = false,
  modal = true,
  children,
  onClose,
}: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    if (modal) shown?.showModal();
    else shown?.show();
    panel.current?.focus({ preventScroll: true });
    // Closing it gives the focus back to where it was.
    return () => shown?.close();
  }, []);

  // A button that has gone takes the focus with it.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) panel.current?.focus({ preventScroll: true });
  });

  function press(event: TargetedKeyboardEvent<HTMLElement>): void {
    const enters = event.key === "Enter" && !event.repeat && event.target === panel.current;
    if (enters && !modal) return;
    event.stopPropagation();
    if (enters || event.key === "Escape") event.preventDefault();
    if (enters) panel.current?.querySelector<HTMLElement>(".primary")?.click();
    else if (event.key === "Escape" && !event.repeat) onClose();
  }

  return (
    <dialog
      ref={dialog}
      class={`curtain ${late ? "late" : ""}`}
      aria-label={label}
      onClose={() => dialog.current && onClose()}
      onKeyDown={press}
    >
      <section ref={panel} class={`panel ${kind}`} tabIndex={-1}>
        {children}
      </section>
    </dialog>
  );
}
