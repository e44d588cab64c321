import re
from datetime import date, timedelta

import pytest

from game.mind.puzzles import book, mining
from game.puzzles import beginners, choosing, stocking
from game.puzzles.models import FirstTry, Puzzle, PuzzleRating
from tests.puzzles.staging import SOLUTION, Solver, staged
from tools.harness.players import account

pytestmark = pytest.mark.django_db


def test_a_new_site_has_the_whole_book_at_its_first_visit(client):
    first = book.shipped()[0]
    assert client.get(f"/puzzles/{first.key.upper()}/").context["puzzle"].proven == first
    assert Puzzle.objects.count() == len(book.shipped())
    assert client.get("/puzzles/unknown/").status_code == 404


def test_an_address_never_changes():
    assert staged().get_absolute_url() == "/puzzles/japeotpn/"


def test_another_book_adds_to_the_stored_puzzles_and_changes_none(monkeypatch):
    whole = book.shipped()
    monkeypatch.setattr(book, "shipped", lambda: whole[:3])
    Solver().give_up(choosing.by_key(whole[2].key))
    before = list(Puzzle.objects.order_by("pk").values())
    monkeypatch.setattr(book, "shipped", lambda: whole[2:5])
    assert choosing.by_key(whole[3].key)
    assert list(Puzzle.objects.order_by("pk").values())[:-2] == before


def test_the_next_puzzle_fits_the_rating(monkeypatch):
    monkeypatch.setattr(beginners, "is_beginner", lambda _player: False)

    def moves_for(rating):
        return Solver(PuzzleRating.objects.create(player=account(), mu=rating).player).next().moves

    assert moves_for(1000) == 2
    assert 3 <= moves_for(1500) <= 4
    assert moves_for(2500) >= 10


def test_no_puzzle_comes_again_until_all_have_been_tried(monkeypatch):
    few = book.shipped()[:3]
    monkeypatch.setattr(book, "shipped", lambda: few)
    guest = Solver()
    for _ in range(4):
        guest.give_up(guest.next())
    assert FirstTry.objects.count() == 3


def test_each_tip_leads_to_puzzles_with_its_goal(client):
    guest, begun = Solver(), staged()
    guest.send(begun, SOLUTION[:1])
    goals = re.findall(r'href="/puzzles/\?goal=(\w+)"', client.get("/rules/").text)
    assert goals == ["turn", "run", "column"]
    for goal in goals:
        page = guest.get(f"/puzzles/?goal={goal}", follow=True).context
        assert page["puzzle"].goal == page["page"]["practising"] == goal
    assert client.get("/puzzles/?goal=win").status_code == 400


def test_a_day_keeps_its_puzzle_and_the_puzzles_take_turns(monkeypatch):
    two = [puzzle for puzzle in book.shipped() if puzzle.moves == 6][:2]
    monkeypatch.setattr(book, "shipped", lambda: two[:1])
    days = [date(2030, 1, 1) + timedelta(days) for days in range(4)]
    first = choosing.of_the_day(days[0])
    stocking.store(two)
    assert [choosing.of_the_day(day) == first for day in days] == [True, False, True, False]


def test_the_worker_mines_with_rests_and_up_to_the_cap(monkeypatch):
    def mine_until_idle():
        while miner():
            pass
        return Puzzle.objects.count()

    monkeypatch.setattr(mining, "any_kind", lambda _: mining.Kind("turn", (4,), 2, 3))
    monkeypatch.setattr(stocking, "CAP", 3)
    miner = stocking.Miner()
    assert [mine_until_idle(), mine_until_idle()] == [1, 1]
    monkeypatch.setattr(stocking, "REST_SECONDS", 0)
    miner = stocking.Miner()
    assert [mine_until_idle() for _ in range(3)] == [2, 3, 3]
