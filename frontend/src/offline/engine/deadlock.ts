/**
 * A quick proof that a position is lost, however many useless moves it has. It is a port of
 * `game/mind/deadlock.py`, which explains it. A flight is a sequence of cards that descend by one.
 */
import { RUN_LENGTH, SUITS } from "../../board/cards";
import { HIDDEN, RANK, type Table } from "./lookahead";

type Flight = number[];

const MAX_STATES = 2000;

const head = (flight: Flight) => (flight[0] ?? 0) & RANK;
const tail = (flight: Flight) => (flight.at(-1) ?? 0) & RANK;
const continued = (flight: Flight) => flight.filter((card, at) => flight[at + 1] === card - 1);
const count = (ranks: number[], rank: number) => ranks.filter((one) => one === rank).length;

/** A column's face-up flights, uncovered one first. */
function flightsOf(column: string): Flight[] {
  const flights: Flight[] = [];
  for (const letter of column.replaceAll(HIDDEN, "")) {
    const [card, latest] = [letter.charCodeAt(0), flights[0]];
    if (latest && tail(latest) === (card & RANK) + 1) latest.push(card);
    else flights.unshift([card]);
  }
  return flights;
}

/** Whether a flight can move. Each change of suit needs an uncovered card of the upper rank. */
function mayMove(flight: Flight, tails: number[]): boolean {
  const linked = continued(flight);
  return flight.slice(0, -1).every((card) => linked.includes(card) || tails.includes(card & RANK));
}

function mayCompleteARun(flights: Flight[], tails: number[]): boolean {
  const [faces, linked] = [flights.flat(), flights.flatMap(continued)];
  const ranks = Array.from({ length: RUN_LENGTH }, (_, index) => index + 1);
  return [...SUITS].some((_, suit) =>
    ranks.every((rank) =>
      (rank === 1 || tails.includes(rank) ? faces : linked).includes(16 * suit + rank),
    ),
  );
}

/** True only if no moves turn a card, empty a column or complete a run. */
export function isDeadlocked(table: Table): boolean {
  if (table.includes("")) return false;
  const columns = table.map(flightsOf);
  // How many flights have left each column.
  const start = columns.map(() => 0);
  const known = new Map([[String(start), start]]);
  for (const gone of known.values()) {
    const uncovered = columns.map((flights, index) => flights.slice(0, (gone[index] ?? 0) + 1));
    const tails = uncovered.flat().map(tail);
    const used = uncovered.flatMap((flights) => flights.slice(0, -1)).map((one) => head(one) + 1);
    if (known.size > MAX_STATES || mayCompleteARun(uncovered.flat(), tails)) return false;
    for (const [index, flights] of uncovered.entries()) {
      const open = flights.at(-1) ?? [];
      const wanted = head(open) + 1;
      if (count(tails, wanted) <= count(used, wanted) || !mayMove(open, tails)) continue;
      if (flights.length === columns[index]?.length) return false;
      const after = gone.with(index, flights.length);
      known.set(String(after), after);
    }
  }
  return true;
}
