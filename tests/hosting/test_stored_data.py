"""The privacy page, the export and deletion each cover every model that has personal data."""

import json

import pytest
from django.apps import apps

from game.accounts.models import User
from game.hosting.credits import LIBRARIES
from game.hosting.stored_data import STORED_DATA
from game.invitations import inviting
from game.leaderboards import upkeep
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from tools.catalogues import ROOT
from tools.harness.routes import Sample

pytestmark = pytest.mark.django_db

LISTED = {label: section for one in STORED_DATA for label, section in one.models.items()}
# A new model goes either here or on the privacy page.
IMPERSONAL = {
    *("auth.Group", "auth.Permission", "contenttypes.ContentType", "notices.PushKey"),
    *("site_settings.SiteSettings", "site_settings.HostPage", "hosting.Observation"),
    *("play.Deal", "dailies.Daily", "ladder.SpareDeal", "puzzles.Puzzle"),
    *("races.Match", "races.Attendance", "arenas.Arena", "clubs.ClubDeal", "clubs.Webhook"),
    # These hold only the keys of listed rows.
    *("leaderboards.KeptRating", "leaderboards.RatedAs", "leaderboards.Pending"),
    *("notices.Delivery", "django_tasks_database.DBTaskResult"),
    "account.EmailConfirmation",  # never written, since confirmation links are signed
}
MODELS = [model for model in apps.get_models() if not model._meta.proxy]


def rows_of(player_pk):
    """The labels of the models in which some row points at the player."""
    return {
        model._meta.label
        for model in MODELS
        for field in model._meta.local_concrete_fields
        if field.related_model is User and model._base_manager.filter(**{field.name: player_pk})
    }


def test_every_model_is_on_the_privacy_page_or_known_to_hold_nothing_personal(client):
    assert {model._meta.label for model in MODELS} ^ IMPERSONAL == set(LISTED)
    for model in map(apps.get_model, IMPERSONAL):
        assert User not in [field.related_model for field in model._meta.local_concrete_fields]
    page = client.get("/privacy/").text
    assert all(str(one.what) in page and str(one.how_long) in page for one in STORED_DATA)
    assert page.count("Not in your download") == sum(not one.exported for one in STORED_DATA)


def test_what_a_player_has_is_in_their_export_and_goes_with_their_account():
    sample = Sample()
    inviting.let_in(sample.player.pk)
    sample.job.status = "done"
    sample.job.save()
    upkeep.catch_up()
    exports = [export(player) for player in (sample.player, sample.rival, sample.guest)]
    assert set(filter(None, LISTED.values())) <= set(exports[0])
    owned = set().union(*(rows_of(one.pk) for one in (sample.player, sample.rival, sample.guest)))
    assert len(owned) > 20
    for section in filter(None, map(LISTED.get, owned)):
        assert any(one[section] for one in exports), section

    for player in (sample.player, sample.rival, sample.guest):
        pk = player.pk
        delete_account(player)
        upkeep.catch_up()
        assert rows_of(pk) == set()


def test_the_two_pages_are_linked_from_the_footer_and_from_sign_up(client):
    for path in ("/about/", "/privacy/"):
        assert client.get("/rules/").text.count(f'href="{path}"') == 1
        assert client.get("/accounts/signup/").text.count(f'href="{path}"') == 2


def test_every_library_in_the_front_end_is_credited_with_its_licence(client):
    def package(folder):
        return json.loads((ROOT / "frontend" / folder / "package.json").read_text())

    assert {one.name for one in LIBRARIES} == set(package(".")["dependencies"])
    page = client.get("/about/").text
    for one in LIBRARIES:
        assert package(f"node_modules/{one.name}")["license"] in one.licence
        assert one.by in page
