/** A line as a person would tell it: the moves that carry one stack of mixed suits are one step. */
import { apply, cardsIn } from "../../board/rules";
import { isMixedStack, stackLength } from "../../board/transfer";
import type { BoardView, Play } from "../../board/types";

const LONGEST_TRANSFER = 64; // moves

export interface Step {
  before: BoardView;
  /** What it amounts to. For a transfer, this is no legal move. */
  play: Play;
  /** How many of the line's moves have been played once it is over. */
  end: number;
}

function transferAt(views: BoardView[], plays: Play[], start: number): Step | null {
  const [before, first] = [views[start], plays[start]];
  if (!before || first?.[0] !== "move" || stackLength(before, first[1]) === first[2]) return null;
  const from = first[1];
  for (let end = Math.min(plays.length, start + LONGEST_TRANSFER); end > start + 1; end--) {
    const [after = before, last] = [views[end], plays[end - 1]];
    const count = cardsIn(before, from).length - cardsIn(after, from).length;
    if (last?.[0] !== "move" || !isMixedStack(before, from, count)) continue;
    const play: Play = ["move", from, count, last[3]];
    const arrives = JSON.stringify(apply(before, play).columns) === JSON.stringify(after.columns);
    if (arrives) return { before, play, end };
  }
  return null;
}

export function stepsOf(view: BoardView, plays: Play[]): Step[] {
  const views = [view];
  for (const play of plays) views.push(apply(views.at(-1) ?? view, play));
  const steps: Step[] = [];
  for (const [start, play] of plays.entries()) {
    if (start < (steps.at(-1)?.end ?? 0)) continue;
    const before = views[start] ?? view;
    steps.push(transferAt(views, plays, start) ?? { before, play, end: start + 1 });
  }
  return steps;
}

/** Times for playing a line. The moves of a step share one, and a long line goes faster. */
export function timedSteps(view: BoardView, plays: Play[]): [number, Play][] {
  const steps = stepsOf(view, plays);
  const stepMs = Math.max(400, 1000 - 20 * steps.length);
  return plays.map((play, move) => [(steps.findIndex(({ end }) => move < end) + 1) * stepMs, play]);
}

/** A step by name, or several that are only counted, for which the last stands. */
export interface Mention {
  step: Step;
  count: number;
  /** Set if they are those with which another line begins. */
  areShared: boolean;
}

/** A long line in short: its first steps after the `shared` moves, and its last. */
export function mentionsOf(steps: Step[], most: number, shared = 0): Mention[] {
  const named = (some: Step[]) => some.map((step) => ({ step, count: 1, areShared: false }));
  const counted = (some: Step[], areShared: boolean) =>
    some.length > 1
      ? some.slice(-1).map((step) => ({ step, count: some.length, areShared }))
      : named(some);
  const body = steps.slice(0, -1);
  const own = steps.length > most + 1 ? body.filter(({ end }) => end <= shared).length : 0;
  const rest = own + most - (own ? 2 : 1);
  return [
    ...counted(body.slice(0, own), true),
    ...named(body.slice(own, rest)),
    ...counted(body.slice(rest), false),
    ...named(steps.slice(-1)),
  ];
}

/** How many moves a line has in common with the most like it of these, from the start. */
export function sharedStart(plays: Play[], others: Play[][]): number {
  const differs = (other: Play[]) =>
    plays.findIndex((play, n) => String(play) !== String(other[n]));
  return Math.max(0, ...others.map(differs));
}
