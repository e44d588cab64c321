"""Starting, resuming and watching solo games."""

import pytest
from django.contrib.sessions.models import Session

from game.accounts.models import User
from game.play import dealing, log, starting
from game.play.models import Deal, Game
from tools.harness import winning
from tools.harness.players import account, game_in, play, running_race, solo_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def begun(player):
    game = solo_game(player)
    play(game, winning.ACTIONS[:3])
    return game


def test_a_newcomer_is_dealt_one_suit_as_a_guest_and_comes_back_to_it(client):
    first, second = (client.get("/play/").context["game"] for _ in range(2))
    assert first == second
    assert (first.player.is_guest, first.deal.suits, first.ranked) == (True, 1, True)


def test_the_next_deal_has_the_suits_of_the_last(client, player):
    play(starting.start_ranked(player, 4), [["stop"]])
    assert client.get("/play/").context["game"].deal.suits == 4


def test_the_page_of_a_ranked_game_holds_no_seed_and_no_hidden_face(client):
    page = client.get("/play/")
    board = page.context["snapshot"]["state"]["board"]
    assert page.context["game"].deal.seed not in page.text
    assert sum(face is not None for face in board["faces"]) == 10


@pytest.mark.parametrize(("choice", "pooled"), [({"winnable": "on"}, True), ({}, False)])
def test_a_new_game_takes_a_solved_deal_only_if_asked(client, player, choice, pooled):
    solved = dealing.picked_deal(2)
    solved.pooled = True
    solved.save()
    assert client.post("/play/new/", {"suits": 2, **choice}).url == "/play/"
    game = starting.unfinished_solos(player).first()
    assert (game.deal == solved, game.deal.suits, game.ranked) == (pooled, 2, True)


def test_a_typed_seed_is_practice_however_it_is_spelled(client, player):
    client.post("/play/new/", {"suits": 2, "seed": " NOËL "})
    game = starting.unfinished_solos(player).first()
    assert (game.deal.seed, game.ranked) == ("noël", False)


@pytest.mark.parametrize(
    "form",
    [{}, {"suits": 3}, *({"suits": 1, "seed": seed} for seed in ("x" * 101, "pysol:0", "a\0b"))],
)
def test_a_bad_choice_is_explained_and_costs_no_game(client, begun, form):
    answer = client.post("/play/new/", {**form, "abandon": begun.public_id})
    assert (answer.status_code, "errorlist" in answer.text) == (400, True)
    assert starting.unfinished_solos(begun.player).first() == begun


def test_a_challenge_link_only_warns_and_shows_its_seed_as_text(client, begun):
    page = client.get("/play/new/", {"suits": 2, "seed": "<b>hi</b>"})
    assert page.context["begun"] == [begun]
    assert "&lt;b&gt;hi" in page.text
    assert "<b>hi" not in page.text
    assert starting.unfinished_solos(begun.player).first() == begun


def test_a_live_game_s_seed_can_be_played_only_once_its_player_has_shared_it(client, begun):
    game = starting.start_ranked(account(), 1)
    challenge = {"suits": 1, "seed": game.deal.seed, "abandon": begun.public_id}
    assert client.post("/play/new/", challenge).status_code == 403
    assert starting.unfinished_solos(begun.player).first() == begun
    play(game, [["reveal"]])
    client.post("/play/new/", challenge)
    assert starting.unfinished_solos(begun.player).first().deal == game.deal


@pytest.mark.parametrize("path", ["/play/new/", "/games/{}/restart/", "/games/{}/play-on/"])
def test_no_way_to_start_ends_a_game_in_progress_without_asking(client, begun, path):
    other = solo_game(account())
    play(other, [["deal"], ["stop"]])
    path = path.format(other.public_id)
    question = client.post(path, {"suits": 1, "step": 1, "abandon": "another-game"})
    assert starting.unfinished_solos(begun.player).first() == begun
    client.post(path, {**question.context["kept"], "abandon": begun.public_id})
    assert starting.unfinished_solos(begun.player).first() not in (begun, None)


def test_restarting_plays_the_same_deal_as_practice(client, begun):
    client.post(f"/games/{begun.public_id}/restart/", {"abandon": begun.public_id})
    again = starting.unfinished_solos(begun.player).first()
    assert (again.deal, again.ranked, log.state_of(again).seq) == (begun.deal, False, 0)


def test_a_stranger_may_watch_a_live_game_but_not_take_its_deal(client, player):
    game = solo_game(account())
    page = client.get(game.get_absolute_url())
    assert page.context["snapshot"]["yours"] is False
    assert client.post(f"/games/{game.public_id}/restart/").status_code == 403
    assert client.get(f"/games/{game.public_id}/result/").url == game.get_absolute_url()


def test_a_daily_in_progress_is_neither_watched_by_strangers_nor_restarted(client, player):
    deal = dealing.picked_deal(1)
    own, other = (
        Game.objects.create(player=who, deal=deal, mode="daily") for who in (player, account())
    )
    assert client.get(own.get_absolute_url()).status_code == 200
    assert client.get(other.get_absolute_url()).status_code == 403
    assert client.post(f"/games/{own.public_id}/restart/").status_code == 403


def test_a_rival_s_race_game_cannot_be_opened(client, player):
    rival = account()
    game = game_in(running_race(player, rival), rival)
    assert client.get(game.get_absolute_url()).status_code == 403


@pytest.mark.parametrize("page", ["", "result/", "replay/", "replay.json", "record.json"])
def test_an_unknown_game_is_not_found(client, page):
    assert client.get(f"/games/nothing/{page}").status_code == 404


@pytest.mark.parametrize(
    ("method", "headers"),
    [
        ("HEAD", {}),
        ("GET", {"Sec-Purpose": "prefetch;prerender"}),
        ("GET", {"X-Moz": "prefetch"}),
        ("GET", {"User-Agent": "Mozilla/5.0 (compatible; Googlebot/2.1)"}),
        ("GET", {"User-Agent": "facebookexternalhit/1.1"}),
        ("GET", {"User-Agent": "WhatsApp/2.23.20.0 A"}),
        ("GET", {"User-Agent": "Slackbot-LinkExpanding 1.0"}),
    ],
)
def test_a_crawler_or_a_preview_spends_nothing(client, method, headers):
    assert client.generic(method, "/play/", headers=headers).status_code == 200
    assert not any(model.objects.exists() for model in (User, Session, Deal, Game))


@pytest.mark.parametrize(
    "agent",
    [
        "",
        "Python-urllib/3.11",
        "python-requests/2.32",
        "curl/8.5.0",
        "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 HeadlessChrome/120.0 Safari/537.36",
        "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    ],
)
def test_a_program_that_plays_is_dealt_a_game_like_a_browser(client, agent):
    assert client.get("/play/", headers={"User-Agent": agent}).context["game"].ranked
