"""A model with prepared saves stores what Django's own `save` would."""

from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import Model
from django.db.models.functions import Upper

from game.accounts.models import User
from game.internals.prepared_saves import PreparedSaves

MOMENT = datetime(2030, 1, 2, 3, 4, 5, 6, UTC)


def stored_along_a_life():
    """The instance's columns and the stored ones, after each of several kinds of save."""

    def save(**options):
        player.save(**options)
        [row] = User.objects.filter(pk=player.pk).values()
        seen.append([{**row, "id": row["id"] == player.pk}, player.is_bot, player._state.adding])

    seen, player = [], User(username="Zoé", date_joined=MOMENT, preferences={"sound": [None]})
    save()
    player.last_login, player.is_bot, player.nickname = MOMENT, True, "not saved"
    save(update_fields=["last_login", "is_bot"])
    player.last_login = None
    save()
    player.nickname = Upper("nickname")
    save(update_fields=["nickname"])
    User.objects.all().delete()
    player.nickname = "back"
    save()  # with a key, but no row to update
    User.objects.all().delete()
    return seen


def test_inserts_and_updates_store_what_djangos_do(db, monkeypatch):
    ours = stored_along_a_life()
    for step in ("_do_insert", "_do_update"):
        monkeypatch.setattr(PreparedSaves, step, getattr(Model, step))
    assert ours == stored_along_a_life()
    assert [row["nickname"] for row, *_ in ours] == ["", "", "not saved", "NOT SAVED", "back"]


def test_a_clash_or_a_missing_row_raises_as_usual(db):
    User(username="ada").save()
    with pytest.raises(IntegrityError), transaction.atomic():
        User(username="ada").save()
    with pytest.raises(DatabaseError, match="did not affect"), transaction.atomic():
        User(pk=10**9, username="bob").save(update_fields=["nickname"])
