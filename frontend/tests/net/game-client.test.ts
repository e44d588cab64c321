import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { viewOf } from "../../src/board/diagram";
import { apply, facesUp } from "../../src/board/rules";
import type { BoardView, Move } from "../../src/board/types";
import { GameClient } from "../../src/net/game-client";
import type { ConnectionStatus, SocketHandlers } from "../../src/net/socket";
import { persistUnanswered } from "../../src/net/stored-acts";
import type { Act, ErrorCode, GameInfo, GameReply, GameState } from "../../src/protocol.generated";

const dealt = viewOf(["4S | 8S", "9S", "TS", "JS"]);
const opening: BoardView = { ...dealt, faces: dealt.faces.with(0, null) };
const EIGHT_ON_NINE: Move = ["move", 0, 1, 1];
const BOTH_ON_TEN: Move = ["move", 1, 2, 2];
const TEN_ON_JACK: Move = ["move", 2, 1, 3];
const flipped = apply(dealt, EIGHT_ON_NINE);

function stateAt(seq: number, board: BoardView, rest: Partial<GameState> = {}): GameState {
  const counters = { seq, moves: seq, score: 500 - seq, clock_ms: 0 };
  const flags = { can_undo: seq > 0, can_redo: false, ranked: true, clean: true };
  return { status: "playing", board, last: null, seed: null, ...counters, ...flags, ...rest };
}

function connected(start = stateAt(0, opening), fairUndo = false, game: Partial<GameInfo> = {}) {
  const sent: Act[] = [];
  let handlers: SocketHandlers<GameReply>;
  const client = new GameClient((given) => {
    handlers = given;
    return {
      send: (message) => message.type !== "act" || sent.push(message) > 0,
      serverNow: () => 0,
      close: () => {
        server.closed = true;
      },
    };
  });
  const info = {
    id: "g",
    fingerprint: "f",
    mode: "solo",
    rules: { alone: true, pauses: true, in_race: false, daily: false, strict: false },
    fair_undo: fairUndo,
    ...game,
  } as GameInfo;
  const server = {
    closed: false,
    connection: (status: ConnectionStatus) => handlers.onStatus?.(status),
    snapshot: (state: GameState, yours = true) =>
      handlers.onMessage({ type: "game", protocol: 1, info, state, yours }),
    update: (state: GameState) => handlers.onMessage({ type: "update", state }),
    ack(index: number, state: GameState) {
      const { id, base } = sent[index] as Act;
      handlers.onMessage({ type: "ack", id, seq: base + 1, state, hints: null });
    },
    refuse: (index: number, code: ErrorCode) =>
      handlers.onMessage({ type: "error", code, message: "", id: (sent[index] as Act).id }),
    assess: (seq: number) =>
      handlers.onMessage({ type: "assessment", seq, stuck: true, finish: null }),
  };
  server.snapshot(start);
  const column = (index: number) => facesUp(client.state?.board as BoardView, index);
  return { client, server, sent, column };
}

test("moves show at once and are pipelined, and a flip fills in under them", () => {
  const { client, server, sent, column } = connected();
  client.act(EIGHT_ON_NINE);
  client.act(BOTH_ON_TEN);
  assert.deepEqual([column(0), column(2)], [[null], ["TS", "9S", "8S"]]);
  assert.deepEqual([client.state?.moves, client.state?.score], [2, 498]);
  assert.deepEqual(
    sent.map(({ base, after }) => [base, after]),
    [
      [0, null],
      [1, sent[0]?.id],
    ],
  );
  server.ack(0, stateAt(1, flipped));
  assert.deepEqual([column(0), column(2), client.settled], [["4S"], ["TS", "9S", "8S"], false]);
});

test("a refusal takes back that act and those after it, and is explained once", async () => {
  const { client, server } = connected();
  const outcomes = [client.act(EIGHT_ON_NINE), client.act(BOTH_ON_TEN)];
  server.refuse(0, "stale");
  assert.deepEqual(client.state?.board, opening);
  assert.deepEqual(await Promise.all(outcomes), [
    { ok: false, code: "stale" },
    { ok: false, code: null },
  ]);
});

test("after a reconnection the same acts go again, and one already stored is not shown twice", () => {
  const { client, server, sent, column } = connected();
  client.act(EIGHT_ON_NINE);
  client.act(BOTH_ON_TEN);
  server.snapshot(stateAt(1, flipped));
  assert.deepEqual(sent.slice(2), sent.slice(0, 2));
  assert.deepEqual([client.state?.seq, column(2)], [2, ["TS", "9S", "8S"]]);
});

for (const code of ["unavailable", "too_fast"] as const) {
  test(`${code} keeps the cards where they are and retries in order`, (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const { client, server, sent } = connected();
    client.act(EIGHT_ON_NINE);
    client.act(BOTH_ON_TEN);
    server.refuse(0, code);
    server.refuse(1, "stale");
    server.snapshot(stateAt(0, opening));
    client.act(["move", 2, 3, 3]);
    assert.deepEqual([sent.length, client.state?.seq], [2, 3]);
    t.mock.timers.runAll();
    assert.deepEqual(sent.slice(2, 4), sent.slice(0, 2));
    assert.deepEqual([sent[4]?.base, sent[4]?.after], [2, sent[1]?.id]);
  });
}

