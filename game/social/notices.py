"""Notices of what one player does to another. A player whom the reader has blocked causes none."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from game.accounts.templatetags.players import player_name
from game.internals.prepared import prepared
from game.notices import posting
from game.notices.kinds import Kind, Message, naming
from game.notices.models import Notice
from game.notices.phrases import time_left_text
from game.notices.topics import Topic
from game.notices.transports import SITE
from game.play.ending import result_recorded
from game.play.models import Game, Result
from game.play.phrases import suits_text
from game.races.lifecycle import race_finished
from game.races.matches import round_opened
from game.races.models import WINNING, Race, Seat
from game.races.notices import AMONG_FRIENDS, SeatKind, rivals_of, seats_by_player
from game.races.templatetags.races import few_nicknames, terms_line
from game.social.models import Block, Challenge


class LiveChallenge(Kind[Challenge]):
    name = "challenge"
    topic = Topic.CHALLENGES
    icon = "flag"
    is_news = False

    def subjects(self) -> QuerySet[Challenge]:
        return Challenge.objects.filter(challenger__is_active=True).select_related("challenger")

    def message(self, subject: Challenge, notice: Notice) -> Message | None:
        if subject.status != "pending":
            return None
        title = gettext("%(name)s challenges you to a race")
        rated = [gettext("Rated race")] if subject.rated else []
        left = gettext("Answer within %(time)s") % {"time": time_left_text(subject.expires_at)}
        return Message(
            naming(title, name=player_name(subject.challenger)),
            " · ".join([suits_text(subject.suits), *rated, left]),
            subject.challenger.get_absolute_url(),  # every page shows the challenge
        )


class AnyTimeChallenge(SeatKind):
    """Also a rematch, which seats its players in the same way."""

    name = "anytime_challenge"
    topic = Topic.CHALLENGES
    icon = "flag"
    is_news = False

    def subjects(self) -> QuerySet[Seat]:
        waiting = Seat.objects.filter(game=None, race__ended_at=None, race__host__is_active=True)
        return waiting.select_related("race__deal", "race__match")

    def message(self, subject: Seat, notice: Notice) -> Message | None:
        hosts = [
            seat for seat in _welcome_rivals(subject) if seat.player_id == subject.race.host_id
        ]
        if not hosts:
            return None
        title = naming(gettext("%(name)s challenges you to a race"), name=few_nicknames(hosts))
        return Message(title, terms_line(subject.race), subject.race.get_absolute_url())


class RivalRan(SeatKind):
    """It says who, and never how they did, since the reader may have yet to play."""

    name = "rival_ran"
    topic = Topic.TURNS
    icon = "clock"

    def message(self, subject: Seat, notice: Notice) -> Message | None:
        earlier, new = _runs_seen_and_new(subject)
        if not (ran := new or earlier):
            return None
        race, title = (
            subject.race,
            ngettext("%(names)s has played", "%(names)s have played", len(ran)),
        )
        if race.ended_at:
            body = gettext("The race is over. See the results.")
        elif subject.game is None:
            body = f"{gettext('Your turn')} · {race.format.timing_text(race)}"
        else:
            body = gettext("See where you stand.")
        return Message(naming(title, names=few_nicknames(ran)), body, race.get_absolute_url())

    def seen(self, subject: Seat, notice: Notice) -> bool:
        return not _runs_seen_and_new(subject)[1] or super().seen(subject, notice)


class GhostBeaten(Kind[Seat]):
    """Its subject is the winner's seat."""

    name = "ghost_beaten"
    topic = Topic.GHOSTS
    icon = "bolt"

    def subjects(self) -> QuerySet[Seat]:
        standing = Seat.objects.filter(game__result__voided=False, game__result__held=False)
        return standing.filter(player__is_active=True).select_related("player", "game", "race")

    def message(self, subject: Seat, notice: Notice) -> Message | None:
        winner, game, reader = subject.player, subject.game, notice.player_id or 0
        if not (winner and game) or winner.pk in (reader, *_blocked_by(reader)):
            return None
        # The room is unlisted. An account's game is on their profile, and a guest's is nowhere.
        title = naming(gettext("%(name)s beat your ghost"), name=player_name(winner))
        if not winner.is_guest:
            return Message(title, gettext("Race theirs in return."), _ghost_path(game))
        own = Game.objects.filter(pk__in=subject.race.seats.values("ghost"), player=reader).first()
        return Message(title, gettext("Try that deal again."), _ghost_path(own)) if own else None


def _ghost_path(game: Game) -> str:
    return reverse("races:ghost", args=[game.public_id])


def post_challenge(challenge: Challenge) -> None:
    if challenge.race:
        _post_to_invited(challenge.race)
    else:
        posting.post(LiveChallenge, {challenge.challenged_id: challenge.pk}, challenge.expires_at)


def note_shown(challenge_pks: Collection[int]) -> None:
    """These challenges are on their receivers' screens, so nothing need be sent."""
    for challenge in Challenge.objects.filter(pk__in=challenge_pks):
        theirs = Notice.objects.filter(player=challenge.challenged_id)
        if challenge.days:
            seats = Seat.objects.filter(race=challenge.race_id)
            SITE.mark_seen(theirs.filter(kind=AnyTimeChallenge.name, subject__in=seats))
        else:
            SITE.mark_seen(theirs.filter(kind=LiveChallenge.name, subject=challenge.pk))


@receiver(round_opened)
def post_rematch(race: Race, **_: object) -> None:
    if not race.format.shared_start:
        _post_to_invited(race)


def _post_to_invited(race: Race) -> None:
    invited = race.seats.exclude(player=race.host_id)
    posting.post(AnyTimeChallenge, seats_by_player(invited), race.closes_at)


@receiver(result_recorded)
def post_run(result: Result, **_: object) -> None:
    game = result.game
    if game.rules.staggered:
        blocks = Block.objects.filter(blocker=OuterRef("player"), blocked=game.player_id)
        rivals = Seat.objects.filter(AMONG_FRIENDS, ~Exists(blocks), race__seats__game=game)
        posting.post(RivalRan, seats_by_player(rivals.exclude(game=game)))


@receiver(race_finished)
def post_beaten_ghosts(race: Race, **_: object) -> None:
    if race.ranked:  # so it has no person's ghost, whose deal would no longer be secret
        return
    ghosts = race.seats.filter(ghost__player__isnull=False, place__gt=1)
    for owner in ghosts.values_list("ghost__player", flat=True):
        if winner := race.seats.filter(WINNING).exclude(player=owner).first():
            posting.post(GhostBeaten, {owner: winner.pk})


def _runs_seen_and_new(seat: Seat) -> tuple[list[Seat], list[Seat]]:
    """The rivals who ran before the player last looked, and since. A racer at the table looks."""
    looked_at = (
        max(seat.seen_at, seat.game.ended_at or timezone.now()) if seat.game else seat.seen_at
    )
    runs: tuple[list[Seat], list[Seat]] = [], []
    for rival in _welcome_rivals(seat):
        if rival.game and rival.game.ended_at:
            runs[rival.game.ended_at > looked_at].append(rival)
    return runs


def _welcome_rivals(seat: Seat) -> list[Seat]:
    blocked = _blocked_by(seat.player_id or 0)
    return [rival for rival in rivals_of(seat) if rival.player_id not in blocked]


@prepared
def _blocked_by(player: int) -> QuerySet[Block, int]:
    return Block.objects.filter(blocker=player).values_list("blocked", flat=True)
