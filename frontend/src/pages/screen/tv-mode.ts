/**
 * Hiding the page releases a wake lock, and Safari refuses one before a click or key press, so each
 * of those events asks again. Plain HTTP has no wake lock.
 */
export function keepAwake(): void {
  if (!("wakeLock" in navigator)) return;
  let lock: WakeLockSentinel | undefined;
  async function ask(): Promise<void> {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock.request("screen").catch(() => lock);
  }
  for (const event of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(event, ask);
  }
  void ask();
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** A remote control has arrows and OK, but no Tab. */
export function focusWithArrows(): void {
  document.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const within = document.querySelector("dialog[open]") ?? document.querySelector("main");
    if (!step || !within || event.altKey || event.metaKey) return;
    const buttons = [...within.querySelectorAll<HTMLElement>("button:enabled")];
    const at = buttons.indexOf(document.activeElement as HTMLElement);
    buttons.at(at < 0 ? 0 : (at + step) % buttons.length)?.focus();
    event.preventDefault();
  });
}
