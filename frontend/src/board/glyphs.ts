/**
 * Ranks and pips as SVG paths, so that a card looks the same whatever fonts a device has. The paths
 * use only absolute coordinate pairs, because `transformPath` handles nothing else.
 */

import type { Box } from "./layout";

const LETTER_HEIGHT = 28;

/** Centre lines to be stroked, about 20 units wide. */
const LETTERS: Record<string, string> = {
  A: "M.5 28 10.5 0 20.5 28M4 20L17 20",
  2: "M2 7C2 2.5 5.5 0 10 0S18 2.8 18 7.2C18 14.5 4 19 2 28L18.5 28",
  3: "M2.5 5C3.5 1.8 6.3 0 10 0 14.3 0 17.2 2.6 17.2 6.5 17.2 10.8 13.7 13.2 9 13.2 14.5 13.2 18.2 15.8 18.2 20.4 18.2 25 14.6 28 10 28 5.8 28 2.8 26 1.8 22.5",
  4: "M15 28L15 0L.5 20.5L20 20.5",
  5: "M17 0L4.5 0L3 13C5 11 7.3 10 10 10 15 10 18.2 13.6 18.2 19S14.7 28 9.8 28C6 28 3.2 26.2 2 23.2",
  6: "M16.5 3C15.2 1 13.2 0 10.8 0 4.8 0 1.8 6 1.8 15.5 1.8 24 5 28 10.2 28 15 28 18.2 24.4 18.2 19.4S15 11 10.4 11C6 11 2.4 14 1.9 18",
  7: "M1.5 0L18.5 0C12 8 8 17 7.3 28",
  8: "M10 13C6 13 2.8 10.1 2.8 6.5S6 0 10 0 17.2 2.9 17.2 6.5 14 13 10 13C5.4 13 1.7 16.4 1.7 20.5S5.4 28 10 28 18.3 24.6 18.3 20.5 14.6 13 10 13",
  9: "M3.5 25C4.8 27 6.8 28 9.2 28 15.2 28 18.2 22 18.2 12.5 18.2 4 15 0 9.8 0 5 0 1.8 3.6 1.8 8.6S5 17 9.6 17C14 17 17.6 14 18.1 10",
  T: "M0 3.5 3.8 0L3.8 28M21 0C15.5 0 13.8 6 13.8 14S15.5 28 21 28 28.2 22 28.2 14 26.5 0 21 0",
  J: "M16 0L16 20C16 25 13.2 28 8.9 28 4.8 28 2 25.6 1.6 21",
  Q: "M11.5 0C4.5 0 1 6 1 14S4.5 28 11.5 28 22 22 22 14 18.5 0 11.5 0M13 19.5 23 29.5",
  K: "M2.5 0L2.5 28M19 0 2.5 17M9 11 20 28",
  V: "M.5 0 10.5 28 20.5 0",
  D: "M2.5 0L2.5 28L8.5 28C17 28 21 22.5 21 14S17 0 8.5 0Z",
  R: "M2.5 28L2.5 0L10.5 0C15.8 0 18.6 3 18.6 7.6S15.8 15.4 10.5 15.4L2.5 15.4M11 15.4 19.5 28",
};

/** Outlines in a box from -50 to 50. */
const PIPS: Record<string, string> = {
  S: "M0 -50C12 -28 45 -14 45 11C45 35 16 40 5 22C6 36 10 44 19 50L-19 50C-10 44 -6 36 -5 22C-16 40 -45 35 -45 11C-45 -14 -12 -28 0 -50Z",
  H: "M0 49C-12 26 -48 6 -48 -21C-48 -52 -8 -56 0 -25C8 -56 48 -52 48 -21C48 6 12 26 0 49Z",
  D: "M0 -52Q17 -23 41 0Q17 23 0 52Q-17 23 -41 0Q-17 -23 0 -52Z",
  C: "M0 -50C23 -50 31 -24 12 -7C30 -19 50 -7 50 12C50 37 16 42 4 17C5 34 10 44 19 50L-19 50C-10 44 -5 34 -4 17C-16 42 -50 37 -50 12C-50 -7 -30 -19 -12 -7C-31 -24 -23 -50 0 -50Z",
};

/** Scales a path about its origin, then moves that origin to (x, y). */
export function transformPath(
  path: string,
  x: number,
  y: number,
  wide: number,
  tall = wide,
): string {
  const place = (origin: number, value: string, scale: number) =>
    (origin + Number(value) * scale).toFixed(2);
  return path.replace(
    /(-?[\d.]+) (-?[\d.]+)/g,
    (_, across: string, down: string) => `${place(x, across, wide)} ${place(y, down, tall)}`,
  );
}

/** A letter as tall as `box`, its stroke included, and condensed if it would be wider. */
export function letterPath(letter: string, box: Box, boldest: number, align: "left" | "centre") {
  const natural = letter === "T" ? 28 : 21;
  // A 10 is three strokes wide, so its strokes must be thinner.
  const stroke = Math.min(boldest, box.width / (letter === "T" ? 4.8 : 3.8));
  const tall = (box.height - stroke) / LETTER_HEIGHT;
  const wide = Math.min(tall, (box.width - stroke) / natural);
  const left = align === "left" ? stroke / 2 : (box.width - natural * wide) / 2;
  const rank = transformPath(LETTERS[letter] ?? "", box.x + left, box.y + stroke / 2, wide, tall);
  return { rank, stroke };
}

/** A pip centred on (x, y). A negative size turns it upside down. */
export function pipPath(suit: string, x: number, y: number, size: number, height = size): string {
  return transformPath(PIPS[suit] ?? "", x, y, size / 100, height / 100);
}
