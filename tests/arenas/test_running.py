"""Who is paired and when, the bot, and how an arena ends."""

from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from django.db import IntegrityError, transaction

from game.arenas import duels, entering, lifecycle
from game.arenas.models import Arena, Entrant, Pairing
from game.engine.actions import Action
from game.events.models import Event
from game.events.planning import Plan
from game.play.models import Deal
from game.play.state import LogEntry
from game.races.models import Race
from game.races.room_view import RoomView
from game.races.rooms import read_room
from spider_site.pruning import prune
from tests.arenas.staging import RUN, STOP, answer, beat, rivals, step, sweep, table
from tools.harness import winning
from tools.harness.arenas import arena_of, duel
from tools.harness.players import game_in, play


@pytest.fixture
def stay(arena, clock):
    """These players come, and are still there at the next step, which it returns."""

    def two_steps(*here, gone=()):
        step(arena, *here, gone=gone)
        clock.advance(seconds=1)
        return step(arena, *here)

    return two_steps


def test_only_those_who_are_there_and_not_paused_are_paired(arena, clock, stay, ann, bob, cy):
    assert rivals(stay(ann)) == []
    assert rivals(stay(bob, gone=[ann])) == []
    clock.advance(seconds=16)  # Bob's process has died
    assert rivals(stay(cy)) == []
    entering.set_paused(arena.pk, ann.pk, True)
    assert rivals(stay(ann, cy)) == []
    entering.join(arena.pk, ann.pk)
    assert rivals(stay(ann, cy)) == [{ann, cy}]


def test_a_hidden_page_that_connects_has_time_to_say_that_it_is_away(arena, stay, ann, bob):
    stay(ann)
    assert rivals(step(arena, ann, bob)) == rivals(stay(ann, gone=[bob])) == []


def test_players_on_two_processes_meet_and_nobody_is_paired_twice(arena, stay, ann, bob, cy):
    stay(ann)
    assert rivals(stay(bob)) == rivals(stay(cy)) == [{ann, bob}]
    keys = dict(arena.entrants.values_list("player", "pk"))
    duels.start(arena.pk, [[keys[cy.pk], keys[ann.pk]]])  # drawn from older facts
    assert Race.objects.count() == 1
    with pytest.raises(IntegrityError), transaction.atomic():
        Pairing.objects.update(entrant=keys[ann.pk])


def test_nobody_is_paired_before_the_start_or_in_the_last_seconds(clock, ann, bob):
    arena = arena_of(ann, ann, bob, plan=Plan("Soon", clock.moment + timedelta(hours=1)))
    for wait in (3599, 1 + 30 * 60 - 15):
        clock.advance(seconds=wait)
        assert step(arena, ann, bob)[1:] == ([],)
    assert not Race.objects.exists()


def test_after_a_rest_the_next_rival_is_another(arena, clock, ann, bob, cy):
    beat(arena, ann, bob)
    assert rivals(step(arena, ann, bob, cy)) == []
    clock.advance(seconds=5)
    [pair] = rivals(step(arena, ann, bob, cy))
    assert cy in pair


def test_duels_leave_the_winnable_deals_to_others(stay, ann, bob):
    Deal.objects.create(seed="kept", suits=1, pooled=True)
    assert rivals(stay(ann, bob))
    assert Deal.objects.get(pooled=True).seed == "kept"


def test_the_wait_for_the_bot_runs_from_arriving(arena, clock, ann):
    clock.advance(minutes=5)
    waits = []
    for _ in range(4):
        waits.append(bool(step(arena, ann).for_stand_ins))
        clock.advance(seconds=7)
    assert waits == [False, False, False, True]


@pytest.mark.parametrize("suits", [1, 4])
def test_the_bot_plays_a_fresh_deal_with_no_worker(arena, ann, suits):
    Arena.objects.update(suits=suits)
    taken = step(arena, ann)
    entrant = taken.facts.entrant(ann.pk)
    duels.start(arena.pk, [[entrant.pk]], duels.play_stand_in(taken.facts.arena))
    race = Race.objects.get()
    _, bot = RoomView.of(read_room(race.code), ann.pk).room(taken.facts.now).seats
    assert (bot.player.kind, bot.player.nickname, bot.game) == ("bot", "Turbo", None)
    assert (race.deal.secret, race.deal.suits) == (True, suits)
    assert race.seats.last().ghost.result.moves > 10