test("an older state is ignored, but the same seq may change status", () => {
  const { client, server } = connected(stateAt(1, flipped));
  server.update(stateAt(0, opening));
  assert.equal(client.state?.seq, 1);
  server.update(stateAt(1, flipped, { status: "timed_out", clock_ms: 9000 }));
  assert.deepEqual([client.state?.status, client.clockMs()], ["timed_out", 9000]);
});

test("undo and redo of a witnessed move need no answer, and keep the face that was shown", () => {
  const { client, server, column } = connected();
  client.act(EIGHT_ON_NINE);
  server.ack(0, stateAt(1, flipped));
  client.act(["undo"]);
  assert.deepEqual(client.state?.board, dealt);
  assert.deepEqual([client.state?.can_undo, client.state?.can_redo], [false, true]);
  client.act(["redo"]);
  assert.deepEqual([column(0), client.state?.can_redo, client.state?.score], [["4S"], false, 497]);
});

test("no move is sent while an undo that only the server can work out is awaited", async () => {
  const { client, server, sent } = connected(stateAt(1, flipped));
  client.act(["undo"]);
  assert.deepEqual(await client.act(BOTH_ON_TEN), { ok: false, code: null });
  server.ack(0, stateAt(2, dealt));
  client.act(TEN_ON_JACK);
  assert.deepEqual(
    sent.map(({ action }) => action),
    [["undo"], TEN_ON_JACK],
  );
});

test("a move in another tab makes this one forget what an undo would do", () => {
  const { client, server } = connected();
  client.act(EIGHT_ON_NINE);
  server.ack(0, stateAt(1, flipped));
  const later = apply(flipped, TEN_ON_JACK);
  server.update(stateAt(2, later));
  client.act(["undo"]);
  assert.deepEqual(client.state?.board, later);
});

test("fair undo closes as soon as a move turns a new card", () => {
  const { client } = connected(stateAt(0, opening), true);
  client.act(TEN_ON_JACK);
  assert.equal(client.state?.can_undo, true);
  client.act(EIGHT_ON_NINE);
  assert.equal(client.state?.can_undo, false);
});

test("a watcher sends nothing", () => {
  const { client, server, sent } = connected();
  server.snapshot(stateAt(0, opening), false);
  client.act(EIGHT_ON_NINE);
  assert.deepEqual([sent, client.state?.board], [[], opening]);
});

test("an assessment holds only for the position it was made of", () => {
  const { client, server } = connected();
  server.assess(0);
  assert.equal(client.assessment?.stuck, true);
  client.act(TEN_ON_JACK);
  server.ack(0, stateAt(1, apply(opening, TEN_ON_JACK)));
  assert.equal(client.assessment, null);
});

test("an undo is foreseen only if this page saw the move, and foreseeing sends nothing", () => {
  const { client, sent } = connected(stateAt(1, flipped));
  assert.equal(client.predictBoard(["undo"]), null);
  client.act(BOTH_ON_TEN);
  assert.deepEqual(client.predictBoard(["undo"]), flipped);
  assert.equal(client.predictBoard(["redo"]), null);
  assert.equal(sent.length, 1);
});

test("a pause shows only once the server has stopped the clock", () => {
  const { client, server } = connected();
  client.act(["pause"]);
  assert.deepEqual([client.state?.status, client.waiting], ["playing", true]);
  server.ack(0, stateAt(1, opening, { status: "paused", clock_ms: 4000 }));
  assert.deepEqual([client.state?.status, client.clockMs()], ["paused", 4000]);
});

test("offline, plays wait for the link and no other command does", () => {
  const { client, server } = connected();
  server.connection("reconnecting");
  for (const kind of ["pause", "resume", "hint", "reveal", "stop", "forfeit"] as const) {
    client.act([kind]);
  }
  client.act(TEN_ON_JACK);
  assert.deepEqual(
    client.unsent.map(({ action }) => action),
    [TEN_ON_JACK],
  );
});

test("a solo clock is unknown after a minute offline, and then goes back to the server's", (t) => {
  const now = t.mock.method(performance, "now", () => 0);
  const rules = { alone: false, pauses: false, in_race: false, daily: true, strict: false };
  const [solo, daily] = [connected(), connected(undefined, false, { rules })];
  for (const { server } of [solo, daily]) server.connection("reconnecting");
  now.mock.mockImplementation(() => 59_000);
  assert.deepEqual([solo.client.clockKnown, solo.client.clockMs()], [true, 59_000]);
  now.mock.mockImplementation(() => 61_000);
  assert.deepEqual([solo.client.clockKnown, daily.client.clockKnown], [false, true]);
  solo.server.connection("open");
  solo.server.snapshot(stateAt(0, opening, { clock_ms: 2000 }));
  assert.deepEqual([solo.client.clockKnown, solo.client.clockMs()], [true, 2000]);
});

