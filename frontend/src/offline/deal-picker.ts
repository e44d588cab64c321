/** Picks deals for offline play: first from the server's latest offer, then from the book. */
import { randomId } from "../net/random-id";
import type { PracticeDeal, Preferences } from "../protocol.generated";
import numbers from "./book.generated.json";
import { database } from "./database";

type Suits = PracticeDeal["suits"];

const REMEMBERED = 1000;

/** `tools/offline_book.py` has solved and graded these. */
function book(suits: Suits): PracticeDeal[] {
  return (["easy", "medium", "hard"] as const).flatMap((grade) =>
    numbers[suits][grade].map((number) => ({ suits, seed: `offline ${number}`, grade })),
  );
}

/** A random deal that this browser has not dealt, or else the one dealt longest ago. */
export function pickDeal(
  suits: Suits,
  difficulty: Preferences["difficulty"],
  offered: PracticeDeal[],
  dealt: PracticeDeal[],
): PracticeDeal {
  const fits = (deal: PracticeDeal) =>
    deal.suits === suits && (difficulty === "any" || deal.grade === difficulty);
  const order = new Map(dealt.filter(fits).map(({ seed }, index) => [seed, index]));
  const age = ({ seed }: PracticeDeal) => order.get(seed) ?? -1;
  const sources = [offered.filter(fits), book(suits).filter(fits)];
  for (const source of sources) {
    const fresh = source.filter((deal) => age(deal) < 0);
    if (fresh.length > 0) return fresh[Math.floor(Math.random() * fresh.length)] as PracticeDeal;
  }
  return sources.flat().reduce((oldest, deal) => (age(deal) < age(oldest) ? deal : oldest));
}

export async function winnableDeal(
  suits: Suits,
  difficulty: Preferences["difficulty"],
): Promise<PracticeDeal> {
  const { store, done } = (await database()).transaction("deals", "readwrite");
  const dealt = (await store.get("dealt")) ?? [];
  const deal = pickDeal(suits, difficulty, (await store.get("offered")) ?? [], dealt);
  await Promise.all([store.put([...dealt, deal].slice(-REMEMBERED), "dealt"), done]);
  return deal;
}

export function anyDeal(suits: Suits): PracticeDeal {
  return { suits, seed: randomId(), grade: null };
}
