"""A finished game is one row, and reads as it did while it was many."""

import json
import random
import zlib
from contextlib import suppress
from functools import reduce
from itertools import count

import msgspec
import pytest
from django.db import connection

from game.engine import rules
from game.engine.actions import DealRow, Move, Undo
from game.engine.errors import Illegal
from game.play import ending, log, packing, starting
from game.play.models import Deal, Entry, Game, PackedLog
from game.play.state import LogEntry, LogState
from game.protocol.play import Act, Forfeit, Hint, Pause, Redo, Resume, RevealSeed, Stop
from game.races import spectating
from game.realtime.live import games as live_games
from tools.harness.players import account, game_in, play, running_race, solo_game
from tools.harness.winning import ACTIONS, SEED

OPENING = LogState.opening(Game(deal=Deal(seed=SEED, suits=1)))
GOLDEN_EVENTS = [Move(0, 1, 6), Move(1, 1, 3), Move(3, 2, 0), Hint(), Pause(), RevealSeed()]
GOLDEN_EVENTS += [Resume(), DealRow(), Undo(), Forfeit()]
GOLDEN_LOG = [LogEntry(f"act{n}", one, 700 * n * n) for n, one in enumerate(GOLDEN_EVENTS, start=1)]
GOLDEN = bytes.fromhex(
    "01789cbbc3203a8b4ff44c1713332b0b0323fbacb34c7bce72989ce55d735658e5acc49cb3722267957bce6ab29c"
    "d5ab396bfce508a7c2f9cce2b0a6b8a6a54b13934b0c0d661d61676064626611e73ec2cac6cec1c975848d87978f"
    "5f40f008ab90b088a8d81156094929699923acb272f20a8a47d894945554d5588fb0aa6b686a691f61d5d1d5d337"
    "38c26a68646c627a848b85859505028e1899995b585a59dbd8dad93b383a39bbb8bab97b787a79fbf8faf9070406"
    "058784868547444645c7c4c6c527242625a7a4a6a54f38c285d074a68b75320333ebd9dc84c993e15e9accc0c030"
    "99919171655a7e515a6a66496aca390646c182b38e0b0e03010007c24fc3"
)


def replayed(entries):
    return reduce(LogState.after, entries, OPENING)


def without_history(state):
    """All that readers of a finished game use."""
    cards = state.cards._replace(done=state.cards.done and state.cards.done.action, undone=None)
    return state._replace(cards=cards, sightings=(), reached=None)


def test_version_1_is_read_and_written_as_it_always_was():
    packed, final = packing.unpack(GOLDEN), replayed(GOLDEN_LOG)
    assert [entry[1:] for entry in packed.entries()] == [entry[1:] for entry in GOLDEN_LOG]
    assert without_history(packed.final_state(OPENING)) == without_history(final)
    written = packing.pack(GOLDEN_LOG, final)
    # Inflated, since builds of zlib may compress differently.
    assert (written[0], zlib.decompress(written[1:])) == (1, zlib.decompress(GOLDEN[1:]))
    assert packing.unpack_solution("lFbCJ00") == [["move", 9, 12, 0], ["deal"]]


def test_a_later_version_is_refused():
    with pytest.raises(ValueError, match="version 2"):
        packing.unpack(b"\2" + GOLDEN[1:])


