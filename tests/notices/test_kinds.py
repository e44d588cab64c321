"""When each kind of notice is sent, and when it is not."""

from datetime import UTC, datetime

import pytest

from game.accounts import nicknames
from game.accounts.guests import create_guest
from game.holds import checking
from game.notices import waking_hours
from game.notices.transports import SITE
from game.races import chat, lifecycle, lobby, matches
from game.races.formats.ghost import GhostRace
from game.races.models import Remark
from game.races.notices import remind_of_closing_races
from game.social import challenges, relations
from tests.accounts.visitors import member
from tests.notices.causes import challenge, run
from tests.races.staging import STOP, connect, finished_solo
from tools.harness.players import account, game_in, let_time_pass, play, room
from tools.harness.winning import ACTIONS

ENDINGS = {
    "withdrawn": lambda sent: challenges.dismiss(sent.pk, sent.challenger_id),
    "declined": lambda sent: challenges.decline(sent.pk, sent.challenged_id),
    "blocked": lambda sent: relations.block(sent.challenged_id, sent.challenger_id),
    "banned": lambda sent: type(sent.challenged).objects.update(is_active=False),
}


@pytest.mark.parametrize(
    ("ending", "days"),
    [
        (ending, days)
        for ending in ENDINGS
        for days in (None, 1)
        if (ending, days) != ("withdrawn", 1)
    ],
)
def test_a_challenge_that_has_ended_is_not_sent(ann, bob, subscribe, deliver, ending, days):
    device = subscribe(bob)
    ENDINGS[ending](challenge(ann, bob, days=days))
    deliver()
    assert device.messages == []


def test_a_challenge_that_a_worker_finds_too_late_is_not_sent(ann, bob, subscribe, deliver):
    device = subscribe(bob)
    challenge(ann, bob)
    deliver(minutes=3)
    assert device.messages == []


def test_a_rivals_run_gives_nothing_away(ann, bob, cy, subscribe, deliver):
    def told_after(actions, reader):
        device, race = subscribe(reader), room(ann, reader, days=3)
        run(race, ann, actions)
        deliver()
        [message] = device.messages
        assert message["url"] == f"http://testserver/races/{race}/"
        return message["title"], message["body"]

    expected = f"{ann} has played", "Your turn · Any time, closes in 3\xa0days"
    assert told_after(ACTIONS, bob) == told_after([STOP], cy) == expected


@pytest.mark.parametrize(
    ("topics", "title"),
    [((), "{} has played"), (("turns", "results"), "You won your any-time race")],
)
def test_the_run_that_closes_a_race_is_one_message(ann, bob, subscribe, deliver, topics, title):
    device, race = subscribe(ann, *topics), challenge(ann, bob, days=1).race
    run(race, ann)
    run(race, bob, [["forfeit"]])
    deliver()
    assert device.titles == [title.format(bob)]


def test_a_rematch_is_a_challenge(ann, bob, subscribe, deliver):
    race = challenge(ann, bob, days=1).race
    for player in (ann, bob):
        run(race, player)
    asker, asked = subscribe(bob), subscribe(ann)
    matches.open_next_round(race.pk, bob.pk, new_match=True)
    deliver()
    assert (asker.titles, asked.titles) == ([], [f"{bob} challenges you to a race"])


@pytest.mark.parametrize("how", ["watching", "visited", "left", "blocks", "blocks later"])
def test_a_run_is_not_sent_to_a_player_who(ann, bob, subscribe, deliver, how):
    device, race = subscribe(bob), room(ann, bob, days=1)
    if how == "watching":
        connect(race, bob)
    if how == "blocks":
        relations.block(bob.pk, ann.pk)
    run(race, ann)
    if how == "visited":
        device.client.get(race.get_absolute_url())
    if how == "left":
        lobby.leave(race.pk, bob.pk)
    if how == "blocks later":
        relations.block(bob.pk, ann.pk)
    deliver()
    assert device.messages == []


