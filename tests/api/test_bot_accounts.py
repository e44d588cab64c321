import re

import pytest
from django.test import Client

from game.accounts import device_codes
from game.accounts.guests import create_guest
from game.accounts.models import User
from game.clubs import membership
from game.play.models import Game
from game.play.previews import game_preview
from game.races import chat
from game.races.formats.quick import quick_race
from game.races.room_view import RoomView
from game.races.rooms import read_room
from game.social import challenges
from game.social.presenting import challenge_lists
from tests.accounts.visitors import PASSWORD, errors, member, sign_in
from tests.api.programs import bot_account
from tools.harness.players import account, play, room, running_race, solo_game
from tools.harness.routes import Sample, addresses

PAGE = "/accounts/bot/"


@pytest.fixture
def ann(db, client):
    player = member("Ann")
    client.force_login(player)
    return player


def becomes_bot(client, password=PASSWORD):
    response = client.post(PAGE, {"password": password})
    is_bot = User.objects.get(username="Ann").is_bot
    assert response.status_code == (302 if is_bot else 200)
    return is_bot


def test_the_page_asks_first_and_needs_the_password(client, ann):
    assert "This cannot be undone." in client.get(PAGE).text
    assert not becomes_bot(client, "a guess")
    assert becomes_bot(client)
    assert client.get(PAGE).url == "/accounts/tokens/"


def test_the_game_that_opening_the_table_deals_is_no_obstacle(client, ann):
    client.get("/play/")
    assert becomes_bot(client)


@pytest.mark.parametrize("actions", [[["deal"]], [["deal"], ["stop"]]])
def test_a_ranked_game_is_and_the_refusal_changes_nothing(client, ann, actions):
    play(solo_game(ann), actions)
    ended_at, waiting = ann.games.get().ended_at, room(account(), ann)
    assert not becomes_bot(client)
    assert "cannot become a bot" in client.get(PAGE).text
    assert ann.games.get().ended_at == ended_at
    assert waiting.seats.filter(player=ann).exists()


def test_so_is_a_race_in_which_it_has_not_moved(client, ann):
    running_race(account(), ann, rated=True)
    assert not becomes_bot(client)
    assert ann.games.get().ended_at is None


def test_it_leaves_whatever_let_it_in_as_a_person(client, ann):
    bob = account()
    room(bob, ann, rated=True)
    hosted = room(ann, bob, host_plays=False)
    quick_race(ann, 2)
    membership.join(membership.create_club(bob, name="Tuesdays"), ann)
    assert becomes_bot(client)
    hosted.refresh_from_db()
    assert (ann.seats.count(), ann.memberships.count(), hosted.host) == (0, 0, bob)


def test_a_guest_who_signs_in_to_a_bot_keeps_their_games_for_when_they_sign_out(client, db):
    bot = member("Ann", is_bot=True)
    client.get("/play/")
    game = Game.objects.get()
    play(game, [["deal"]])
    sign_in(client, "Ann")
    assert not bot.games.exists()
    assert game.public_id not in client.get("/play/").text
    client.post("/accounts/logout/")
    assert game.public_id in client.get("/play/").text


def test_nor_does_a_device_code_give_a_bot_a_guests_games(client, db):
    client.force_login(bot_account())
    guest = create_guest()
    code = device_codes.issue(guest)
    assert "bot cannot" in errors(client.post("/accounts/continue/", {"code": code}))[0]
    assert device_codes.owner_of(code) == guest


def test_a_bot_is_labelled_in_rooms_chat_challenges_and_previews(db):
    bot, other = bot_account(), bot_account()
    race = room(bot)
    chat.say(race.pk, bot.pk, "hello")
    facts = read_room(race.code)
    assert facts.chat[0].player.bot
    assert RoomView.of(facts, None).room(race.created_at).seats[0].player.bot
    challenges.send(bot.pk, other.pk, suits=1, rated=False)
    assert challenge_lists([other.pk])[other.pk].challenges[0].bot
    assert f"{bot} (bot)" in game_preview(solo_game(bot).public_id).title


def test_no_page_shows_a_bots_name_without_its_label(db):
    sample = Sample()
    User.objects.filter(pk=sample.rival.pk).update(is_bot=True)
    client, labelled = Client(), set()
    client.force_login(sample.player)
    for address in addresses(sample):
        if not address.path.startswith(("/admin/", "/api/", "/accounts/")):
            response = client.get(address.path)
            if "html" in response.get("Content-Type", ""):
                text = re.sub(r"<script.*?</script>|<[^>]*>", "", response.text, flags=re.DOTALL)
                assert text.count(sample.rival.username) == text.count(f"{sample.rival} (bot)"), (
                    address.path
                )
                if sample.rival.username in text:
                    labelled.add(address.route.name)
    assert {"statistics:profile", "social:following", "races:watch", "clubs:members"} <= labelled