@pytest.mark.parametrize("seed", range(20))
def test_any_game_comes_back_from_packing(seed):
    chance, state, entries = random.Random(seed), OPENING, []
    start = msgspec.convert(ACTIONS[: len(ACTIONS) * seed // 19], list[Move | DealRow])
    for seq in range(len(start) + 30):
        others = [DealRow(), Undo(), Undo(), Hint(), Pause(), Resume(), RevealSeed(), Stop()]
        choices = start[seq : seq + 1] or [*rules.legal_moves(state.cards.board), *others]
        step_ms = chance.choice([0, -5, 900, 2**40])
        entry = LogEntry(f"id{seq}", chance.choice(choices), state.last_ms + step_ms)
        with suppress(Illegal):
            if not state.over:
                state = state.after(entry)
                entries.append(entry)

    packed = packing.unpack(packing.pack(entries, state))
    assert [entry[1:] for entry in packed.entries()] == [entry[1:] for entry in entries]
    assert without_history(packed.final_state(OPENING)) == without_history(state)
    assert all(packed.has_act(Act(one.act_id, n, one.event)) for n, one in enumerate(entries))


@pytest.mark.parametrize(
    ("act", "known"),
    [
        (Act("act1", 0, Redo()), True),
        (Act("act1", 0, DealRow()), False),
        (Act("other", 0, Move(0, 1, 6)), False),
        (Act("other", 9, Forfeit()), False),
        (Act("act10", 10, Forfeit()), False),
    ],
)
def test_only_a_retry_is_recognised(act, known):
    assert packing.unpack(GOLDEN).has_act(act) is known


@pytest.mark.parametrize("actions", [ACTIONS, [["deal"], ["stop"]], [["deal"], ["hint"]]])
def test_a_game_is_one_row_however_it_ends_and_is_not_replayed(db, monkeypatch, actions):
    game = solo_game(account())
    state = play(game, actions)
    ending.end(game.pk, Game.Outcome.TIMED_OUT)
    assert (Entry.objects.count(), PackedLog.objects.get().length) == (0, len(actions))

    monkeypatch.delattr(LogState, "after")
    assert without_history(log.state_of(log.games().get())) == without_history(state)
    conditions = [log.has_move(), log.has_entries(len(actions)), log.has_entries(len(actions) + 1)]
    assert [Game.objects.filter(one).count() for one in conditions] == [1, 1, 0]


def test_a_game_with_an_empty_log_has_no_row(db):
    player = account()
    game = solo_game(player)
    starting.abandon_solo(player)
    assert (PackedLog.objects.count(), log.state_of(log.games().get()).seq) == (0, 0)
    assert not log.has_act(game.pk, Act("any", 0, Stop()))


def test_a_solution_is_stored_packed_and_an_unpacked_one_is_read(db):
    deal = Deal.objects.create(seed=SEED, suits=1, solution=ACTIONS)
    with connection.cursor() as cursor:
        [(stored,)] = cursor.execute("SELECT solution FROM play_deal").fetchall()
        assert len(stored) < len(json.dumps(ACTIONS)) / 7
        assert Deal.objects.get().solution == ACTIONS
        cursor.execute("UPDATE play_deal SET solution = %s", [json.dumps(ACTIONS[:3])])
    assert Deal.objects.get(pk=deal.pk).solution == ACTIONS[:3]


READERS = {
    "entries": lambda known, _: len(log.entries_of(known.game)),
    "load": lambda known, _: log.load(log.games().filter(pk=known.game.pk))[0].state.seq,
    "catch_up": lambda known, _: log.catch_up([known])[0].state.seq,
    "retry": lambda known, act_id: 3 * log.has_act(known.game.pk, Act(act_id, 2, Move(3, 2, 0))),
}


@pytest.mark.parametrize("reader", READERS.values(), ids=READERS)
def test_a_reader_sees_the_whole_log_whichever_query_the_packing_comes_before(db, reader):
    """Under read committed, another process's commit can fall between any two queries."""
    for moment in range(3):
        game = solo_game(account())
        play(game, ACTIONS[:1])
        [known] = log.load([game])
        act_id, queries = play(game, ACTIONS[1:3]).last_act_id, count()

        def end_game_first(execute, *query, game=game, moment=moment, queries=queries):
            if next(queries) == moment:
                ending.end(game.pk, Game.Outcome.STOPPED)
            return execute(*query)

        with connection.execute_wrapper(end_game_first):
            assert reader(known, act_id) == 3


def test_a_finished_racers_board_stays_held_back_while_a_rated_race_goes_on(db):
    ann, bob = account(), account()
    race = running_race(ann, bob, rated=True)
    game, state = game_in(race, ann), play(game_in(race, ann), ACTIONS)
    public = play(game_in(race, bob), ACTIONS[:6]).cards.seen
    [(loaded, _)] = live_games._load([game.pk], even_long=True).values()
    shown = spectating.safe_checkpoint(loaded.state, public)
    assert shown == spectating.safe_checkpoint(state, public)
    assert 0 < shown.seq < len(ACTIONS)
    # Without a replay it has no positions between, and shows the opening.
    assert spectating.safe_checkpoint(log.state_of(game_in(race, ann)), public).seq == 0


def test_retries_are_acknowledged_by_another_process_and_after_a_restart(new_site):
    first, second = new_site(), new_site()
    game = solo_game(account())
    sender, elsewhere = (site.game_socket(game, game.player) for site in (first, second))
    sender.act("deal", id="before")
    sender.act("stop", id="last")
    first.kill()
    first.start()
    for socket in (elsewhere, first.game_socket(game, game.player)):
        assert socket.act("deal", id="before", base=0)["seq"] == 1
        answer = socket.act("stop", id="last", base=1)
        assert (answer["seq"], answer["state"]["status"]) == (2, "stopped")
        assert socket.act("stop", id="other", base=1)["code"] == "stale"
        assert socket.act("undo", base=2, after="last")["code"] == "game_over"