test("the clock is unknown when the link is lost with a resume on its way", () => {
  const { client, server } = connected(stateAt(1, opening, { status: "paused" }));
  client.act(["resume"]);
  server.connection("reconnecting");
  assert.equal(client.clockKnown, false);
});

/** Opens pages that share a fake localStorage. As in a real one, only its items are enumerable. */
function browser(t: TestContext) {
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => Object.assign(items, { [key]: value }),
    removeItem: (key: string) => delete items[key],
  });
  Object.defineProperty(globalThis, "localStorage", { value: items, configurable: true });
  t.after(() => Reflect.deleteProperty(globalThis, "localStorage"));
  function open(game: Partial<GameInfo> = {}) {
    const page = connected(undefined, false, game);
    persistUnanswered(page.client, () => {});
    return page;
  }
  return { open, kept: () => Object.keys(items).length };
}

test("the next page sends the same acts, less a last hint, and forgets them once answered", (t) => {
  const { open, kept } = browser(t);
  const first = open();
  for (const action of [EIGHT_ON_NINE, BOTH_ON_TEN]) first.client.act(action);
  first.client.act(["hint"]);
  assert.deepEqual([open({ id: "other" }).sent, open({ fingerprint: "other" }).sent], [[], []]);
  const next = open();
  assert.deepEqual([next.sent, next.column(2)], [first.sent.slice(0, 2), ["TS", "9S", "8S"]]);
  next.server.ack(1, stateAt(2, apply(flipped, BOTH_ON_TEN)));
  assert.equal(kept(), 0);
});

test("neither another tab nor signing out erases what a page has kept", (t) => {
  const { open } = browser(t);
  const [one, other] = [open(), open()];
  other.client.act(TEN_ON_JACK);
  one.client.act(EIGHT_ON_NINE);
  other.server.refuse(0, "wrong_rank");
  one.server.snapshot(stateAt(0, opening), false);
  assert.deepEqual(open().sent, one.sent);
});

test("acts are forgotten if their game is not opened for a month", (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const { open, kept } = browser(t);
  open().client.act(TEN_ON_JACK);
  assert.equal(kept(), 1);
  t.mock.timers.tick(31 * 24 * 3600 * 1000);
  open({ id: "other" });
  assert.equal(kept(), 0);
});

test("a win is unconfirmed until the server says that the game is won", () => {
  const lastRun = viewOf(["KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS"]);
  const winningMove: Move = ["move", 1, 1, 0];
  const { client, server } = connected(stateAt(0, lastRun));
  assert.equal(client.winUnconfirmed, false);
  void client.act(winningMove);
  assert.equal(client.winUnconfirmed, true);
  server.ack(0, stateAt(1, apply(lastRun, winningMove), { status: "won" }));
  assert.equal(client.winUnconfirmed, false);
});

test("a client that is closed with a move unanswered still hears what became of it", async () => {
  const { client, server } = connected();
  const outcome = client.act(EIGHT_ON_NINE);
  client.close();
  assert.equal(server.closed, false);
  server.refuse(0, "game_over");
  assert.deepEqual(await outcome, { ok: false, code: "game_over" });
  assert.equal(server.closed, true);
});

test("moves that are sent together are shown once, and undone and redone as one", () => {
  const { client, sent } = connected();
  client.act(EIGHT_ON_NINE);
  let shown = 0;
  client.subscribe(() => shown++);
  client.actTogether([BOTH_ON_TEN, ["move", 2, 3, 3]]);
  assert.deepEqual([shown, sent.length, client.stepsOf("undo")], [1, 3, 2]);
  client.actTogether([["undo"], ["undo"]]);
  assert.deepEqual([client.stepsOf("undo"), client.stepsOf("redo")], [1, 2]);
  client.act(["undo"]);
  assert.equal(client.stepsOf("redo"), 1);
  client.actTogether([["redo"], ["redo"], ["redo"]]);
  assert.deepEqual([client.state?.moves, client.stepsOf("undo")], [9, 2]);
});

test("under fair undo, moves that are sent together go back only to the last new card", () => {
  const { client } = connected(stateAt(0, opening), true);
  client.actTogether([EIGHT_ON_NINE, BOTH_ON_TEN, ["move", 2, 3, 3]]);
  assert.equal(client.stepsOf("undo"), 2);
});

test("moves that are sent together are all queued, or none if too many wait already", async () => {
  const { client, server } = connected();
  server.connection("reconnecting");
  client.act(EIGHT_ON_NINE);
  for (let undoes = true; client.hasRoomFor(2); undoes = !undoes)
    client.act([undoes ? "undo" : "redo"]);
  const queued = client.unsent.length;
  const outcome = client.actTogether([BOTH_ON_TEN, ["move", 2, 3, 3]]);
  assert.equal(client.unsent.length, queued);
  assert.deepEqual(await outcome, { ok: false, code: null });
});
