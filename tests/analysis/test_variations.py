import json

import pytest
from django.test import Client

from game.accounts import guests
from game.analysis import variations
from game.analysis.models import Variation
from game.dailies import attempts
from game.engine import rules
from game.engine.actions import DealRow
from game.engine.visible import VisiblePosition
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from game.social import relations
from tests.accounts.visitors import member
from tests.analysis.work import lost_game
from tests.mind.positions import FORK
from tools.harness.players import account, play

ID, OTHER_ID = "a" * 20, "b" * 20
GOOD, AFTER_IT = ["move", 1, 1, 8], ["move", 5, 1, 9]
POSITION = str(VisiblePosition.of(FORK))


def save(client, line, public_id=ID, step=0, line_was=(), **fields):
    form = {"step": step, "line": json.dumps(line), "line_was": json.dumps(line_was), **fields}
    return client.post(f"/variations/{public_id}/", form).status_code


def shown(client, path):
    return client.get(path).context["page"]["variations"]


def test_a_variation_is_saved_changed_and_deleted_beside_its_game(client, player):
    game = lost_game(account())
    page, subject = f"/games/{game.public_id}/replay/", {"game": game.public_id}
    assert save(client, [GOOD], **subject) == 204
    assert save(client, [GOOD, AFTER_IT], note=" One\r\ntwo\u202e ", **subject) == 204
    [kept] = shown(client, page)
    assert (len(kept["plays"]), kept["note"], kept["author"]) == (2, "One\ntwo", None)
    assert shown(Client(), page) == shown(client, f"/positions/{POSITION}/") == []
    assert export(player)["variations"][0]["of_game"] == game.public_id
    assert save(client, [], line_was=[GOOD, AFTER_IT], note_was=kept["note"], **subject) == 204
    assert shown(client, page) == []


def test_a_tab_that_has_not_seen_a_note_does_not_erase_it(client, player):
    for fields, kept in (({"note": "Mine"}, "Mine"), ({}, "Mine"), ({"note": ""}, "")):
        save(client, [GOOD], position=POSITION, note_was="Mine", **fields)
        assert Variation.objects.get().note == kept


@pytest.mark.parametrize(
    ("line", "fields", "kept"),
    [
        ([GOOD], {"line_was": [GOOD, AFTER_IT]}, [(1, "New")]),  # a move taken back
        ([GOOD, AFTER_IT], {"line_was": [GOOD], "note": "New"}, [(2, "New")]),  # sent twice
        ([GOOD], {"line_was": [GOOD]}, [(1, "New"), (2, "New")]),
        ([GOOD, AFTER_IT], {"note": "Mine", "note_was": "Old"}, [(2, "Mine"), (2, "New")]),
        ([], {"line_was": [GOOD, AFTER_IT], "note_was": "Old"}, [(2, "New")]),
    ],
)
def test_what_another_tab_wrote_is_never_overwritten(client, player, line, fields, kept):
    game = lost_game(account()).public_id
    save(client, [GOOD, AFTER_IT], game=game, note="New")
    assert save(client, line, game=game, **fields) == 204
    assert [(len(one.line), one.note) for one in Variation.objects.order_by("pk")] == kept


def test_a_link_shows_it_to_others_who_cannot_change_it(client, player):
    save(client, [GOOD], position=POSITION, note="<b>Mine</b>")
    link, reader = Variation.objects.get().get_absolute_url(), Client()
    assert "<b>Mine" not in reader.get(link).text
    [seen] = shown(reader, link)
    assert (seen["note"], seen["author"]) == ("<b>Mine</b>", player.username)
    assert save(reader, [GOOD], position=POSITION) == 403
    save(reader, [], position=POSITION)
    assert Variation.objects.get().note == "<b>Mine</b>"


def test_blocking_hides_its_note_a_ban_hides_it_and_deletion_erases_it(client, player):
    save(client, [GOOD], position=POSITION, note="Rude")
    link, reader, browser = Variation.objects.get().get_absolute_url(), account(), Client()
    browser.force_login(reader)
    relations.block(reader.pk, player.pk)
    assert shown(browser, link)[0]["note"] == ""
    player.is_active = False
    player.save()
    assert shown(Client(), link) == []
    delete_account(player)
    assert not Variation.objects.exists()


@pytest.mark.parametrize(("action", "note"), [("erase", ""), ("keep", "Rude")])
def test_a_reported_note_waits_for_a_moderator(client, player, action, note):
    save(client, [GOOD], position=POSITION, note="Rude")
    moderator, page = Client(), "/admin/analysis/variation/"
    moderator.force_login(member("Boss", is_staff=True, is_superuser=True))
    assert "Rude" not in moderator.get(page).text
    assert Client().post(f"/variations/{ID}/report/").status_code == 204
    assert "Rude" in moderator.get(page).text
    assert "Reports need a moderator" in moderator.get("/").text
    moderator.post(page, {"action": action, "_selected_action": Variation.objects.get().pk})
    assert Variation.objects.values_list("note", "reported_at").get() == (note, None)


def test_a_guests_variations_follow_them_into_an_account(client, db):
    save(client, [GOOD], position=POSITION)
    guests.merge(Variation.objects.get().author, owner := account())
    assert Variation.objects.get().author == owner


@pytest.mark.parametrize(
    "wrong",
    [
        {"line": [GOOD, AFTER_IT]},  # past a hidden card
        {"line": [["move", 0, 1, 1]]},
        {"line": [["undo"]]},
        {"step": 1},
        {"position": POSITION[:-1]},
        {"note": "x" * 501},
        {"public_id": "short"},
    ],
)
def test_a_bad_variation_is_refused(client, player, wrong):
    assert save(client, **{"line": [GOOD], "position": POSITION} | wrong) == 400
    assert not Variation.objects.exists()


def test_on_a_secret_deal_no_answer_depends_on_an_unseen_card(client, player):
    game = attempts.attempt_today(player, 1)
    subject = {"game": game.public_id}
    assert save(client, [["deal"]], **subject) == 403
    play(game, [["stop"]])
    assert save(client, [["deal"]], **subject) == 204
    legal = rules.apply(game.opening(), DealRow())
    assert rules.why_not_deal(legal) is None
    assert save(client, [["deal"], ["deal"]], **subject) == 400
    assert Client().get(Variation.objects.get().get_absolute_url()).status_code == 403
    assert save(Client(), [["deal"]], OTHER_ID, **subject) == 403


def test_past_the_limit_a_new_one_is_refused_and_an_old_one_still_changes(
    client, player, monkeypatch
):
    monkeypatch.setattr(variations, "MOST_BESIDE_ONE", 1)
    statuses = [save(client, [GOOD], one, position=POSITION) for one in (ID, OTHER_ID, ID)]
    assert statuses == [204, 409, 204]
