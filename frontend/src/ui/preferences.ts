import type { BoardSettings } from "../board/types";
import type { Preferences } from "../protocol.generated";
import { pageData } from "./page";

const listeners = new Set<() => void>();
let current: Preferences | undefined;

/** The player's settings: as the page was served, then as the settings form changes them. */
export const preferences = {
  get(): Preferences {
    current ??= pageData<Preferences>("preferences");
    return current;
  },

  set(changed: Preferences): void {
    current = changed;
    document.documentElement.dataset.theme = changed.theme;
    for (const listener of listeners) listener();
  },

  subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
};

export function boardSettings(): BoardSettings {
  const { four_colour, sound, animation, left_handed } = preferences.get();
  return { fourColour: four_colour, sound, animation, leftHanded: left_handed };
}
