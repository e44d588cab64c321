import pytest
from django.core.management import call_command
from django.utils import timezone

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.accounts.sessions import identify
from game.play.models import Game
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from game.protocol.races import Phase
from game.races import chat, lifecycle, lobby
from game.races.models import Race, Remark
from game.social import challenges, relations
from game.social.models import Challenge, Follow
from tests.accounts.visitors import PASSWORD, errors, member, sign_up, signed_in_as
from tools.harness import winning
from tools.harness.players import game_in, let_time_pass, play, room, running_race, solo_game
from tools.harness.sessions import open_session

pytestmark = pytest.mark.django_db


@pytest.fixture
def zoe():
    return member("Zoé")


@pytest.fixture
def noel():
    return member("Noël")


def places(race):
    return [(seat.player, seat.place) for seat in race.seats.all()]


def test_deleting_takes_the_password_signs_out_and_frees_the_name(client, zoe):
    client.force_login(zoe)
    assert errors(client.post("/accounts/delete/", {"password": "wrong"}))
    assert User.objects.exists()
    page = client.post("/accounts/delete/", {"password": PASSWORD}, follow=True)
    assert "Your account has been deleted." in page.text
    assert not User.objects.exists()
    sign_up(client, "Zoé")
    assert signed_in_as(client) == "Zoé"


@pytest.mark.parametrize("signs_up", [False, True])
def test_no_session_is_left_to_open_the_next_guest_who_gets_the_same_number(
    client, signs_up, django_capture_on_commit_callbacks
):
    guest = client.get("/play/").context["game"].player
    other_device, bystander = open_session(guest), open_session(create_guest())
    if signs_up:
        sign_up(client, "Gus")
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/accounts/delete/", {"password": PASSWORD})
    User.objects.create(pk=guest.pk, username="#newcomer", is_guest=True)  # as after a restore
    assert list(identify([other_device, bystander])) == [bystander]


def test_a_finished_race_keeps_its_places_and_its_pages_forget_the_name(client, zoe, noel):
    race = running_race(zoe, noel)
    chat.say(race.pk, zoe.pk, "my address is…")
    won = game_in(race, zoe)
    play(won, winning.ACTIONS)
    play(game_in(race, noel), [["stop"]])
    relations.follow(noel.pk, zoe.pk)
    challenges.send(zoe.pk, noel.pk, suits=1, rated=False)
    delete_account(zoe)
    assert places(race) == [(None, 1), (noel, 2)]
    assert not any(model.objects.exists() for model in (Remark, Follow, Challenge))
    for path in (race.get_absolute_url(), f"{won.get_absolute_url()}replay/", "/leaderboards/"):
        page = client.get(path)
        assert page.status_code == 200
        assert "Zoé" not in page.text


@pytest.mark.parametrize("counting_down", [True, False])
def test_a_racer_who_leaves_forfeits_and_the_others_race_on(zoe, noel, counting_down):
    race = room(zoe, noel)
    lobby.start(race.pk, zoe.pk)
    if not counting_down:
        let_time_pass(race, lifecycle.COUNTDOWN)
        play(game_in(race, zoe), winning.ACTIONS[:20])
    delete_account(zoe)
    let_time_pass(race, lifecycle.COUNTDOWN)
    assert race.phase is Phase.RACING
    play(game_in(race, noel), [["stop"]])
    assert places(race) == [(None, 2), (noel, 1)]


def test_the_race_ends_if_they_were_the_last_still_playing(zoe, noel):
    race = running_race(zoe, noel)
    play(game_in(race, noel), [["stop"]])
    delete_account(zoe)
    assert places(race) == [(None, 2), (noel, 1)]


def test_a_race_past_its_deadline_is_placed_as_it_stood(zoe, noel):
    race = running_race(zoe, noel)
    play(game_in(race, zoe), winning.ACTIONS[:20])
    let_time_pass(race, race.deadline - timezone.now())
    delete_account(zoe)
    assert places(race) == [(None, 1), (noel, 2)]


def test_lobbies_pass_to_another_host_or_close_and_no_game_is_left_open(zoe, noel):
    shared, alone = room(zoe, noel), room(zoe)
    play(solo_game(zoe), winning.ACTIONS[:3])
    delete_account(zoe)
    assert Race.objects.get(pk=shared.pk).host == noel
    assert places(shared) == [(noel, None)]
    assert Race.objects.get(pk=alone.pk).phase is Phase.EXPIRED
    assert not Game.objects.filter(ended_at=None).exists()


@pytest.mark.django_db(transaction=True)
def test_a_rivals_rating_stands_even_when_the_tables_are_rebuilt(zoe, noel):
    race = running_race(zoe, noel, rated=True)
    play(game_in(race, noel), winning.ACTIONS)
    play(game_in(race, zoe), [*winning.ACTIONS[:10], ["stop"]])
    (earned,) = export(noel)["ratings"]
    delete_account(zoe)
    call_command("rebuild_leaderboards")
    assert export(noel)["ratings"] == [earned]
