from django.db.models import F

from game.races import lobby, talk
from tests.races.staging import STOP, refused, seat_of
from tests.support.players import game_in, play, room, running_race


def test_text_is_kept_as_typed_but_for_what_could_garble_the_page(ann):
    race = room(ann)
    talk.say(race.pk, ann.pk, " <i>é</i> 🕷\x00\n\u202eab ")
    assert race.remarks.get().text == "<i>é</i> 🕷 ab"
    with refused("malformed"):
        talk.say(race.pk, ann.pk, " \n\u202e")


def test_a_rated_race_has_reactions_only(ann):
    race = room(ann, rated=True)
    with refused("friendly_only"):
        talk.say(race.pk, ann.pk, "the king is under the third column")
    talk.react(race.pk, ann.pk, "good_luck")
    assert race.remarks.get().reaction == "good_luck"


def test_a_flood_is_held_back_for_a_while_and_for_its_author_alone(ann, bob):
    race = room(ann, bob)
    for _ in range(talk.MAX_REMARKS):
        talk.say(race.pk, ann.pk, "go")
    with refused("too_fast"):
        talk.react(race.pk, ann.pk, "wow")
    talk.say(race.pk, bob.pk, "calm down")
    race.remarks.update(said_at=F("said_at") - talk.REMARK_WINDOW)
    talk.say(race.pk, ann.pk, "sorry")
    assert race.remarks.count() == talk.MAX_REMARKS + 2


def test_a_racer_who_has_finished_speaks_from_the_stands(ann, bob, cy):
    race = running_race(ann, bob)
    play(game_in(race, bob), [STOP])
    for player in (ann, bob, cy):
        talk.say(race.pk, player.pk, "hello")
    assert [line.from_stands for line in race.remarks.order_by("pk")] == [False, True, True]


def test_whoever_is_kicked_cannot_talk(ann, bob):
    race = room(ann, bob)
    lobby.kick(race.pk, ann.pk, seat_of(race, bob))
    with refused("kicked"):
        talk.say(race.pk, bob.pk, "let me in")


def test_a_line_is_reported_from_its_own_room(ann, bob):
    race = room(ann)
    talk.say(race.pk, ann.pk, "rude")
    with refused("not_found"):
        talk.report(room(bob).pk, race.remarks.get().pk)
    assert race.remarks.get().reported_at is None
    talk.report(race.pk, race.remarks.get().pk)
    assert race.remarks.get().reported_at
