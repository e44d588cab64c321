"""What is known just before each new card shows: the unseen faces, and the cues on the table."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from game.engine.actions import Move
from game.engine.board import COLUMN_COUNT, Board, CardId, Pile
from game.mind.tables import FACES, UNKNOWN, Table, after, face, turns_a_card
from game.screening.cues import Cue, History
from game.screening.reveals import Reveal


class Bet(NamedTuple):
    number: int  # of the action that showed the card
    dealt: bool  # in a row, rather than turned
    cues: list[Cue]
    unseen: bytes  # how many of each face, this card included
    came: int  # the card's face


def bets_of(opening: Board, reveals: Sequence[Reveal]) -> Iterator[Bet]:
    """One for each new card that a move turned or a row brought, a row's from left to right."""
    faces, shown = [face(card) for card in opening.deck], opening.face_up()
    unseen = bytearray(FACES)
    for card, its_face in enumerate(faces):
        unseen[its_face] += card not in shown
    for reveal, cues_by_card in zip(reveals, _cues(reveals, faces), strict=True):
        dealt = not isinstance(reveal.action, Move)
        for card, cues in cues_by_card.items():
            if card in reveal.cards:
                yield Bet(reveal.number, dealt, cues, bytes(unseen), faces[card])
                unseen[faces[card]] -= 1
        # A row can complete a run and so turn a card, which is too rare to bet on.
        for card in reveal.cards - cues_by_card.keys():
            unseen[faces[card]] -= 1


def _cues(reveals: Sequence[Reveal], faces: list[int]) -> Iterator[dict[CardId, list[Cue]]]:
    """For each reveal, the cues of each card that it shows."""

    @cache
    def column_seen(pile: Pile, hidden: int) -> bytes:
        return bytes([UNKNOWN] * hidden + [faces[card] for card in pile[hidden:]])

    def see(board: Board) -> Table:
        """As `tables.see`, but a move changes only two columns."""
        return tuple(map(column_seen, board.columns, board.face_down))

    history = History()
    for reveal in reveals:
        for earlier, move in reveal.approach:
            history.note_move(see(earlier), (move.source, move.count, move.target))
        board, action = reveal.before, reveal.action
        table = see(board)
        if isinstance(action, Move):
            step = action.source, action.count, action.target
            ending, cover = after(table, step), table[action.source][-action.count]
            cues = history.turn_cues(ending, step, cover, board.deals_left)
            yield {
                board.columns[index][len(ending[index]) - 1]: cues
                for index in (action.source, action.target)
                if turns_a_card(ending[index])
            }
            history.note_turn()
        else:
            row = board.stock[:COLUMN_COUNT]
            each = history.row_cues(table, board.deals_left, [faces[card] for card in row])
            yield dict(zip(row, each, strict=True))
            history = History()
