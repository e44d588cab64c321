import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from game.dailies import attempts
from game.moderation.models import Report
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from tests.accounts.visitors import member
from tests.holds.staging import PERSON_MS, SCRIPT_MS, held_games, listed, played, win
from tools.harness import winning
from tools.harness.players import solo_game

HELD, REPORTS = "/admin/holds/screening/", "/admin/moderation/report/"


def evidence(result):
    return f"{result.game.get_absolute_url()}evidence/"


@pytest.mark.parametrize(("decision", "counts"), [("clear", True), ("void", False)])
def test_a_moderator_reads_the_request_and_decides_in_one_step(
    moderator, client_of, ann, decision, counts
):
    result = win(ann, SCRIPT_MS)
    client_of(ann).post("/held/", {"message": "<b>I am quick</b>"})
    assert evidence(result) in moderator.get(HELD).text
    page = moderator.get(evidence(result)).text
    assert "&lt;b&gt;I am quick" in page
    assert "A person needs at least" in page
    assert 'id="replay"' in page

    assert moderator.post(evidence(result), {"decision": decision}).url == HELD
    assert (listed() == [ann.username], held_games(ann)) == (counts, set())
    assert LogEntry.objects.count() == 1
    assert "None of your results is held" in client_of(ann).get("/held/").text


def test_all_of_one_players_held_results_are_decided_together(moderator, ann, bob):
    first, _, others = win(ann, SCRIPT_MS), win(ann, SCRIPT_MS), win(bob, SCRIPT_MS)
    moderator.get(HELD)
    moderator.post(evidence(first), {"decision": "void all"})
    assert ann.games.filter(result__voided=True, result__held=False).count() == 2
    assert held_games(bob) == {others.pk}


def test_the_evidence_is_for_those_who_may_change_results(client, client_of, ann):
    address, staff = evidence(win(ann, SCRIPT_MS)), member("Helper", is_staff=True)
    for outsider in (client, client_of(ann), client_of(staff)):
        assert outsider.get(address).status_code == 404
        assert outsider.post(address, {"decision": "clear"}).status_code == 404
    staff.user_permissions.add(Permission.objects.get(codename="change_result"))
    for page in (address, HELD, REPORTS):
        assert client_of(staff).get(page).status_code == 200


def test_a_moderator_sees_no_card_of_a_daily_that_is_still_open(moderator, ann):
    attempt = attempts.attempt_today(ann, 1)
    winning.rig(attempt.deal)
    page = moderator.get(evidence(played(attempt, winning.ACTIONS, SCRIPT_MS))).text
    assert "A person needs at least" in page
    assert "study-data" not in page
    assert "luckiest" not in page


def test_anyone_reports_a_profile_or_a_game_once(client, moderator, ann):
    result = win(ann, PERSON_MS)
    for page in (ann.get_absolute_url(), result.game.get_absolute_url()):
        assert f"{page}report/" in client.get(page if "players" in page else f"{page}replay/").text
        for text in ("First words", "Too <i>good</i>"):
            assert client.post(f"{page}report/", {"text": text}).status_code == 302
    assert moderator.get(REPORTS).text.count("Too &lt;i&gt;good") == Report.objects.count() == 2
    assert "Too &lt;i&gt;good" in moderator.get(evidence(result)).text
    assert (listed(), export(ann)["reports"]) == ([ann.username], [])

    moderator.post(evidence(result), {"decision": "clear"})
    reporter = Report.objects.get(game=None).reporter
    assert [report["text"] for report in export(reporter)["reports"]] == ["Too <i>good</i>"]
    delete_account(reporter)
    assert not Report.objects.exists()


def test_a_game_under_way_cannot_be_reported_and_a_long_report_keeps_its_words(client, ann):
    assert client.post(f"{solo_game(ann).get_absolute_url()}report/").status_code == 404
    refusal = client.post(f"{ann.get_absolute_url()}report/", {"text": "x" * 501})
    assert ("x" * 501 in refusal.text, Report.objects.count()) == (True, 0)
