/** From a seed to its opening board, as `game/engine/deals.py` and `pysol.py` deal it. */
import { sha256 } from "@noble/hashes/sha2.js";
import MersenneTwister from "mersenne-twister";
import { CARDS, COLUMNS, RANKS, RUNS, SUITS } from "../../board/cards";
import type { BoardView } from "../../board/types";
import { fold, PYSOL_PREFIX } from "./seeds";

const HEIGHTS = [6, 6, 6, 6, 5, 5, 5, 5, 5, 5];
const PYSOL_SUITS: Record<number, string> = { 1: "S", 2: "SSHH", 4: "CSHD" };
const FIRST_MERSENNE_DEAL = 32000n;
const PYSOL_LONG_COLUMNS = [0, 3, 6, 9];
const PYSOL_IN_OUR_ORDER = [...PYSOL_LONG_COLUMNS, 1, 2, 4, 5, 7, 8];

/** Returns a random integer below `count`. */
type Draw = (count: number) => number;

/** Eight runs from Ace to King, of each of `suits` in turn, after a Fisher-Yates shuffle. */
function shuffled(suits: string, draw: Draw): string[] {
  const runs = [...suits.repeat(RUNS).slice(0, RUNS)];
  const cards = runs.flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  for (let i = CARDS - 1; i > 0; i--) {
    const j = draw(i + 1);
    [cards[i], cards[j]] = [cards[j] as string, cards[i] as string];
  }
  return cards;
}

function hashDraws(seed: string, suits: number): Draw {
  const bytes: number[] = [];
  let block = 0;
  return function draw(count): number {
    if (bytes.length === 0) {
      bytes.push(...sha256(new TextEncoder().encode(`spider/1/${suits}/${block++}/${fold(seed)}`)));
    }
    const byte = bytes.shift() as number;
    // Bytes past the last whole multiple would bias the shuffle.
    return byte < 256 - (256 % count) ? byte % count : draw(count);
  };
}

function pysolDraws(number: bigint): Draw {
  if (number < FIRST_MERSENNE_DEAL) {
    let state = Number(number);
    return (count) => {
      state = (214013 * state + 2531011) % 2 ** 31;
      return (state >> 16) % count;
    };
  }
  // Python seeds its generator with a number's 32-bit words, lowest first.
  const words: number[] = [];
  for (let rest = number; rest > 0n; rest >>= 32n) words.push(Number(BigInt.asUintN(32, rest)));
  const twister = new MersenneTwister(words);
  return (count) => Math.floor(twister.random_long() * count);
}

/** PySol deals in rows, from the deck's end. */
function pysolFaces(number: bigint, suits: number): string[] {
  const deck = shuffled(PYSOL_SUITS[suits] ?? "", pysolDraws(number)).reverse();
  const row = [...HEIGHTS.keys()];
  const columnOf = [row, row, row, row, PYSOL_LONG_COLUMNS, row].flat();
  const faces = PYSOL_IN_OUR_ORDER.flatMap((column) =>
    deck.filter((_, place) => columnOf[place] === column),
  );
  for (let start = columnOf.length; start < CARDS; start += COLUMNS) {
    faces.push(...PYSOL_IN_OUR_ORDER.map((column) => deck[start + column] as string));
  }
  return faces;
}

/** The opening board, with every face known. The seed must be normalised. */
export function deal(seed: string, suits: number): BoardView {
  const faces = seed.startsWith(PYSOL_PREFIX)
    ? pysolFaces(BigInt(seed.slice(PYSOL_PREFIX.length)), suits)
    : shuffled(SUITS.slice(0, suits), hashDraws(seed, suits));
  const ids = [...faces.keys()];
  const columns = HEIGHTS.map((height) => ids.splice(0, height));
  return { columns, face_down: HEIGHTS.map((height) => height - 1), stock: ids, runs: [], faces };
}
