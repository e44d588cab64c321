/** Flags in localStorage, so that the online page can know of offline play without IndexedDB. */
import type { PracticeDeal } from "../protocol.generated";
import { withStorage } from "../storage";

const SUITS = "spider:suits";
const IN_HAND = "spider:offline-game";

export function noteSuits(suits: number): void {
  withStorage((storage) => storage.setItem(SUITS, String(suits)));
}

/** The number of suits in this browser's latest solo game. */
export function usualSuits(): PracticeDeal["suits"] {
  const noted = Number(withStorage((storage) => storage.getItem(SUITS)));
  return noted === 2 || noted === 4 ? noted : 1;
}

export function noteGameInHand(begun: boolean): void {
  withStorage((storage) => (begun ? storage.setItem(IN_HAND, "yes") : storage.removeItem(IN_HAND)));
}

export function hasGameInHand(): boolean {
  return Boolean(withStorage((storage) => storage.getItem(IN_HAND)));
}

/** True only on the first call in each tab. */
export function isFirstReminder(): boolean {
  const before = withStorage((storage) => storage.getItem(IN_HAND), "sessionStorage");
  withStorage((storage) => storage.setItem(IN_HAND, "told"), "sessionStorage");
  return !before;
}
