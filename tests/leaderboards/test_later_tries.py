"""Further tries at a daily, and catching up."""

import json
import re

import pytest

from game.dailies import attempts, days
from game.dailies.models import Daily
from game.leaderboards.tables import daily_table
from game.play import log, presenting, starting
from game.play.models import Game
from game.play.offline_deals import practice_deals
from game.privacy.exporting import export
from game.protocol.errors import Refused
from tests.leaderboards.daily_player import PARIS, DailyPlayer, lose, win
from tests.leaderboards.history import daily, players_on, rows, void
from tools.harness import winning
from tools.harness.players import play, solo_game


@pytest.fixture
def me(clock, ada):
    return DailyPlayer(ada, clock, PARIS)


def test_again_starts_a_try_only_once_the_last_has_ended(me):
    attempt = me.start(again="on")
    assert (attempt.mode, me.start(again="on")) == ("daily", attempt)
    lose(attempt)
    assert me.start() == me.start(again="false") == attempt
    second = me.start(again="true")
    assert (second.mode, second.ranked, second.deal) == ("later_try", False, attempt.deal)
    assert me.start(again="1") == me.start() == me.catch_up("2026-06-17") == second
    refused = me.client.post("/daily/play/", {"again": "perhaps"})
    assert (refused.status_code, refused.text) == (400, "again must be true or false")


def test_a_later_try_wins_the_date_and_the_streak_but_leaves_the_table_alone(me):
    attempt = lose(me.start())
    assert (me.marks(), me.streak) == ({17: "TRIED"}, 0)
    win(me.start(again="on"))
    assert (me.marks(), me.streak) == ({17: "WON"}, 1)
    assert [row.game for row in rows(daily_table(attempt.deal_id, False))] == [attempt]


def test_only_a_later_try_pauses(me, clock):
    attempt = me.start()
    with pytest.raises(Refused):
        play(attempt, [["pause"]])
    second = me.catch_up("2026-06-17", abandon=attempt.public_id)
    clock.advance(hours=2)
    assert me.client.get(second.get_absolute_url()).context["snapshot"]["state"]["clock_ms"] < 1000
    play(second, [["deal"], ["pause"]])
    clock.advance(days=5)
    attempts.end_overdue()
    play(second, [["resume"], ["stop"]])
    assert Game.objects.get(pk=second.pk).result.time_ms < 1000


@pytest.mark.parametrize(("minute", "streak"), [(59, 1), (61, 0)])
def test_a_later_try_counts_for_the_streak_until_an_hour_past_midnight(me, clock, minute, streak):
    lose(me.start())
    late = me.at(17, 23).start(again="on")
    assert late.get_absolute_url() in me.at(18, 0).page().text
    clock.advance(minutes=minute)
    win(late)
    assert (me.marks(), me.streak) == ({17: "WON"}, streak)


def test_catching_up_wins_a_date_but_no_streak_and_no_place(me, bob):
    attempt = daily(bob, 1)
    going = solo_game(me.player)
    play(going, [["deal"]])
    game = win(me.catch_up("2026-06-16"))
    assert (game.deal, me.marks(), me.streak) == (attempt.deal, {16: "WON"}, 0)
    assert players_on(daily_table(attempt.deal_id, False)) == [bob]
    assert starting.unfinished_solos(me.player).get() == going


def test_a_win_on_a_past_dailys_seed_counts_unless_it_began_in_mid_game_or_elsewhere(me, bob):
    deal = daily(bob, 3).deal
    winning.rig(deal)
    record = {"format": 1, "suits": 1, "seed": winning.SEED, "actions": winning.ACTIONS}
    me.client.post("/games/import/", {"record": json.dumps(record)})
    me.player.games.update(deal=deal)
    board = play(starting.start_practice(bob, deal), winning.ACTIONS[:5]).cards.board
    play(starting.start_practice(me.player, deal, board), winning.ACTIONS[5:])
    assert (me.player.games.filter(outcome="won").count(), me.marks()) == (2, {})
    win(starting.start_practice(me.player, deal))
    assert me.marks() == {14: "WON"}


def test_practising_never_spoils_an_attempt(me):
    assert me.catch_up("2026-06-17") is None
    assert not Daily.objects.exists()


def test_a_try_can_end_only_its_own_players_game(me, bob):
    theirs = attempts.attempt_today(bob, 1)
    mine = me.start()
    assert me.catch_up("2026-06-17", abandon=theirs.public_id) == mine
    assert not Game.objects.exclude(ended_at=None).exists()


