from datetime import timedelta

from game.play import dealing
from game.races import lifecycle, lobby
from game.races.formats.hosted import Hosted
from game.races.lifecycle import arrange
from game.races.terms import Terms
from tests.races.staging import refused, seated


def test_a_room_opens_on_a_secret_deal_with_its_host_seated(ann):
    race = arrange(ann, Terms(suits=4))
    assert (race.phase, race.host, seated(race)) == ("lobby", ann, [ann])
    assert (race.ranked, race.deal.secret, race.deal.suits) == (True, True, 4)
    assert race.time_limit == timedelta(minutes=20)


def test_a_rated_race_has_fair_undo_and_no_hints_whatever_is_asked(ann):
    race = arrange(ann, Terms(suits=1, rated=True, fair_undo=False, hints=True))
    assert (race.fair_undo, race.hints) == (True, False)


def test_a_typed_seed_makes_a_race_practice_and_never_rated(ann):
    deal = dealing.typed_deal("noël", 2)
    assert not arrange(ann, Terms(suits=2), deal).ranked
    with refused("friendly_only"):
        arrange(ann, Terms(suits=2, rated=True), deal)


def test_a_secret_deal_serves_one_race(ann, bob):
    deal = arrange(ann, Terms(suits=1)).deal
    with refused("forbidden"):
        arrange(bob, Terms(suits=1), deal)


def test_a_host_has_a_few_open_rooms_at_most(ann):
    rooms = [arrange(ann, Terms(suits=1)) for _ in range(Hosted.most_open)]
    with refused("too_many_rooms"):
        arrange(ann, Terms(suits=1))
    lobby.leave(rooms[0].pk, ann.pk)
    assert arrange(ann, Terms(suits=1)).phase == "lobby"


def test_a_code_that_is_taken_is_drawn_again(ann, monkeypatch):
    monkeypatch.setattr(lifecycle, "new_code", iter(["BBBBBB", "BBBBBB", "CCCCCC"]).__next__)
    assert [arrange(ann, Terms(suits=1)).code for _ in range(2)] == ["BBBBBB", "CCCCCC"]
