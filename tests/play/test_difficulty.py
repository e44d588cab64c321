"""Choosing how hard a new game is."""

import re

import pytest

from game.play import dealing, starting
from game.play.models import Deal
from tools.harness.players import account, play

NOT_READY = "No deal of your difficulty was ready."


@pytest.fixture
def player(client, db):
    player = account()
    client.force_login(player)
    return player


def stock(*grades, suits=1):
    for grade in grades:
        deal = dealing.picked_deal(suits, winnable=False)
        Deal.objects.filter(pk=deal.pk).update(pooled=True, grade=grade)


def table_after(client, **form):
    return client.post("/play/new/", {"suits": 1, **form}, follow=True)


@pytest.mark.parametrize(
    ("difficulty", "grade"),
    [("easy", "easy"), ("medium", "medium"), ("hard", "hard"), ("any", "hard")],
)
def test_the_deal_has_the_chosen_grade(client, player, difficulty, grade):
    stock("easy", "medium", suits=2)
    stock("hard", "medium", "easy")
    page = table_after(client, difficulty=difficulty, winnable="on")
    game = page.context["game"]
    assert (game.deal.suits, game.deal.grade, game.ranked) == (1, grade, True)
    assert NOT_READY not in page.text


def test_the_choice_serves_the_form_play_again_and_the_next_visit(client, db):
    stock("easy", "medium", "hard", "hard", "hard")
    page = table_after(client, difficulty="hard")
    assert re.search(r'value="hard"[^>]* checked', page.text)
    again = table_after(client, winnable="on").context["game"]
    play(again, [["stop"]])
    assert [again.deal.grade, client.get("/play/").context["game"].deal.grade] == ["hard"] * 2
    assert table_after(client, difficulty="any", winnable="on").context["game"].deal.grade == "easy"


@pytest.mark.parametrize(
    ("left", "said"),
    [(["hard", "medium"], "is medium."), (["hard"], "is hard."), ([], "may be easy or hard.")],
)
def test_with_none_in_stock_the_player_is_told_what_they_got(client, player, left, said):
    stock(*left)
    page = table_after(client, difficulty="easy")
    assert f"{NOT_READY} This one {said}" in page.text
    play(page.context["game"], [["deal"]])
    assert NOT_READY not in client.get("/play/").text


def test_a_named_deal_has_no_difficulty_to_miss(client, player):
    assert NOT_READY not in table_after(client, difficulty="easy", seed="mine").text


def test_an_unknown_difficulty_is_explained_and_starts_nothing(client, player):
    answer = client.post("/play/new/", {"suits": 1, "difficulty": "brutal"})
    assert (answer.status_code, "Choose easy, medium" in answer.text) == (400, True)
    assert not starting.unfinished_solos(player).exists()


def test_the_choice_survives_the_question_about_a_game_in_progress(client, player):
    stock("easy", "hard")
    begun = starting.start_ranked(player, 1, winnable=False)
    play(begun, [["deal"]])
    kept = table_after(client, difficulty="hard").context["kept"]
    assert table_after(client, **kept, abandon=begun.public_id).context["game"].deal.grade == "hard"
