"""Creating, joining, leaving and managing a club. Each function may raise `Refused`."""

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from game.accounts import nicknames
from game.accounts.models import User, lock_player
from game.accounts.names import name_key
from game.clubs import deals, live_matches, seasons
from game.clubs.models import MAX_MEMBERS, Club, Member, lock_club, new_secret
from game.events.models import Reminder
from game.events.planning import DOUBLE_SUBMISSION
from game.protocol.errors import ErrorCode, Refused
from game.social.models import Block

MAX_CLUBS = 20  # that one player belongs to

# Sent with `member` inside the transaction in which they leave or are removed.
member_leaving = Signal()


@transaction.atomic
def create_club(creator: User, nickname: str = "", **terms: object) -> Club:
    """The same request made twice in a row creates one club."""
    lock_player(creator)
    lately = timezone.now() - DOUBLE_SUBMISSION
    own = Club.objects.filter(members__player=creator, members__appointed=True)
    if duplicate := own.filter(created_at__gt=lately, **terms).first():
        return duplicate
    _require_room_for_another(creator)
    club = Club.objects.create(allow_bots=creator.is_bot, **terms)
    nicknames.remember(creator, nickname)
    club.members.create(player=creator, nickname=creator.nickname, appointed=True)
    return club


def join(club: Club, player: User, nickname: str = "") -> None:
    """An existing member can change their nickname this way."""
    with transaction.atomic():
        lock_player(player)
        club = lock_club(club.pk)
        others = list(club.members.exclude(player=player).select_related("player"))
        member, taken = club.members.filter(player=player).first(), _names_of(others)
        if member is None:
            _require_may_join(club, player, others)
        if nickname and name_key(nickname) in taken:
            raise Refused(ErrorCode.NAME_TAKEN, "someone here already has that name")
        nicknames.remember(player, nickname)
        if member is None:
            nickname = nickname or nicknames.made_unique(player.nickname, taken)
            club.members.create(player=player, nickname=nickname)
            rename_clashing_guests(player, others)
            if player.seats.filter(race__club_deal__club=club).exists():
                seasons.store_tables(club, seasons.open_months(club))
        elif nickname:
            club.members.filter(player=player).update(nickname=nickname)
    if member is None:
        deals.restore_attempts(club, player.pk)
    elif nickname and nickname != member.nickname:
        deals.change_nickname(club, player.pk, nickname)


def _require_room_for_another(player: User) -> None:
    if player.memberships.count() >= MAX_CLUBS:
        raise Refused(ErrorCode.TOO_MANY_ROOMS, f"a player belongs to at most {MAX_CLUBS} clubs")


def _require_may_join(club: Club, player: User, members: list[Member]) -> None:
    owner = club.owner()
    blocked = owner and Block.objects.filter(blocker=owner.player, blocked=player).exists()
    if blocked or club.barred.contains(player):
        raise Refused(ErrorCode.KICKED, "the owner does not let you in")
    if player.is_bot and not club.allow_bots:
        raise Refused(ErrorCode.NO_BOTS, "the owner has not allowed bot accounts in this club")
    if len(members) >= MAX_MEMBERS:
        raise Refused(ErrorCode.ROOM_FULL, f"a club has at most {MAX_MEMBERS} members")
    _require_room_for_another(player)


def rename_clashing_guests(newcomer: User, members: list[Member]) -> None:
    """If a guest's nickname is the name of the account that has joined, add a number to it."""
    for guest in members:
        if name_key(guest.nickname) == newcomer.name_key:
            guest.nickname = nicknames.made_unique(guest.nickname, _names_of(members))
            guest.save(update_fields=["nickname"])


def _names_of(members: list[Member]) -> set[str]:
    return {
        name_key(one.nickname) if one.player.is_guest else one.player.name_key for one in members
    }


def reset_nickname(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(nickname="")
    deals.change_nickname(member.club, member.player_id, "")


@transaction.atomic
def leave(member: Member, *, barred: bool = False) -> None:
    """When the last member leaves, the club is deleted.

    A `barred` member was removed by the owner. The club then gets a new link, since the old one
    would let them see its members and join again under another name.
    """
    deals.close_overdue(member.club)
    months = seasons.open_months(member.club)  # first: ending their attempt may close a deal
    deals.remove_player(member.club, member.player_id)
    member_leaving.send(sender=Member, member=member)
    Reminder.objects.filter(player=member.player_id, event__club_match__club=member.club).delete()
    if barred:
        live_matches.ban_player(member.club, member.player_id)
    club = lock_club(member.club_id)
    club.members.filter(pk=member.pk).delete()
    if barred:
        club.barred.add(member.player_id)
        _renew_secret(club)
    if club.members.exists():
        seasons.store_tables(club, months, without=member.player_id)
    else:
        club.delete()


@transaction.atomic
def hand_over(owner: Member, new_owner: Member) -> None:
    club = lock_club(owner.club_id)
    if club.owner() == owner and club.members.filter(pk=new_owner.pk).update(appointed=True):
        club.members.exclude(pk=new_owner.pk).update(appointed=False)


@transaction.atomic
def replace_link(club: Club) -> None:
    """Anyone with the new link can join, even a member who was removed."""
    _renew_secret(club)
    club.barred.clear()


def _renew_secret(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(secret=new_secret())


def change_settings(club: Club, name: str, *, allow_bots: bool = False, **terms: object) -> None:
    """The current deal is replaced only if nobody has played it."""
    stored = Club.objects.filter(pk=club.pk)
    altered = not stored.filter(**terms).exists()
    stored.update(name=name, allow_bots=allow_bots, **terms)
    if altered:
        deals.drop_if_unplayed(club)


def pin(owner: Member, message: str) -> None:
    author = owner.player if message else None
    Club.objects.filter(pk=owner.club_id).update(pinned=message, pinned_by=author)


@transaction.atomic
def delete_club(club: Club) -> None:
    """The club's races and their games are kept, but nobody can open the races."""
    deals.close_all(club)
    lock_club(club.pk).delete()
