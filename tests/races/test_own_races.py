"""The races that wait for a player, and their news."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from game.accounts.guests import create_guest
from game.clubs.formats.deal import ClubDealRace
from game.notices.models import Notice
from game.notices.transports import SITE
from game.races import lifecycle, lobby, matches, own_races
from game.races.terms import Terms
from tests.races.staging import STOP, connect
from tools.harness.players import game_in, let_time_pass, play, room, running_race, start_run
from tools.harness.winning import ACTIONS


def calling(player):
    return [(one.race, one.stage) for one in own_races.races_needing_attention(player)]


def news(player):
    return [(one.kind.name, one.message.as_text().title) for one in SITE.unseen(player)]


def run(race, player, actions=(*ACTIONS[:2], STOP)):
    play(start_run(race, player), actions)


def test_a_player_is_called_to_their_cards_then_to_lobbies_then_to_what_closes_first(ann, bob, cy):
    race, later = running_race(ann, bob), room(ann)
    tomorrow, next_week = room(bob, ann, days=1), room(ann, days=7)
    assert [one[0] for one in calling(ann)] == [race, later, tomorrow, next_week]
    play(game_in(race, ann), [STOP])
    start_run(next_week, ann)
    assert calling(ann) == [
        (next_week, "running"),
        (later, "lobby"),
        (tomorrow, "to_run"),
    ]
    assert calling(cy) == calling(None) == []


def test_a_host_with_no_seat_finds_their_room(ann):
    race = room(ann, host_plays=False)
    assert calling(ann) == [(race, "lobby")]


def test_a_run_is_news_until_the_race_is_opened_and_so_is_the_close(ann, bob, cy, client_of):
    race = room(ann, bob, cy, days=3)
    run(race, ann)
    assert (news(ann), news(bob)) == ([], [("rival_ran", f"{ann} has played")])
    assert (calling(ann), calling(bob)) == ([], [(race, "to_run")])
    assert race.code in client_of(ann).get("/races/").text
    run(race, bob, ACTIONS)
    assert (news(ann), news(bob)) == ([("rival_ran", f"{bob} has played")], [])
    assert news(cy) == [("rival_ran", f"{ann}, {bob} have played")]
    client_of(ann).get(race.get_absolute_url())
    assert news(ann) == []
    matches.close(race.pk, ann.pk)
    assert [news(player) for player in (ann, bob, cy)] == [
        [("race_results", "Any-time race: No. 2 of 2")],
        [("race_results", "You won your any-time race")],
        [("race_results", "Your any-time race has closed")],
    ]
    assert race.code in client_of(ann).get("/races/").text
    client_of(ann).get(race.get_absolute_url())
    assert (news(ann), len(news(cy))) == ([], 1)


def test_what_happens_on_an_open_page_is_not_news(ann, bob):
    race = room(ann, bob, days=1, capacity=2)
    connect(race, ann)
    run(race, bob)
    assert (calling(ann), news(ann)) == ([(race, "to_run")], [])
    run(race, ann)
    connect(race)
    assert (calling(ann), news(ann), len(news(bob))) == ([], [], 1)


def test_a_race_past_its_date_no_longer_waits(ann):
    let_time_pass(room(ann, days=1), timedelta(days=1))
    assert calling(ann) == []


def test_the_front_page_says_who_has_run_and_not_how(ann, client_of):
    def row_after(actions):
        rival, race = create_guest(), room(ann, days=3)
        lobby.join(race.pk, rival.pk, "Zoé")
        run(race, rival, actions)
        page = client_of(ann).get("/").text
        lobby.leave(race.pk, ann.pk)
        return page.split(f'href="/races/{race.code}/"')[1].split("</div>")[0]

    row = row_after(ACTIONS)
    assert "<bdi>Zoé (guest)</bdi> has played" in row
    assert row == row_after([STOP])


def test_a_clubs_deal_is_listed_only_during_the_players_run(ann):
    race = lifecycle.arrange(
        None, Terms(suits=1, days=1), race_format=ClubDealRace, rivals=[ann.pk]
    )
    assert calling(ann) == []
    start_run(race, ann)
    assert calling(ann) == [(race, "running")]


def test_an_upgrade_keeps_the_news_that_was_worked_out_from_seats(ann, bob, cy):
    closed, still_open = room(ann, bob, days=1), room(ann, cy, days=1)
    for race in (closed, still_open):
        run(race, ann)
    matches.close(closed.pk, ann.pk)
    before = [news(player) for player in (ann, bob, cy)]
    Notice.objects.all().delete()
    migration = import_module("game.social.migrations.0003_news_become_notices")
    migration.store_unseen_news(apps, SimpleNamespace(connection=connection))
    assert [news(player) for player in (ann, bob, cy)] == before
    assert all(before)