@pytest.mark.parametrize("past_here", [False, True])
def test_a_later_try_gives_away_nothing_while_the_date_goes_on_anywhere(me, client, past_here):
    if past_here:
        me.at(18, 13, 50)
    else:
        lose(me.start())
    game = me.catch_up("2026-06-17")
    winning.rig(game.deal)
    with pytest.raises(Refused):
        play(game, [["reveal"]])
    assert client.get(game.get_absolute_url()).status_code == 403
    state = play(game, [["deal"], ["stop"]])
    play(won := me.catch_up("2026-06-17"), winning.ACTIONS)
    game.deal.grade = "easy"
    game.deal.save(update_fields=["grade"])

    address = game.get_absolute_url()
    for end in ("record.json", "review/", "solution/", "race/"):
        assert me.client.get(address + end).status_code == 403
    for end in ("restart/", "play-on/"):
        assert me.client.post(address + end, {"step": 0}).status_code == 403
    for one in (game, won):
        for end in ("", "result/", "replay/", "replay.json", "coach/"):
            assert client.get(one.get_absolute_url() + end).status_code == 403
        assert client.get(f"/api/v1/games/{one.public_id}/").status_code == 404
    faces = me.client.get(f"{address}replay.json").json()["opening"]["faces"]
    assert {card for card, face in enumerate(faces) if face} == state.cards.seen
    pages = [address + end for end in ("", "result/", "replay/", "coach/")]
    pages += [f"{won.get_absolute_url()}result/", "/daily/2026-06-17/", "/api/v1/daily/2026-06-17/"]
    pages += ["/stats/", "/leaderboards/seed/", "/watch/", me.player.get_absolute_url()]
    shown = [me.client.get(page).text for page in pages]
    assert winning.SEED not in str([shown, export(me.player), practice_deals(None)])
    assert game.public_id not in client.get(me.player.get_absolute_url()).text


def test_a_paused_try_does_not_keep_the_table_open(me, clock):
    lose(me.start())
    paused = me.start(again="on")
    play(paused, [["pause"]])
    clock.moment = days.end_everywhere(paused.deal.daily.day)
    paused = log.games().get(pk=paused.pk)
    snapshot = presenting.game_snapshot(paused, log.state_of(paused), yours=True)
    assert snapshot.state.seed == paused.deal.seed


def test_the_page_shows_no_face_before_a_try_and_then_only_the_ten_that_start_face_up(me, bob):
    def faces():
        return re.findall(r'data-face="(\w\w)"', me.page().text)

    attempts.attempt_today(bob, 1)
    assert faces() == []
    game = me.start()
    board = me.client.get(game.get_absolute_url()).context["snapshot"]["state"]["board"]
    assert faces() == [board["faces"][column[-1]] for column in board["columns"]]
    assert "data-face" not in me.client.get("/daily/?suits=2").text


def test_a_date_that_is_won_promises_nothing_more_with_other_suits(me):
    assert "still counts" in me.page("2026-06-02").text
    win(me.catch_up("2026-06-02"))
    page = me.client.get("/daily/2026-06-02/?suits=2").text
    assert ("still counts" in page, "already won this day" in page) == (False, True)


def test_the_page_opens_on_the_suits_last_played(me):
    me.start(suits=4)
    page = me.page()
    assert page.context["filters"].suits == 4
    assert 'href="/daily/?suits=1"' in page.text


@pytest.mark.parametrize(
    ("language", "day", "written"),
    [("fr", 1, "1er juin 2026"), ("fr", 2, "2 juin 2026"), ("en", 1, "1 June 2026")],
)
def test_the_first_of_a_month_is_an_ordinal_in_french(me, language, day, written):
    lose(me.catch_up(f"2026-06-0{day}"))
    page = me.client.get(f"/daily/2026-06-0{day}/", headers={"Accept-Language": language})
    assert f" {written}</h2>" in page.text
    assert f" {written} " in page.context["to_share"]


def test_the_result_to_paste_tells_the_story_up_to_the_first_win(me, clock):
    def pasted():
        return me.page().context["to_share"].splitlines()

    head, link = "🕷️ Spider · 18 June 2026 · 1 suit", "http://testserver/daily/2026-06-18/?suits=1"
    first = me.start()
    clock.advance(seconds=272)
    win(first)
    assert pasted()[1:3] == ["🟨" * 8, "Won first time in 4:32 · 115 moves"]
    for day in range(1, 10):
        win(me.catch_up(f"2026-06-0{day}"))
    lose(me.at(18, 9).start())
    lost = "🟩🟩🟩⬜⬜⬜⬜⬜"
    assert pasted() == [head, lost, "Not won yet. Can you do it?", "🥉 10/30", link]
    for _ in range(5):
        lose(me.start(again="on"))
    last = me.start(again="on")
    clock.advance(seconds=61)
    win(last)
    lose(me.start(again="on"))
    assert pasted() == [
        head,
        *(lost, "⋯", lost, lost, "🟩" * 8),
        "Won on try 7 in 1:01 · 115 moves",
        "🔥 2 days in a row · 🥉 11/30",
        link,
    ]


def test_a_voided_later_try_wins_nothing(me):
    lose(me.start())
    void(win(me.start(again="on")))
    assert (me.marks(), me.streak) == ({17: "TRIED"}, 0)
