import pytest

from game.play import access, dealing, log, starting
from game.play.models import Deal, Game
from game.protocol.errors import Refused
from tools.harness.players import account, game_in, play, running_race, solo_game

pytestmark = pytest.mark.django_db


def test_an_unfinished_game_is_resumed_and_a_new_one_ends_it():
    player = account()
    first = starting.resume_or_start(player, 1)
    assert starting.resume_or_start(player, 4) == first
    second = starting.start_ranked(player, 1)
    assert Game.objects.get(pk=first.pk).outcome == "stopped"
    assert second.deal != first.deal


def test_a_restart_is_practice():
    game = solo_game(account())
    again = starting.start_practice(game.player, game.deal)
    assert (game.ranked, again.ranked, again.deal) == (True, False, game.deal)


def test_a_secret_deal_cannot_be_practised_and_the_game_in_hand_is_kept():
    mine, theirs = solo_game(account()), solo_game(account())
    with pytest.raises(Refused):
        starting.start_practice(mine.player, theirs.deal)
    assert starting.unfinished_solos(mine.player).first() == mine


def test_every_spelling_of_a_seed_is_one_deal():
    assert dealing.typed_deal(" Noël ", 2) == dealing.typed_deal("NOËL", 2)
    assert dealing.typed_deal("noël", 2) != dealing.typed_deal("noël", 4)


def test_a_pooled_deal_is_dealt_once():
    pooled = Deal.objects.create(seed="s", fingerprint="f", suits=2, pooled=True, grade="easy")
    assert dealing.picked_deal(2, winnable=False) != pooled
    assert dealing.picked_deal(4) != pooled
    assert dealing.picked_deal(2) == pooled
    assert dealing.picked_deal(2).grade == ""


def test_a_solo_game_can_be_watched_at_once_and_replayed_once_it_ends():
    game = solo_game(account())
    assert access.may_watch(game, None)
    assert not access.may_replay(game, game.player_id)
    assert not access.may_know_deal(game)
    play(game, [["stop"]])
    assert access.may_know_deal(log.games().get(pk=game.pk))


@pytest.mark.parametrize("typed", [False, True])
def test_a_racer_who_gives_up_learns_nothing_until_the_race_ends(typed):
    ann, bob = account(), account()
    race = running_race(ann, bob)
    if typed:
        dealing.reveal(race.deal)
    play(game_in(race, ann), [["stop"]])
    assert not access.may_replay(game_in(race, ann), ann.pk)
    assert not access.may_watch(game_in(race, ann), bob.pk)
    assert not access.may_watch(game_in(race, bob), ann.pk)
    play(game_in(race, bob), [["stop"]])
    assert access.may_know_deal(game_in(race, ann))