def against_a_bot_that_wins_in_90_s(arena, clock, player):
    actions = msgspec.convert(RUN, list[Action])
    entries = [LogEntry("bot", action, 2000 * number) for number, action in enumerate(actions, 1)]
    entrant = step(arena, player).facts.entrant(player.pk)
    duels.start(arena.pk, [[entrant.pk]], duels.BotGame(Deal(seed=winning.SEED, suits=1), entries))
    clock.advance(seconds=4)
    return Race.objects.get()


def test_the_bot_ends_the_duel_when_it_reaches_the_goal_and_no_clock_says_when(arena, clock, ann):
    race = against_a_bot_that_wins_in_90_s(arena, clock, ann)
    shown = RoomView.of(read_room(race.code), ann.pk).room(clock.moment).race
    assert shown.deadline - shown.starts_at == 180_000
    play(game_in(race, ann), RUN[:-1])
    for wait, duels_ended in ((89, 0), (1, 1)):
        clock.advance(seconds=wait)
        sweep()
        assert table(arena)[0] == ("ann", 0, duels_ended)


def test_a_win_over_the_bot_is_one_point(arena, clock, bob):
    race = against_a_bot_that_wins_in_90_s(arena, clock, bob)
    clock.advance(seconds=80)
    play(game_in(race, bob), RUN)
    assert table(arena)[0] == ("bob", 1, 1)


def test_duels_under_way_at_the_end_are_placed_as_they_stand(arena, clock, ann, bob):
    clock.advance(minutes=29)
    race = duel(arena, ann, bob)
    play(game_in(race, ann), RUN[:10])
    play(game_in(race, bob), RUN[:20])
    clock.advance(minutes=1)
    lifecycle.sweep()
    assert not answer(arena)["finished"]
    sweep()
    assert (answer(arena)["finished"], table(arena)[0]) == (True, ("bob", 2, 1))


def test_calling_it_off_places_its_duels_at_once_or_after_their_countdown(
    arena, clock, stay, ann, bob, cy, guest
):
    entering.join(arena.pk, guest.pk)
    play(game_in(duel(arena, ann, bob), bob), [*RUN[:3], STOP])
    stay(cy, guest)
    lifecycle.call_off(arena.pk)
    assert (answer(arena)["finished"], table(arena)[0]) == (False, ("bob", 1, 1))
    clock.advance(seconds=4)
    sweep()
    assert answer(arena)["finished"]
    assert game_in(Race.objects.last(), cy).result.time_ms == 0


def test_one_that_nobody_comes_to_leaves_nothing(clock, ann, bob):
    arena_of(ann)
    joined = arena_of(bob, bob)
    clock.advance(minutes=30)
    sweep()
    assert (Arena.objects.get(), Event.objects.count()) == (joined, 1)
    clock.advance(days=8)
    prune()
    assert not any(model.objects.exists() for model in (Arena, Event, Entrant))


def test_a_repeat_keeps_its_link_until_it_is_played_and_then_keeps_its_podium(
    clock, client, ann, bob
):
    arena = arena_of(ann, bob, plan=Plan("Noon", None, "day", "Europe/Paris"), public=True)
    clock.advance(minutes=30)
    sweep()
    arena = Arena.objects.get(code=arena.code)
    assert (arena.starts_at, table(arena)) == (datetime(2026, 6, 18, 12, tzinfo=UTC), [])
    clock.advance(hours=23, minutes=30)
    for player in (ann, bob):
        entering.join(arena.pk, player.pk)
    beat(arena, bob, ann)
    clock.advance(minutes=30)
    sweep()
    following = Arena.objects.get(ended_at=None)
    assert (following.starts_at.day, following.public, following.name) == (19, True, "Noon")
    assert client.get(f"{arena.path}next/").url == following.path
    lifecycle.call_off(following.pk)
    clock.advance(days=8)
    sweep()
    prune()
    assert (Arena.objects.get(), table(arena)[0]) == (arena, ("bob", 2, 1))
    assert client.get(f"{arena.path}next/", follow=True).status_code == 200
