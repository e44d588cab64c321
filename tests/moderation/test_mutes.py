import json

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from game.accounts import guests, nicknames
from game.accounts.guests import create_guest
from game.accounts.models import NicknameReport, User
from game.analysis import variations
from game.analysis.models import Variation
from game.arenas import chat as arena_chat
from game.arenas.models import ArenaRemark
from game.clubs import live_matches, membership
from game.engine.actions import DealRow
from game.events.planning import Plan
from game.moderation.models import Flag, Report
from game.moderation.mutes import clear_up_after, set_muted
from game.protocol.errors import Refused
from game.protocol.races import Phase, Reaction
from game.races import chat
from game.races.models import Remark
from tests.accounts.visitors import browser_of, member, sign_in, sign_up
from tests.privacy.test_nothing_survives import tables_with_mark
from tools.harness import winning
from tools.harness.arenas import arena_of
from tools.harness.players import game_in, play, room, running_race, solo_game

pytestmark = pytest.mark.django_db

PLAYERS, LINES = "/admin/accounts/user/", "/admin/moderation/reportedline/"
TOLD = "A moderator has muted you"


@pytest.fixture
def moderator():
    return browser_of(member("Boss", is_staff=True, is_superuser=True))


@pytest.fixture
def zoe():
    return member("Zoé")


class Mess:
    """A guest has written "xyzzy" wherever they can, and Zoé has reported all of it."""

    def __init__(self, zoe):
        self.guest = guest = create_guest()
        self.browser, hers = browser_of(guest), browser_of(zoe)
        self.club = membership.create_club(guest, "Xyzzy", name="Xyzzy club")
        membership.pin(self.club.owner(), "Xyzzy pinned")
        self.match = live_matches.start_now(self.club.owner(), "sprint", Plan("Xyzzy match"))
        self.arena = arena_of(guest, guest, zoe, plan=Plan("Xyzzy arena"))
        self.empty_arena = arena_of(guest, guest, plan=Plan("Xyzzy alone"))
        arena_chat.say(self.arena, guest.pk, text="xyzzy")
        self.own_rooms = [room(guest, public=True), room(guest, days=3)]
        self.room = room(zoe, guest)
        chat.say(self.room.pk, guest.pk, "xyzzy")
        play(game := solo_game(guest), winning.ACTIONS)
        self.subject = variations.Subject(game)
        self.write_note("xyzzy")

        chat.report(self.room.pk, Remark.objects.get().pk, zoe.pk)
        arena_chat.report(self.arena.pk, ArenaRemark.objects.get().pk, zoe.pk)
        nicknames.report(guest.pk, "Xyzzy", zoe.pk)
        for path in (self.club.path, self.arena.path):
            hers.post(f"{path}report/")
        hers.post(f"/variations/{'a' * 16}/report/")
        hers.post(f"/games/{game.public_id}/report/")
        self.browser.post(f"{zoe.get_absolute_url()}report/", {"text": "xyzzy"})

    def write_note(self, note):
        change = variations.Change(0, [DealRow()], note, line_was=[], note_was="xyzzy")
        variations.save(self.guest, "a" * 16, self.subject, change)


@pytest.fixture
def mess(zoe):
    return Mess(zoe)


# Each list, and its row about the guest.
ROWS = {
    PLAYERS: lambda mess: mess.guest,
    LINES: lambda mess: Remark.objects.get(),
    "/admin/arenas/arenaremark/": lambda mess: ArenaRemark.objects.get(),
    "/admin/moderation/reportednickname/": lambda mess: NicknameReport.objects.get(),
    "/admin/analysis/variation/": lambda mess: Variation.objects.get(),
    "/admin/clubs/club/": lambda mess: mess.club,
    "/admin/arenas/arena/": lambda mess: mess.arena,
    "/admin/moderation/report/": lambda mess: Report.objects.get(player=mess.guest),
}


def act(browser, page, action, row, **fields):
    return browser.post(page, {"action": action, "_selected_action": row.pk, **fields})


def is_muted(player):
    return User.objects.get(pk=player.pk).is_muted


def test_a_muted_player_cannot_chat_until_the_mute_is_lifted(moderator, mess):
    pk = mess.guest.pk
    lines = [
        lambda: chat.say(mess.room.pk, pk, "Hello"),
        lambda: chat.react(mess.room.pk, pk, next(iter(Reaction))),
        lambda: arena_chat.say(mess.arena, pk, text="Hello"),
    ]
    act(moderator, PLAYERS, "mute", mess.guest)
    for line in lines:
        with pytest.raises(Refused, match="muted"):
            line()
    assert Remark.objects.count() == 1
    act(moderator, PLAYERS, "unmute", mess.guest)
    for line in lines:
        line()


def test_every_form_that_takes_new_words_tells_a_muted_player(mess):
    set_muted(mess.guest, True)
    club = mess.club.path
    forms = [
        ("/races/", {"nickname": "New"}),
        ("/races/", {"seed": "New"}),
        ("/races/?seed=New", {"seed": "New"}),
        (f"{mess.room.get_absolute_url()}join/", {"nickname": "New"}),
        ("/arenas/", {"name": "New", "minutes": 30}),
        (f"{mess.arena.path}join/", {"nickname": "New"}),
        ("/clubs/", {"name": "New"}),
        (f"{club}join/", {"nickname": "New"}),
        (f"{club}settings/", {"name": "New", "every": "day", "zone": "UTC"}),
        (f"{club}pin/", {"message": "New"}),
        (f"{club}matches/", {"kind": "sprint", "title": "New"}),
    ]
    for path, form in forms:
        assert TOLD in mess.browser.post(path, {"suits": 1, **form}).text, path
    with pytest.raises(Refused, match="muted"):
        mess.write_note("New")


