/** Flags in localStorage, so that the online page can know of offline play without IndexedDB. */
import type { PracticeDeal } from "../protocol.generated";
import { withStorage } from "../storage";

const SUITS = "spider:suits";
const OFFLINE_GAME = "spider:offline-game";

export function rememberSuits(suits: number): void {
  withStorage((storage) => storage.setItem(SUITS, String(suits)));
}

/** The number of suits in this browser's latest solo game. */
export function lastSuits(): PracticeDeal["suits"] {
  const noted = Number(withStorage((storage) => storage.getItem(SUITS)));
  return noted === 2 || noted === 4 ? noted : 1;
}

export function setHasOfflineGame(begun: boolean): void {
  withStorage((storage) =>
    begun ? storage.setItem(OFFLINE_GAME, "yes") : storage.removeItem(OFFLINE_GAME),
  );
}

export function hasOfflineGame(): boolean {
  return Boolean(withStorage((storage) => storage.getItem(OFFLINE_GAME)));
}

/** True only on the first call in each tab. */
export function isFirstReminder(): boolean {
  const before = withStorage((storage) => storage.getItem(OFFLINE_GAME), "sessionStorage");
  withStorage((storage) => storage.setItem(OFFLINE_GAME, "told"), "sessionStorage");
  return !before;
}
