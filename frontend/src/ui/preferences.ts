import { Observable } from "../observable";
import type { Preferences } from "../protocol.generated";
import { pageData } from "./page";

/** The player's settings: as the page was served, then as the settings form changes them. */
class CurrentPreferences extends Observable {
  private current: Preferences | undefined;

  get(): Preferences {
    this.current ??= pageData<Preferences>("preferences");
    return this.current;
  }

  set(changed: Preferences): void {
    this.current = changed;
    document.documentElement.dataset.theme = changed.theme;
    this.publish();
    // For pages/site/, which is bundled separately and so has its own copy of this module.
    document.dispatchEvent(new CustomEvent("preferences", { detail: changed }));
  }
}

export const preferences = new CurrentPreferences();

export function prefersReducedMotion(): boolean {
  return preferences.get().animation === "off" || matchMedia("(prefers-reduced-motion)").matches;
}
