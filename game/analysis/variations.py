"""The lines that a player tries on the analysis board, kept beside their game or position."""

from secrets import token_hex
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.accounts.reporting import reported
from game.accounts.templatetags.players import player_name
from game.analysis.models import VARIATION_ID_LENGTH, Variation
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


class Change(NamedTuple):
    """What a page makes of a variation, and what it took the variation to be until then."""

    step: int
    line: Line  # empty to delete it
    note: str | None  # None to leave it as it is
    line_was: Line
    note_was: str


def save(author: User, public_id: str, subject: Subject, change: Change) -> None:
    """Makes, changes or deletes the variation. Raises `Refused`.

    If that would lose what another tab has written, that is kept as a variation of its own.
    """
    step, line, note, *_ = change
    if line:
        _require_legal(subject, step, line)
    with transaction.atomic():
        lock_player(author)
        named = author.variations.filter(subject.selected, public_id=public_id, step=step)
        stored = named.first()
        if author.is_muted and note and not (stored and stored.note == note):
            raise Refused(ErrorCode.MUTED, "a moderator has muted you")
        fields = {"line": msgspec.to_builtins(line)} | ({} if note is None else {"note": note})
        if not line:
            named.delete()
        elif stored:
            named.update(**fields)
        else:
            _add(author, public_id, subject, step=step, **fields)
        if stored and _overwrites_unseen(stored, change):
            copy = {name: getattr(stored, name) for name in ("step", "line", "note")}
            _add(author, token_hex(VARIATION_ID_LENGTH // 2), subject, **copy)


def _overwrites_unseen(stored: Variation, change: Change) -> bool:
    plays = _plays(stored)
    if plays not in (change.line_was, change.line[: len(plays)]):
        return True
    replaces_note = change.note is not None or not change.line
    return replaces_note and stored.note not in ("", change.note_was, change.note)


def _add(author: User, public_id: str, subject: Subject, **fields: object) -> None:
    kept = author.variations
    if kept.filter(subject.selected).count() >= MOST_BESIDE_ONE or kept.count() >= MOST_IN_ALL:
        raise Refused(ErrorCode.TOO_MANY_ACTIONS, "you keep too many variations")
    made = {"author": author, **subject._asdict(), **fields}
    if not Variation.objects.get_or_create(public_id=public_id, defaults=made)[1]:
        raise Refused(ErrorCode.FORBIDDEN, "another variation has that id")


def _plays(variation: Variation) -> list[Move | DealRow]:
    return msgspec.convert(variation.line, list[Move | DealRow])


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
    plays = _plays(row)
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