def test_a_muted_player_still_plays_and_keeps_or_removes_their_old_words(mess, zoe):
    set_muted(mess.guest, True)
    club = mess.club.path
    forms = [
        ("/races/", {"nickname": "Xyzzy"}),
        (f"{room(zoe).get_absolute_url()}join/", {"nickname": "Xyzzy"}),
        (f"{club}settings/", {"name": "Xyzzy club", "every": "week", "zone": "UTC"}),
        (f"{club}pin/", {"message": ""}),
        (f"{club}matches/", {"kind": "sprint"}),
    ]
    for path, form in forms:
        assert mess.browser.post(path, {"suits": 1, **form}).status_code == 302, path
    mess.write_note("xyzzy")
    mess.write_note("")
    assert play(game_in(running_race(zoe, mess.guest), mess.guest), winning.ACTIONS).over


def test_a_mute_follows_a_guest_into_any_account_but_a_moderators(zoe):
    def muted_browser():
        set_muted(guest := create_guest(), True)
        return browser_of(guest)

    sign_up(browser := muted_browser(), "Noël")
    assert json.loads(browser.post("/accounts/export/").content)["account"]["muted"]
    sign_in(muted_browser(), "Zoé")
    guests.merge(create_guest(), User.objects.get(pk=zoe.pk))
    assert is_muted(zoe)
    maud = member("Maud", is_staff=True)
    sign_in(muted_browser(), "Maud")
    assert not is_muted(maud)


@pytest.mark.parametrize("page", ROWS)
def test_one_step_from_any_list_mutes_and_leaves_none_of_their_words(moderator, mess, zoe, page):
    row = ROWS[page](mess)
    assert "Only the mute can be undone." in act(moderator, page, "clear_up", row, ask_first=1).text
    assert not is_muted(mess.guest)
    assert act(moderator, page, "clear_up", row).status_code == 302
    assert tables_with_mark() == []
    assert (is_muted(mess.guest), is_muted(zoe)) == (True, False)
    assert LogEntry.objects.get().object_repr == f"user {mess.guest.pk}"
    assert not Flag.objects.exists()


def test_clearing_up_closes_their_own_rooms_and_spares_what_others_use(mess, zoe):
    race = running_race(mess.guest, zoe)
    hers = membership.create_club(zoe, name="Spinners")
    membership.join(hers, mess.guest)
    chat.say(mess.room.pk, zoe.pk, "Hello")
    clear_up_after(mess.guest)
    for row in (*mess.own_rooms, mess.room, mess.match, race, mess.arena, mess.empty_arena, hers):
        row.refresh_from_db()
    assert all(one.ended_at for one in (*mess.own_rooms, mess.empty_arena))
    assert (mess.room.phase, mess.match.phase, race.phase) == (Phase.LOBBY,) * 2 + (Phase.RACING,)
    assert (mess.arena.ended_at, hers.name) == (None, "Spinners")
    assert Remark.objects.get().text == "Hello"
    assert Variation.objects.get().line


def test_clearing_up_reaches_the_account_that_a_reported_guest_has_become(moderator, mess):
    sign_up(mess.browser, "Noël")
    act(moderator, "/admin/moderation/reportednickname/", "clear_up", NicknameReport.objects.get())
    assert User.objects.get(username="Noël").is_muted
    assert tables_with_mark() == []


def test_a_reporters_reports_go_unless_someone_else_made_them_too(moderator, mess, zoe):
    lists = [page for page in ROWS if page != PLAYERS]
    link = f"{PLAYERS}?id={zoe.pk}"
    assert all(link in moderator.get(page).text for page in lists)
    assert list(moderator.get(link).context["cl"].result_list) == [zoe]
    chat.report(mess.room.pk, Remark.objects.get().pk, member("Noël").pk)
    report = Report.objects.get(reporter=zoe)
    act(moderator, "/admin/moderation/report/", "clear_up_after_reporters", report)

    def waiting(page):
        listing = moderator.get(page)
        return listing.context["cl"].model_admin.waiting(listing.wsgi_request).count()

    assert [page for page in lists if waiting(page)] == [LINES, "/admin/moderation/report/"]
    assert Report.objects.get().reporter == mess.guest


def test_who_reported_follows_a_guest_and_is_kept_only_until_it_is_dealt_with(moderator, zoe):
    race, guest = room(zoe), create_guest()
    for text in ("One", "Two"):
        chat.say(race.pk, zoe.pk, text)
    one, two = race.remarks.order_by("pk")
    noel = member("Noël")
    for line, reporter in ((one, guest), (two, guest), (one, noel)):
        chat.report(race.pk, line.pk, reporter.pk)
    sign_in(browser := browser_of(guest), "Noël")
    assert len(json.loads(browser.post("/accounts/export/").content)["reported_words"]) == 2
    act(moderator, LINES, "keep", one)
    assert Flag.objects.values_list("reporter", "key").get() == (noel.pk, two.pk)


def test_clearing_up_needs_the_right_to_change_users_and_spares_staff(mess):
    maud = member("Maud", is_staff=True)
    maud.user_permissions.add(Permission.objects.get(codename="change_reportedline"))
    act(browser := browser_of(maud), LINES, "clear_up", Remark.objects.get())
    assert not is_muted(mess.guest)
    maud.user_permissions.add(Permission.objects.get(codename="change_user"))
    act(browser, LINES, "clear_up", Remark.objects.get())
    assert is_muted(mess.guest)
    for action in ("mute", "clear_up"):
        act(browser, PLAYERS, action, colleague := member(action, is_staff=True))
        assert not is_muted(colleague)
