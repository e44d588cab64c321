"""Choosing a move from what a client is sent, with no help from the engine."""

from typing import Any

from benchmarks.race_deduction import RANKS, Json


def moves_in(board: Json) -> list[tuple[list[Any], bool]]:
    """Every legal move, and whether it puts cards that were out of order onto a card."""
    columns = [
        [board["faces"][card] for card in column[hidden:]]
        for column, hidden in zip(board["columns"], board["face_down"], strict=True)
    ]

    def goes_on(upper: str, lower: str) -> bool:
        return RANKS.index(upper[0]) + 1 == RANKS.index(lower[0])

    moves = []
    for source, cards in enumerate(columns):
        for count in range(1, len(cards) + 1):
            head, under = cards[-count], cards[-count - 1] if count < len(cards) else None
            whole = not (under and goes_on(head, under) and head[1] == under[1])
            loose = not (under and goes_on(head, under))
            moves += [
                (["move", source, count, target], loose and bool(other))
                for target, other in enumerate(columns)
                if target != source and (not other or goes_on(head, other[-1]))
            ]
            if whole:
                break
    return moves


def obvious_action(board: Json) -> list[Any]:
    """Build on the highest card, or else uncover one, or else deal. With one suit it often wins."""
    moves, columns, hidden = moves_in(board), board["columns"], board["face_down"]
    if building := [move for move, builds in moves if builds]:
        return max(building, key=lambda move: RANKS.index(board["faces"][columns[move[3]][-1]][0]))
    to_gaps = [
        move for move, _ in moves if not columns[move[3]] and move[2] < len(columns[move[1]])
    ]
    if uncovering := [
        move for move in to_gaps if len(columns[move[1]]) - move[2] == hidden[move[1]]
    ]:
        return uncovering[0]
    if board["stock"] and all(columns):
        return ["deal"]
    return to_gaps[0] if board["stock"] and to_gaps else ["stop"]