@pytest.mark.parametrize(
    ("zone", "hours"),
    # It closes at noon UTC, which is 14:00 in Paris, 05:00 in Los Angeles and 00:00 in Auckland.
    [
        ("Europe/Paris", 3),
        ("America/Los_Angeles", 8),
        ("Pacific/Auckland", 3),
        ("America/New_York", 11),
    ],
)
def test_an_unplayed_race_is_recalled_once_in_waking_hours(
    ann, bob, subscribe, deliver, clock, zone, hours
):
    played, waiting = subscribe(ann, zone=zone), subscribe(bob, zone=zone)
    race = room(ann, bob, days=1)
    run(race, ann)
    waiting.client.get(race.get_absolute_url())
    reminded = []
    for hours_left in range(23, 0, -1):
        clock.advance(hours=1)
        remind_of_closing_races()
        deliver()
        reminded += [hours_left] * (len(waiting.posts) - len(reminded))
    assert (reminded, played.titles) == ([hours], [])
    assert waiting.titles == [f"Your race closes in {hours}\xa0hours"]


def test_a_reminder_that_an_outage_has_delayed_waits_for_the_morning(
    ann, subscribe, deliver, clock
):
    device = subscribe(ann, zone="UTC")
    clock.moment = datetime(2026, 6, 18, 9, tzinfo=UTC)
    room(ann, days=1)
    clock.advance(hours=12, minutes=1)
    remind_of_closing_races()
    deliver(hours=5)
    assert device.titles == []
    deliver(hours=6)
    assert device.titles == ["Your race closes in 59\xa0minutes"]


def test_the_longest_lead_covers_the_night_when_clocks_go_back(clock):
    closes_at = datetime(2026, 10, 25, 9, 59, tzinfo=UTC)  # 10:59 in Paris
    clock.moment = closes_at - waking_hours.LONGEST_LEAD
    assert not waking_hours.is_time_to_remind(closes_at, "Europe/Paris")
    clock.advance(minutes=2)
    assert waking_hours.is_time_to_remind(closes_at, "Europe/Paris")


@pytest.mark.parametrize("racer", ["winner", "loser", "blocked", "owner"])
def test_a_ghosts_player_hears_when_someone_else_beats_it(ann, bob, subscribe, deliver, racer):
    device, ghost = subscribe(ann, "ghosts"), finished_solo(ann, [*ACTIONS[:-1], STOP])
    player = ann if racer == "owner" else bob
    if racer == "blocked":
        relations.block(ann.pk, bob.pk)
    race = GhostRace.against(player, ghost)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, player), [STOP] if racer == "loser" else ACTIONS)
    let_time_pass(race, race.time_limit)
    lifecycle.sweep()
    deliver()
    assert device.titles == ([f"{bob} beat your ghost"] if racer == "winner" else [])


@pytest.mark.parametrize("newcomer", [account, create_guest])
def test_a_beaten_ghost_leads_only_to_a_game_that_its_player_could_find(ann, newcomer):
    ghost, winner = finished_solo(ann, [*ACTIONS[:-1], STOP]), newcomer()
    race = GhostRace.against(winner, ghost)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, winner), ACTIONS)
    shown = ghost if winner.is_guest else game_in(race, winner)
    assert [one.message.path for one in SITE.unseen(ann)] == [f"/games/{shown.public_id}/race/"]


def test_a_moderator_is_told_what_waits_and_none_of_its_words(ann, bob, subscribe, deliver):
    boss = subscribe(member("Boss", is_staff=True, is_superuser=True), "reports", "holds")
    others = [subscribe(one, "reports", "holds") for one in (ann, member("Aide", is_staff=True))]
    race = room(ann, bob)
    chat.say(race.pk, bob.pk, "rude")
    chat.report(race.pk, race.remarks.get().pk)
    nicknames.report(create_guest().pk, "Rude")
    others[0].client.post(f"/players/{bob}/report/", {"text": "rude"})
    deliver()
    checking.set_held(finished_solo(bob).result, True)
    deliver(minutes=1)
    reports, holds = boss.messages
    assert (reports["title"], reports["url"]) == (
        "Reports need a moderator",
        "http://testserver/admin/",
    )
    assert sorted(reports["body"].split(" · ")) == [
        "Reported chat: 1",
        "Reported nicknames: 1",
        "Reported players and games: 1",
    ]
    assert holds["url"] == "http://testserver/admin/holds/screening/"
    assert [device.messages for device in others] == [[], []]


def test_a_report_that_has_been_dealt_with_is_not_sent(ann, subscribe, deliver):
    boss, race = subscribe(member("Boss", is_staff=True, is_superuser=True), "reports"), room(ann)
    chat.say(race.pk, ann.pk, "rude")
    chat.report(race.pk, race.remarks.get().pk)
    chat.remove(Remark.objects.all())
    deliver()
    assert boss.messages == []
