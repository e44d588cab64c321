"""What a rated race's frames hold, over seeded random races."""

import json
import random
from functools import reduce

import msgspec
import pytest
from django.utils import timezone

from game.engine import rules
from game.engine.actions import Action, DealRow, Undo
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.engine.scoring import progress
from game.engine.views import shape, view
from game.play.state import LogEntry, LogState
from game.protocol.play import Stop
from game.races.room_view import RoomView
from game.races.rooms import read_room
from game.realtime.live.broadcast import Snapshot, Subscription
from tools.harness.players import account, running_race

TOTALS = ("seq", "status", "moves", "best", "best_ms")
TICKS = 60


@pytest.fixture
def facts(db):
    return read_room(running_race(account(), account(), account(), rated=True).code)


def as_sent(value):
    return json.loads(msgspec.json.encode(value))


def next_event(cards, chance):
    """Chosen by the cards in sight, so it can tell of any that the racer has seen."""
    options = list(rules.legal_moves(cards.board))
    turning = [move for move in options if len(cards.play(move).seen) > len(cards.seen)]
    luck = chance.random()
    if luck < 0.15 and cards.why_not_undo() is None:
        return Undo()
    if (luck < 0.2 or not options) and rules.why_not_deal(cards.board) is None:
        return DealRow()
    return chance.choice(turning or options) if options else None


def race_on(board, seats, seed, *, fair_undo=True):
    """Each seat's states so far, at each tick. The last seat is slow, and the first may stop."""
    opening = LogState(Playthrough.start(board, fair_undo=fair_undo), progress(board))
    logs = {seat: [opening] for seat in seats}
    for tick in range(TICKS):
        for index, (seat, log) in enumerate(logs.items()):
            chance = random.Random(f"{seed} {index} {tick}")
            for _ in range(chance.choice((0, 0, 1) if seat == seats[-1] else (0, 1, 1, 3))):
                stops = seat == seats[0] and chance.random() < 0.02
                event = Stop() if stops else next_event(log[-1].cards, chance)
                if event and not log[-1].over:
                    log.append(log[-1].after(LogEntry("act", event, tick)))
        yield logs


def moments_of(facts, race):
    """Each tick's logs, its moment and the one before."""
    moment = None
    for logs in race:
        states = {seat: log[-1] for seat, log in logs.items()}
        told, moment = moment, Snapshot(RoomView.of(facts, None), states, timezone.now(), moment)
        yield logs, moment, told


def seen_by_all(logs):
    playing = (log[-1] for log in logs.values() if not log[-1].over)
    return frozenset.intersection(*(state.cards.seen for state in playing))


class Client:
    """Keeps what it is told of shapes, and returns all else that is not a total."""

    def __init__(self, wants):
        self.wants, self.shapes = wants, {}

    def hear(self, moment, told):
        frames = moment.news(told, self.wants) if told else moment.whole(self.wants)
        others = []
        for message in map(json.loads, frames):
            if message["type"] == "tick":
                for standing in message["standings"]:
                    rest = {name: x for name, x in standing.items() if name not in TOTALS}
                    self.shapes[standing["seat"]] = rest
                others += message["boards"]
            elif message["type"] != "history":  # which is the chart
                others.append(message)
        return others


def heard_at_each_tick(facts, board, seed):
    """By a rival, a watcher and a television, who stay, and by one of each who has just come."""
    seats = tuple(seat.pk for seat in facts.seats)
    roles = (
        Subscription(racing=True),
        Subscription(watched=seats),
        Subscription(watched=seats, screen=True),
    )
    staying = [Client(role) for role in roles]
    for logs, moment, told in moments_of(facts, race_on(board, seats, seed)):
        visits = [(one, told) for one in staying] + [(Client(role), None) for role in roles]
        yield logs, [(one.hear(moment, since), one.shapes) for one, since in visits]


