import { CARDS, COLUMNS, RANKS, RUN_LENGTH } from "./cards";
import type { BoardView } from "./types";

/**
 * Builds a view from text. Each column lists its cards from the bottom of the pile, with a bar
 * after the face-down ones: "4H 2S | 9S 8S". The remaining cards become completed runs of spades.
 */
export function viewOf(columns: string[], stock = ""): BoardView {
  const faces: (string | null)[] = [];
  const cardsOf = (text: string) =>
    (text.match(/[^\s|]+/g) ?? []).map((face) => faces.push(face) - 1);
  const texts = Array.from({ length: COLUMNS }, (_, column) => columns[column] ?? "");
  const piles = { columns: texts.map(cardsOf), stock: cardsOf(stock) };
  const run = [...RANKS]
    .reverse()
    .map((rank) => `${rank}S`)
    .join(" ");
  const runs = Array.from({ length: Math.floor((CARDS - faces.length) / RUN_LENGTH) }, () =>
    cardsOf(run),
  );
  const face_down = texts.map((text) => text.match(/\w\w(?=.*\|)/g)?.length ?? 0);
  return { ...piles, face_down, runs, faces };
}
