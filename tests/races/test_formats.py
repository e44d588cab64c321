"""A format of race is one file, and no other code asks which format a race has."""

import re
from datetime import timedelta

import pytest

from game.races import lifecycle, lobby
from game.races.formats.base import Search
from game.races.formats.hosted import Hosted
from game.races.models import live_lobbies
from game.races.terms import Terms
from tests.races.staging import fresh
from tools.catalogues import ROOT
from tools.harness import winning
from tools.harness.players import game_in, let_time_pass, play

ASKING = re.compile(
    "|".join(
        [
            r"format_name|\.format\.name",
            r"\.format\)? (is|in|not in|==|!=) ",
            r"(isinstance|issubclass)\(.*\.format\b",
            r"race__days|(if|and|or|not) \S*race\.days\b(?! ==)",  # which only one format has
        ]
    )
)
# The lines that store a format's name, or load it with its race.
NOT_ASKING = {"game/races/lifecycle.py": 1, "game/races/listing.py": 1, "game/races/models.py": 2}


@pytest.mark.parametrize(
    "question",
    [
        "race.format_name == 'quick'",
        "{% if race.format.name == 'club' %}",
        "isinstance(race.format, AnyTime)",
        "type(seat.race.format) is Quick",
        "Seat.objects.filter(race__format_name='club')",
        "Seat.objects.filter(race__days__isnull=False)",
        "if race.days:",
    ],
)
def test_the_check_finds_each_way_of_asking(question):
    assert ASKING.search(question)


def test_no_code_outside_the_formats_asks_which_one_a_race_has():
    found = {}
    for path in (*ROOT.glob("game/**/*.*"), *ROOT.glob("spider_site/**/*.*")):
        name = path.relative_to(ROOT)
        if path.suffix in (".py", ".html") and not {"formats", "migrations"} & set(name.parts):
            found[name.as_posix()] = len(ASKING.findall(path.read_text(encoding="utf-8")))
    assert {name: count for name, count in found.items() if count} == NOT_ASKING


def lobbies_opened_by(moment):
    return live_lobbies().filter(format_name=SuddenDeath.name, created_at__lte=moment)


class SuddenDeath(Hosted):
    """It starts by itself, and ends as soon as one game does."""

    name = "sudden_death"
    title = "Sudden death"
    searches = (*Hosted.searches, Search(timedelta(), lobbies_opened_by))

    def move_on(self, race):
        if race.starts_at is None:
            self.start(race, race.host_id)
        else:
            super().move_on(race)

    def game_ended(self, race, unfinished, won_at):
        race.deadline = race.starts_at


def test_a_new_format_needs_nothing_but_its_class(client_of, ann, bob):
    race = lifecycle.arrange(ann, Terms(suits=1), race_format=SuddenDeath)
    winning.rig(race.deal)
    assert "Sudden death" in client_of(ann).get("/races/").text
    lobby.join(race.pk, bob.pk)
    lifecycle.sweep()
    assert fresh(race).phase == "countdown"
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, bob), [*winning.ACTIONS[:2], ["stop"]])
    seats = client_of(ann).get(f"/api/v1/races/{race.code}/").json()["seats"]
    assert [(seat["place"], seat["player"]["name"]) for seat in seats] == [
        (1, bob.username),
        (2, ann.username),
    ]
