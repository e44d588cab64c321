"""A database with something in every table, those of apps yet to be written included."""

from datetime import date, timedelta

from django.apps import apps
from django.db import models
from django.utils import timezone

from game.clubs import deals, membership
from game.races import chat
from tools.harness.players import account, game_in, play, room, running_race, solo_game
from tools.harness.sessions import open_session
from tools.harness.winning import ACTIONS

_FILLERS = {
    models.BooleanField: True,
    models.CharField: "é'%s",
    models.TextField: 'two\n"lines" \\ 🕷',
    models.IntegerField: 1,
    models.FloatField: 0.1 + 0.2,
    models.DateTimeField: timezone.now(),
    models.DateField: date(2026, 2, 28),
    models.DurationField: timedelta(microseconds=1),
    models.JSONField: {"é": [1, None]},
    models.BinaryField: b"\0\xff",
}


def populate():
    """Returns an unfinished game and its player's session."""
    ann, bob = account("Zoë"), account("bob")
    race = running_race(ann, bob, rated=True)
    chat.say(room(ann).pk, ann.pk, "100 % 🕷 '; --")
    play(game_in(race, ann), ACTIONS)
    play(game_in(race, bob), [["stop"]])
    club = membership.create_club(ann, name="Chez « Zoë » 🕷", zone="Europe/Paris")
    deals.get_or_open(club)
    game = solo_game(ann)
    play(game, ACTIONS[:100])
    session = open_session(ann)
    for model in apps.get_models(include_auto_created=True):
        _rows_of(model)
    return game, session


def _rows_of(model):
    if not model._base_manager.exists():
        needed = [
            field
            for field in model._meta.local_concrete_fields
            if not (field.null or field.has_default() or field is model._meta.auto_field)
        ]
        values = {field.name: _filler(field, turn) for turn, field in enumerate(needed)}
        if model._meta.parents and not model._meta.proxy:
            model(**values).save_base(raw=True)  # only in its own table, under a parent's row
        else:
            model._base_manager.bulk_create([model(**values)])
    return model._base_manager.order_by("pk")


def _filler(field, turn):
    if field.is_relation:
        rows = _rows_of(field.related_model)
        return rows[turn % len(rows)]  # so that nobody follows themselves
    if field.choices:
        return field.choices[0][0]
    return next(_FILLERS[kind] for kind in type(field).__mro__ if kind in _FILLERS)
