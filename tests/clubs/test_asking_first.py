"""Nothing that cannot be undone is one tap away."""

import re
from datetime import timedelta

from game.clubs import live_matches
from game.events.planning import Plan
from tests.clubs.staging import member


def test_the_only_buttons_that_act_at_once_join_start_or_remind(club, clock, client_of, ann, guest):
    match = live_matches.plan(
        member(club, ann), "sprint", Plan(starts_at=clock.moment + timedelta(days=1))
    )
    pages = ("", "members/", f"members/{member(club, guest).pk}/", "settings/")
    html = "".join(client_of(ann).get(club.path + page).text for page in pages)
    posted_to = set(re.findall(rf'action="{club.path}([^"]*)"', html))
    assert posted_to == {"run/", *(f"matches/{match.pk}/{do}/" for do in ("join", "remind"))}


def test_each_question_changes_nothing_until_it_is_answered(club, clock, client_of, ann, guest):
    def state():
        club.refresh_from_db()
        reports = guest.nickname_reports.count()
        return club.matches.count(), club.reported_name, reports, member(club, guest).nickname

    match = live_matches.plan(
        member(club, ann), "sprint", Plan(starts_at=clock.moment + timedelta(days=1))
    )
    gus = f"members/{member(club, guest).pk}"
    for page, label in {
        f"matches/{match.pk}/cancel/": "Call off the match",
        "report/": "Report the name",
        f"{gus}/report/": "Report the name",
        f"{gus}/reset/": "Reset the nickname",
    }.items():
        before = state()
        assert f">{label}</button>" in client_of(ann).get(club.path + page).text
        assert state() == before
        client_of(ann).post(club.path + page)
        assert state() != before


def test_leaving_says_what_becomes_of_the_club(club, client_of, ann, bob, guest):
    def warning_for(player):
        return client_of(player).get(f"{club.path}leave/").text

    assert "You can come back with the link." in warning_for(bob)
    assert "will become its owner" in warning_for(ann)
    club.members.exclude(player=ann).delete()
    assert "it will be deleted" in warning_for(ann)