def test_deals_that_differ_only_in_cards_that_a_racer_has_not_seen_give_the_same_frames(facts):
    """The others see those cards and play on differently, which must show in totals alone.

    How far a board goes depends on which cards everyone has seen, so two races are compared for as
    long as those are the same.
    """
    seats, ticks_played_apart = [seat.pk for seat in facts.seats], 0
    for seed in range(12):
        board = deal(f"fair {seed}", (1, 2, 4)[seed % 3])
        *_, logs = race_on(board, seats, seed)
        unseen = sorted(set(range(104)) - logs[seats[-1]][-1].cards.seen)
        moved = dict(zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True))
        deck = tuple(board.deck[moved.get(card, card)] for card in range(104))
        races = (heard_at_each_tick(facts, one, seed) for one in (board, board._replace(deck=deck)))
        for (logs, heard), (other_logs, other_heard) in zip(*races, strict=True):
            if seen_by_all(logs) != seen_by_all(other_logs):
                break
            assert heard == other_heard, seed
            ticks_played_apart += any(
                shape(logs[seat][-1].cards.board) != shape(other_logs[seat][-1].cards.board)
                for seat in seats
            )
    assert ticks_played_apart > 150


@pytest.mark.parametrize("fair_undo", [True, False])
def test_a_board_is_the_last_safe_one_and_its_steps_lead_to_it(facts, fair_undo):
    seats, catches_up = tuple(seat.pk for seat in facts.seats), 0
    for seed in range(8):
        watcher, shown = Client(Subscription(watched=seats)), {}
        race = race_on(deal(f"fair {seed}", 1), seats, seed, fair_undo=fair_undo)
        for logs, moment, told in moments_of(facts, race):
            public = seen_by_all(logs)
            for sent in (one for one in watcher.hear(moment, told) if "board" in one):
                log = logs[sent["seat"]]
                if steps := msgspec.convert(sent["steps"], list[Action]):
                    before = log[shown[sent["seat"]]["seq"]].cards.board
                    assert reduce(rules.apply, steps, before) == log[sent["seq"]].cards.board
                    catches_up += len(steps) > 2
                shown[sent["seat"]] = sent
            for seat, log in logs.items():
                *_, safe = (state for state in log if state.cards.seen <= public)
                board, moves = safe.cards.board, safe.cards.moves
                assert (shown[seat]["seq"], shown[seat]["moves"]) == (safe.seq, moves)
                assert shown[seat]["board"] == as_sent(view(board, board.face_up()))
                assert watcher.shapes[seat]["shape"] == as_sent(shape(board))
                assert watcher.shapes[seat].get("shape_moves", log[-1].cards.moves) == moves
    assert catches_up > 5


def test_a_board_that_is_held_back_is_not_sent_again_and_a_long_log_is_not_sent_at_all(facts):
    leader, idler, quitter = (seat.pk for seat in facts.seats)
    board = deal("fair 0", 1)
    opening = LogState(Playthrough.start(board, fair_undo=True), progress(board))
    dealt = opening.after(LogEntry("act", DealRow(), 0))
    harmless = next(
        move
        for move in rules.legal_moves(dealt.cards.board)
        if dealt.cards.play(move).seen == dealt.cards.seen
    )
    lines = [LogEntry("act", event, 0) for event in (harmless, Undo()) * 10_000]
    fidgeted = reduce(LogState.after, lines, dealt)
    assert fidgeted.sightings == dealt.sightings

    stopped = opening.after(LogEntry("act", Stop(), 0))
    watcher, told, heard = Client(Subscription(watched=(leader,))), None, []
    for ahead, behind in ((opening, opening), (fidgeted, opening), (fidgeted, dealt)):
        states = {leader: ahead, idler: behind, quitter: stopped}
        moment = Snapshot(RoomView.of(facts, None), states, timezone.now(), told)
        heard.append([(b["seq"], b["steps"]) for b in watcher.hear(moment, told) if "board" in b])
        told = moment
    assert heard == [[(0, [])], [], [(20_001, [["deal"]])]]
