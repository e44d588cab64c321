"""All that the site stores about a player, for the privacy page.

Tests hold this to the models, to the export and to what deleting a player leaves.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class StoredData(NamedTuple):
    what: "StrOrPromise"
    how_long: "StrOrPromise"
    # Each model, with the section of the export that gives it. None if the export leaves these out.
    models: dict[str, str | None]

    @property
    def exported(self) -> bool:
        return all(self.models.values())


_UNTIL_DELETED = _("Until you delete it, or your account")
_WITHOUT_NAME = _("For good. If you delete your account, they stay without your name.")

STORED_DATA = (
    StoredData(
        _(
            "Your name or nickname, your settings, any e-mail address that you give, when you "
            "joined, were invited and last signed in, and your password’s hash"
        ),
        _("Until you delete your account"),
        {
            "accounts.User": "account",
            "account.EmailAddress": "addresses",
            "invitations.Invitee": "invited_at",
        },
    ),
    StoredData(
        _("The tokens that you make for programs"), _UNTIL_DELETED, {"accounts.Token": "tokens"}
    ),
    StoredData(
        _("Your passkeys, and a moderator’s second factor and recovery codes"),
        _UNTIL_DELETED,
        {"mfa.Authenticator": "authenticators"},
    ),
    StoredData(
        _("Your games, with every move and its time, and your time zone for a daily deal"),
        _(
            "For good. If you delete your account, imported and offline games go, and the others "
            "stay without your name."
        ),
        {
            **dict.fromkeys(("play.Game", "play.Entry", "play.PackedLog", "play.Result"), "games"),
            "dailies.TryZone": "daily_tries",
        },
    ),
    StoredData(
        _("Your places in races, arenas and clubs’ seasons, and the events that you organise"),
        _WITHOUT_NAME,
        {
            "races.Race": "races",
            "races.Seat": "races",
            "ladder.LadderRace": "ladder",
            "arenas.Entrant": "arenas",
            "arenas.Pairing": "arenas",
            "clubs.SeasonRow": "club_seasons",
            "clubs.ClubMatch": "club_matches",
            "events.Event": "events",
        },
    ),
    StoredData(
        _("Your rows on the leaderboards, your ratings, and your tries at puzzles"),
        _("Until you delete your account"),
        {
            "leaderboards.Standing": "records",
            "leaderboards.Tally": "records",
            "leaderboards.RatingChange": "records",
            "puzzles.PuzzleRating": "puzzles",
            "puzzles.FirstTry": "puzzles",
        },
    ),
    StoredData(
        _("The coach’s reports on your games, your drills, and your variations with their notes"),
        _("Until you delete your account. The reports then go within 30 days."),
        {
            "analysis.Job": "analyses",
            "analysis.Drill": "drills",
            "analysis.Variation": "variations",
        },
    ),
    StoredData(
        _("The positions that you have had analysed"),
        _("One week"),
        {"analysis.Evaluation": "analysed_positions"},
    ),
    StoredData(
        _("What you say in a room or an arena"),
        _("As long as that room or arena, or until you delete your account"),
        {"races.Remark": "chat", "arenas.ArenaRemark": "arena_chat"},
    ),
    StoredData(
        _("Your clubs, the players whom you follow or block, your challenges and your reminders"),
        _UNTIL_DELETED,
        {
            "clubs.Club": "clubs",
            "clubs.Member": "clubs",
            "social.Follow": "following",
            "social.Block": "blocked",
            "social.Challenge": "challenges",
            "events.Reminder": "reminders",
        },
    ),
    StoredData(
        _("Your notifications, and the devices and time zone for which you turned them on"),
        _("A notification for two weeks, and a device until you turn it off"),
        {"notices.Notice": "notices", "notices.Destination": "notice_choices"},
    ),
    StoredData(
        _("The fair-play checks of your games, and your message if you ask for a review"),
        _("As long as the game. Your message goes with your account."),
        {"holds.Screening": "holds"},
    ),
    StoredData(
        _("The reports that you make"),
        _("Until a moderator has dealt with them"),
        {"moderation.Report": "reports", "moderation.Flag": "reported_words"},
    ),
    StoredData(
        _("Reports of your nickname, the rooms that removed you, and what you did as a moderator"),
        _("Until you delete your account. A moderator’s history then stays without their name."),
        dict.fromkeys(("accounts.NicknameReport", "races.Ban", "admin.LogEntry")),
    ),
    StoredData(
        _("Your sessions, a code for another device, whether you are online or waiting for a seat"),
        _("A session for a year, and the rest for a week at most"),
        dict.fromkeys(
            ("sessions.Session", "accounts.DeviceCode", "social.Presence", "races.Latecomer")
        ),
    ),
)
