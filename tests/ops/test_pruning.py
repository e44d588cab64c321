from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.play import absence, dealing, starting
from game.play.models import Deal, Entry, Game
from game.races import chat, lobby
from game.races.models import Race, Remark
from spider_site.pruning import prune, prune_when_due
from tests.accounts.visitors import member, sign_in, signed_in_as
from tools.harness.players import account, game_in, play, room, running_race, solo_game
from tools.harness.sessions import open_session
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.django_db

NOTHING = {"sessions": 0, "rooms": 0, "guests": 0}


def long_ago():
    return timezone.now() - timedelta(days=800)


def old_guest():
    guest = create_guest()
    User.objects.filter(pk=guest.pk).update(date_joined=long_ago())
    return guest


def closed_room(host, when):
    race = room(host)
    chat.say(race.pk, host.pk, "anyone?")
    lobby.leave(race.pk, host.pk)
    Race.objects.filter(pk=race.pk).update(ended_at=when)
    return race


def test_a_guest_whose_session_has_expired_goes_with_all_that_was_theirs():
    guest = old_guest()
    play(solo_game(guest), ACTIONS[:3])
    closed_room(guest, long_ago())
    Session.objects.filter(pk=open_session(guest)).update(expire_date=long_ago())
    output = StringIO()
    call_command("prune", stdout=output)
    assert output.getvalue() == "sessions: 1\nrooms: 1\nguests: 1\n"
    assert not any(model.objects.exists() for model in (User, Game, Entry, Deal, Race, Session))


def test_a_bots_game_goes_with_its_closed_room_and_stays_with_an_open_one():
    closed, waiting = closed_room(account(), long_ago()), room(account())
    for race in (closed, waiting):
        bot = Game.objects.create(bot="pixel", deal=race.deal, mode="race", started_at=long_ago())
        race.seats.create(ghost=bot)
    prune()
    assert (Game.objects.get().deal, Deal.objects.get()) == (waiting.deal, waiting.deal)


def test_a_guest_who_can_come_back_keeps_everything_however_old():
    guest = old_guest()
    open_session(guest)
    play(solo_game(guest), ACTIONS[:3])
    assert prune() == NOTHING
    assert Entry.objects.filter(game__player=guest).count() == 3


def test_with_the_wrong_secret_key_no_guest_is_taken_for_gone(settings):
    guest = old_guest()
    open_session(guest)
    play(solo_game(guest), ACTIONS[:1])
    settings.SECRET_KEY = "another"
    assert prune() == NOTHING


def test_a_new_guest_and_an_old_account_stay_without_a_session():
    create_guest()
    User.objects.filter(pk=account().pk).update(date_joined=long_ago())
    assert prune() == NOTHING


def test_guests_who_raced_or_won_stay_and_so_does_an_old_race():
    racer, rival, winner = old_guest(), account(), old_guest()
    race = running_race(racer, rival)
    for player in (racer, rival):
        play(game_in(race, player), [["stop"]])
    Race.objects.update(ended_at=long_ago())
    play(solo_game(winner), ACTIONS)
    assert prune() == NOTHING


def test_a_guest_whose_game_is_someone_s_ghost_stays():
    game = solo_game(old_guest())
    play(game, [*ACTIONS[:5], ["stop"]])
    room(account()).seats.create(ghost=game)
    assert prune() == NOTHING


def test_a_deal_that_another_has_played_outlives_the_guest():
    deal = dealing.typed_deal("shared", 1)
    starting.start_practice(old_guest(), deal)
    kept = starting.start_practice(account(), deal)
    assert prune()["guests"] == 1
    assert list(deal.games.all()) == [kept]


def test_rooms_stay_while_open_lately_closed_or_reported():
    host = account()
    room(host)
    closed_room(host, timezone.now())
    Remark.objects.filter(race=closed_room(host, long_ago())).update(reported_at=long_ago())
    assert prune() == NOTHING


def test_a_guest_who_touched_nothing_goes_within_hours_with_their_session(client, clock):
    client.get("/play/")
    clock.advance(minutes=59)
    prune_when_due()
    assert User.objects.exists()
    clock.advance(minutes=2)
    prune_when_due()
    assert not any(model.objects.exists() for model in (User, Game, Deal, Session))
    assert client.get("/play/").context["game"].player.is_guest


def test_so_does_a_session_that_holds_more_but_not_one_signed_in_to_a_bot(client, clock):
    maker = Client()
    for browser in (client, maker):
        browser.get("/play/")
    session = client.session
    session["another"] = True
    session.save()
    member("Arachne", is_bot=True)
    sign_in(maker, "Arachne")
    clock.advance(hours=2)
    prune_when_due()
    assert Session.objects.count() == 1
    assert (signed_in_as(maker), "guest" in maker.session) == ("Arachne", False)


@pytest.mark.parametrize("sign_of_life", ["move", "setting", "open page"])
def test_a_guest_who_did_anything_stays(client, clock, sign_of_life):
    game = client.get("/play/").context["game"]
    clock.advance(hours=2)
    if sign_of_life == "move":
        play(game, [["deal"]])
    elif sign_of_life == "setting":
        User.objects.update(preferences={"theme": "dark"})
    else:
        absence.mark_seen([game.pk])
    assert prune() == NOTHING
