"""Keeps clubs up to date with changes to races and accounts."""

from contextlib import suppress
from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.nicknames import nickname_erased
from game.accounts.personal_data import data_requested
from game.clubs import membership, seasons
from game.clubs.models import Club, ClubMatch, Member, lock_club
from game.events.models import Event
from game.play.models import Game
from game.play.naming import nickname_sought
from game.privacy.deletion import player_withdrawn
from game.protocol.errors import Refused
from game.races import matches
from game.races.models import Race


@receiver(matches.round_opened)
def follow_new_match(race: Race, previous: Race, **_: object) -> None:
    """After "Play again", the club's match is the new one, to which the room has moved."""
    if race.round == 1:
        ClubMatch.objects.filter(race__match=previous.match_id).update(race=race)


@receiver(post_delete, sender=ClubMatch)
def delete_event(instance: ClubMatch, **_: object) -> None:
    Event.objects.filter(pk=instance.event_id).delete()


@receiver(guest_adopted)
def move_memberships(guest: User, account: User, **_: object) -> None:
    """Must run after `game.races` has moved the guest's seats, since seasons count seats."""
    theirs = {*guest.memberships.values_list("club", flat=True)}
    for club_pk in sorted(theirs.union(guest.season_rows.values_list("club", flat=True))):
        with suppress(Refused):
            club = lock_club(club_pk)
            _move_membership(club, guest, account)
            _move_seasons(club, guest, account)
    guest.pinned_in.update(pinned_by=account)
    account.barred_from.add(*guest.barred_from.all())


def _move_membership(club: Club, guest: User, account: User) -> None:
    """If both are members, the older membership is kept, and owns the club if either did."""
    both = list(club.members.filter(player__in=[guest, account]))
    if not both:
        return
    club.members.filter(pk__in=[one.pk for one in both[1:]]).delete()
    appointed = any(one.appointed for one in both)
    nickname = (both[0].nickname or both[-1].nickname) if account.is_guest else ""
    kept = club.members.filter(pk=both[0].pk)
    kept.update(player=account, nickname=nickname, appointed=appointed)
    membership.rename_clashing_guests(account, list(club.members.select_related("player")))


def _move_seasons(club: Club, guest: User, account: User) -> None:
    for row in club.season_rows.filter(player=guest):
        club.season_rows.filter(month=row.month, player=account).delete()
        club.season_rows.filter(pk=row.pk).update(player=account)
        seasons.store_table(club, row.month)


@receiver(nickname_sought)
def recall_nickname(game: Game, viewer: int, **_: object) -> str | None:
    """The guest's nickname in a club to which the viewer also belongs."""
    shared = Member.objects.filter(player=game.player, club__members__player=viewer)
    return shared.exclude(nickname="").values_list("nickname", flat=True).last()


@receiver(nickname_erased)
def forget_nickname(guest: User, **_: object) -> None:
    guest.memberships.update(nickname="")


@receiver(player_withdrawn)
def leave_clubs(player: User, **_: object) -> None:
    """A banned player is removed as the owner would remove them. Any other just leaves."""
    player.pinned_in.update(pinned="", pinned_by=None)
    for member in player.memberships.select_related("club").order_by("club"):
        with suppress(Refused):
            membership.leave(member, barred=not player.is_active)


@receiver(data_requested)
def export_clubs(account: User, **_: object) -> dict[str, Any]:
    """Leaves out the clubs' codes, since an export may be shared."""
    of_club = {"club_name": F("club__name")}
    return {
        "clubs": [
            {"name": one.club.name, "joined_at": one.joined_at, "owner": one.club.owner() == one}
            for one in account.memberships.select_related("club")
        ],
        "club_seasons": list(
            account.season_rows.order_by("month").values(
                "month", "place", "points", "wins", **of_club
            )
        ),
        "club_matches": list(
            ClubMatch.objects.filter(event__organiser=account).values(
                "kind", starts_at=F("event__starts_at"), **of_club
            )
        ),
        "club_messages": list(account.pinned_in.values("pinned", club_name=F("name"))),
    }
