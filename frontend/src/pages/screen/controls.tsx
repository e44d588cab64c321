import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { gettext } from "../../i18n";
import { Button } from "../../ui/buttons";

/** Focuses the main button when it appears, so that OK on a remote control presses it. */
export function Controls({ children }: { children: ComponentChildren }) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const idle = document.activeElement === document.body;
    if (idle) row.current?.querySelector<HTMLElement>(".primary:enabled")?.focus();
  });
  return (
    <div class="screen-controls" ref={row}>
      {children}
    </div>
  );
}

export function FullScreenButton() {
  function fill({ currentTarget }: { currentTarget: HTMLElement }): void {
    currentTarget.blur();
    void document.documentElement.requestFullscreen();
  }
  if (!document.fullscreenEnabled) return null;
  return (
    <span class="screen-fill">
      <Button variant="quiet" onClick={fill}>
        {gettext("Full screen")}
      </Button>
    </span>
  );
}
