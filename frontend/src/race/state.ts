import type {
  Chat,
  ChatLine,
  Milestone,
  RaceHistory,
  RaceInfo,
  Room,
  SeatBoard,
  SeatInfo,
  Standing,
  Tick,
  You,
} from "../protocol.generated";
import { withLines } from "./chat-lines";
import { placesOf } from "./placing";

export interface RaceState extends Room {
  you: You;
  viewers: number;
  /** Seats, leader first. Empty until the countdown. */
  order: number[];
  standings: ReadonlyMap<number, Standing>;
  boards: ReadonlyMap<number, SeatBoard>;
  history: ReadonlyMap<number, Milestone[]>;
  chat: ChatLine[];
}

/** A seat in a started race, with its standing. */
export interface Racer extends SeatInfo {
  place: number;
  standing: Standing;
  milestones: Milestone[];
  yours: boolean;
  /** How many runs win. */
  goal: number;
  /** Whether the racer's table and shape are shown with a delay. */
  delayed: boolean;
}

export type RaceNews = Room | You | RaceHistory | Tick | Chat;

export const NO_SEAT: You = {
  type: "you",
  seat: null,
  game: null,
  kicked: false,
  blocked: [],
  host: false,
  waiting: false,
  mark: null,
  requeue: false,
};

export function hasFixedRounds({ match }: RaceInfo): boolean {
  return (match?.rounds ?? 0) > 1;
}

export function yourSeat({ seats, you }: RaceState): SeatInfo | undefined {
  return seats.find(({ seat }) => seat === you.seat);
}

export function initialState(room: Room, you: You): RaceState {
  const nothing = { standings: new Map(), boards: new Map(), history: new Map() };
  return { ...room, you, viewers: 0, order: [], chat: [], ...nothing };
}

export function reduce(state: RaceState, message: RaceNews): RaceState {
  switch (message.type) {
    case "room":
      if (message.race.code !== state.race.code) return initialState(message, state.you);
      return {
        ...state,
        ...message,
        chat: state.chat.filter(({ id }) => !message.removed_lines.includes(id)),
      };
    case "you":
      return {
        ...state,
        you: message,
        chat: state.chat.filter(({ speaker }) => !message.blocked.includes(speaker)),
      };
    case "history":
      return { ...state, history: new Map(message.seats.map((s) => [s.seat, s.milestones])) };
    case "tick":
      return {
        ...state,
        viewers: message.viewers,
        order: message.order,
        standings: bySeat(state.standings, message.standings),
        boards: bySeat(state.boards, message.boards),
        history: withMilestones(state.history, message.standings),
      };
    case "chat":
      return { ...state, chat: withLines(state.chat, message.lines) };
  }
}

function bySeat<Item extends { seat: number }>(known: ReadonlyMap<number, Item>, updates: Item[]) {
  return new Map([...known, ...updates.map((item) => [item.seat, item] as const)]);
}

function withMilestones(history: RaceState["history"], standings: Standing[]) {
  const carried = new Map(history);
  for (const { seat, best, best_ms } of standings) {
    const [runs, turned] = best;
    const milestones = history.get(seat) ?? [];
    const [, lastRuns, lastTurned] = milestones.at(-1) ?? [0, 0, 0];
    if ((runs - lastRuns || turned - lastTurned) > 0) {
      carried.set(seat, [...milestones, [best_ms, runs, turned]]);
    }
  }
  return carried;
}

/** Leader first. */
export function racersOf(state: RaceState): Racer[] {
  const seats = bySeat(new Map(), state.seats);
  const known = state.order.flatMap((seat) => {
    const info = seats.get(seat);
    const standing = state.standings.get(seat);
    return info && standing ? [{ ...info, standing }] : [];
  });
  const places = placesOf(known.map(({ standing }) => standing));
  return known.map((racer, index) => ({
    ...racer,
    place: racer.place ?? places[index] ?? 0,
    milestones: state.history.get(racer.seat) ?? [],
    yours: racer.seat === state.you.seat,
    goal: state.race.goal,
    delayed: state.race.delayed,
    // In an any-time race, nobody is expected to stay, so nobody is shown as away.
    present: racer.present || !state.race.shared_start,
  }));
}

export function yourStanding({ you, standings }: RaceState): Standing | undefined {
  return you.seat === null ? undefined : standings.get(you.seat);
}

/** In an any-time race, "interim" lasts from the player's finish until the race closes. */
export type Stage = "lobby" | "loading" | "racing" | "watching" | "interim" | "results" | "closed";

export function stageOf(state: RaceState): Stage {
  const { phase } = state.race;
  if (phase === "lobby") return "lobby";
  const deserted = phase === "finished" && !state.seats.some(({ started }) => started);
  if (phase === "expired" || deserted) return "closed";
  if (state.order.length === 0) return "loading";
  if (phase === "finished") return "results";
  const status = yourStanding(state)?.status;
  if (status !== "waiting" && status !== "playing") {
    return state.race.shared_start ? "watching" : "interim";
  }
  return state.you.game ? "racing" : "loading";
}
