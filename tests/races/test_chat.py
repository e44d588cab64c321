from django.db.models import F

from game.races import chat, lobby
from tests.races.staging import STOP, refused, seat_of
from tools.harness.players import game_in, play, room, running_race


def test_text_is_kept_as_typed_but_for_what_could_garble_the_page(ann):
    race = room(ann)
    chat.say(race.pk, ann.pk, " <i>é</i> 🕷\x00\n\u202eab ")
    assert race.remarks.get().text == "<i>é</i> 🕷 ab"
    with refused("malformed"):
        chat.say(race.pk, ann.pk, " \n\u202e")


def test_a_rated_race_has_reactions_only(ann):
    race = room(ann, rated=True)
    with refused("friendly_only"):
        chat.say(race.pk, ann.pk, "the king is under the third column")
    chat.react(race.pk, ann.pk, "good_luck")
    assert race.remarks.get().reaction == "good_luck"


def test_a_flood_is_held_back_for_a_while_and_for_its_author_alone(ann, bob):
    race = room(ann, bob)
    for _ in range(chat.MAX_REMARKS):
        chat.say(race.pk, ann.pk, "go")
    with refused("too_fast"):
        chat.react(race.pk, ann.pk, "wow")
    chat.say(race.pk, bob.pk, "calm down")
    race.remarks.update(said_at=F("said_at") - chat.REMARK_WINDOW)
    chat.say(race.pk, ann.pk, "sorry")
    assert race.remarks.count() == chat.MAX_REMARKS + 2


def test_a_racer_who_has_finished_speaks_from_the_stands(ann, bob, cy):
    race = running_race(ann, bob)
    play(game_in(race, bob), [STOP])
    for player in (ann, bob, cy):
        chat.say(race.pk, player.pk, "hello")
    assert [line.from_stands for line in race.remarks.order_by("pk")] == [False, True, True]


def test_whoever_is_kicked_cannot_talk(ann, bob):
    race = room(ann, bob)
    lobby.kick(race.pk, ann.pk, seat_of(race, bob))
    with refused("kicked"):
        chat.say(race.pk, bob.pk, "let me in")


def test_a_line_is_reported_from_its_own_room(ann, bob):
    race = room(ann)
    chat.say(race.pk, ann.pk, "rude")
    with refused("not_found"):
        chat.report(room(bob).pk, race.remarks.get().pk)
    assert race.remarks.get().reported_at is None
    chat.report(race.pk, race.remarks.get().pk)
    assert race.remarks.get().reported_at
