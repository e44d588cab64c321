"""The lines that a player tries on the analysis board, kept beside their game or position."""

from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.accounts.reporting import reported
from game.accounts.templatetags.players import player_name
from game.analysis.models import Variation
from game.engine.actions import DealRow, Move
from game.engine.errors import Illegal
from game.engine.visible import VisiblePosition, play_known
from game.mind.coach.lessons import states_of
from game.mind.coach.parting import Line
from game.play import access, long_work, replays
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import VariationInfo

MOST_BESIDE_ONE = 30
MOST_IN_ALL = 2000


class Subject(NamedTuple):
    """What variations start from: a finished game, or else a position's text."""

    game: Game | None = None
    position: str = ""

    @property
    def selected(self) -> Q:
        return Q(game=self.game, position=self.position)


def save(
    author: User, public_id: str, subject: Subject, step: int, line: Line, note: str | None
) -> None:
    """Makes the variation, or changes its line and, unless None, its note. Raises `Refused`."""
    _require_legal(subject, step, line)
    with transaction.atomic():
        lock_player(author)
        changes = {"line": msgspec.to_builtins(line)} | ({} if note is None else {"note": note})
        beside = author.variations.filter(subject.selected)
        if author.is_muted and note and not beside.filter(public_id=public_id, note=note).exists():
            raise Refused(ErrorCode.MUTED, "a moderator has muted you")
        if beside.filter(public_id=public_id, step=step).update(**changes):
            return
        if beside.count() >= MOST_BESIDE_ONE or author.variations.count() >= MOST_IN_ALL:
            raise Refused(ErrorCode.TOO_MANY_ACTIONS, "you keep too many variations")
        made = {"author": author, "step": step, **subject._asdict(), **changes}
        if not Variation.objects.get_or_create(public_id=public_id, defaults=made)[1]:
            raise Refused(ErrorCode.FORBIDDEN, "another variation has that id")


def _require_legal(subject: Subject, step: int, line: Line) -> None:
    if game := subject.game:
        with long_work.reading(game):
            states = states_of(game.opening(), (one for _, one in replays.timed_actions(game)))
    else:
        states = states_of(VisiblePosition.parse(subject.position).board(), [])
    if step >= len(states):
        raise Refused(ErrorCode.MALFORMED, "the game has no such step")
    board, seen = states[step].board, states[-1].seen
    known = frozenset(range(len(board.deck))) if game and access.may_know_deal(game) else seen
    try:
        play_known(board, line, known)
    except Illegal as fault:
        raise Refused(ErrorCode.MALFORMED, str(fault)) from None


def shown_to(viewer: User | None, subject: Subject, linked_id: str) -> list[VariationInfo]:
    """The viewer's own, and the one that a link names."""
    if viewer is None and not linked_id:
        return []
    wanted = Q(author=viewer) | Q(public_id=linked_id, author__is_active=True)
    rows = Variation.objects.filter(subject.selected, wanted).select_related("author")
    return [_info(row, viewer) for row in rows.order_by("step", "pk")]


def _info(row: Variation, viewer: User | None) -> VariationInfo:
    plays = msgspec.convert(row.line, list[Move | DealRow])
    if row.author == viewer:
        return VariationInfo(row.public_id, row.step, plays, row.note)
    blocked = viewer and viewer.blocks.filter(blocked=row.author).exists()
    note = "" if blocked else row.note
    return VariationInfo(row.public_id, row.step, plays, note, player_name(row.author))


@transaction.atomic
def report(variation: Variation, reporter: int | None = None) -> None:
    with_note = Variation.objects.filter(pk=variation.pk).exclude(note="")
    if with_note.update(reported_at=timezone.now()):
        reported.send(sender=Variation, key=variation.pk, reporter=reporter)
