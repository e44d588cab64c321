"""What the expert's network notices across columns: which cards would go on which, and the odds.

Everything here is arithmetic on sets of faces, so that it serves one table when numba compiles it
for the expert, and many at once when the hints give it numpy's arrays.
"""

from collections.abc import Collection
from typing import Any, TypeAlias

from game.engine.cards import KING, RUN_LENGTH
from game.mind import features as survey
from game.mind.features import COLUMN_FEATURES, HEADS, TAILS
from game.mind.tables import RANK

Faces: TypeAlias = Any  # a bit for each face, in an integer or in each of an array of them

_EACH_SUIT = 0x0001_0001_0001_0001
_ONE_SUIT = (2 << KING) - 2
_ALL_FACES = _ONE_SUIT * _EACH_SUIT
_ABOVE_KINGS = (2 << KING) * _EACH_SUIT

COUNTED = 58  # relations whose input is their number of faces
AWAITED = 12  # and those whose input is the chance that the next card is one of theirs
TALLIES = 2 * RUN_LENGTH

# Where each family of features starts.
_STAGE = COLUMN_FEATURES  # by suits, deals left, and whether a card turns next
_RUNS_LEFT = _STAGE + 3 * 6 * 2  # and deals left
_GAPS = _RUNS_LEFT + 9 * 6  # and deals left, and whether a card turns next
FEATURES = _GAPS + 5 * 6 * 2


def stage(suits: int, deals_left: int, cards: Any, gaps: Any, turns: Any) -> tuple[Any, Any, Any]:
    """The features of the table as a whole."""
    return (
        _STAGE + (suits // 2 * 6 + deals_left) * 2 + turns,
        _RUNS_LEFT + (cards + 10 * deals_left) // RUN_LENGTH * 6 + deals_left,
        _GAPS + ((gaps - (gaps > 4) * (gaps - 4)) * 6 + deals_left) * 2 + turns,
    )


def tally(unseen: Collection[int], tallies: Any) -> int:
    """Write how many of each rank are to come, and by how many those shown lack a card to go on.

    Returns the ranks that lack one.
    """
    tallies[:] = 0
    for face in unseen:
        tallies[(face & RANK) - 1] += 0.25
    stranded = 0
    for rank in range(1, KING):
        if tallies[rank] > tallies[rank - 1]:
            tallies[RUN_LENGTH + rank] = tallies[rank] - tallies[rank - 1]
            stranded |= 1 << rank
    tallies[RUN_LENGTH] = len(unseen) / 50
    return stranded


def relate(seen: Any, stranded: int, found: Any) -> None:
    """From the sightings of all columns, write the `COUNTED` relations and then the `AWAITED`."""

    def ranks(faces: Faces) -> Faces:
        folded = faces | faces >> 32
        return (folded | folded >> 16) & _ONE_SUIT

    # Runs that would join, by how deep each lies.
    for upper in range(4):
        wanted = seen[HEADS + upper] << 1
        for lower in range(4):
            found[4 * upper + lower] = wanted & seen[TAILS + lower]

    # Stacks that have a card to go on: in the open, in a top stack, or just under one.
    tops, uncovered = ranks(seen[TAILS]), ranks(seen[survey.UNDER_LOOSE])
    near = tops | ranks(seen[TAILS + 1])
    movers = (
        HEADS,
        survey.LOOSE,
        survey.LOOSE_RUN,
        survey.LOOSE_ON_FACE_DOWN,
        survey.LOOSE_ON_TABLE,
        survey.COVERED_LOOSE,
    )
    for number, mover in enumerate(movers):
        wanted = ranks(seen[mover]) << 1
        found[16 + number] = wanted & tops
        found[22 + number] = wanted & near
        found[28 + number] = wanted & uncovered
        found[COUNTED + number] = (wanted & _ONE_SUIT) * _EACH_SUIT
    loose = ranks(seen[survey.LOOSE])
    found[34] = seen[survey.LOOSE] << 1 & seen[TAILS]
    found[35] = seen[survey.LOOSE] << 1 & seen[TAILS + 1]
    found[36] = seen[survey.LOOSE] << 1 & seen[survey.UNDER_LOOSE]
    found[37] = seen[survey.COVERED_LOOSE] << 1 & (seen[TAILS] | seen[TAILS + 1])
    found[38] = tops >> 2
    found[39] = near >> 2
    found[40] = loose & _ONE_SUIT >> 1

    # Ranks of which more are shown than can be laid, and the places that they need.
    found[41] = stranded & loose
    found[42] = stranded & ranks(seen[survey.COVERED_LOOSE])
    found[43] = stranded << 1 & tops
    found[44] = stranded << 1 & near
    found[45] = stranded << 1 & uncovered
    found[46] = stranded << 1 & ranks(seen[TAILS + 2])
    found[47] = stranded << 1 & ranks(seen[TAILS + 3])

    # Suits that lack no card, at most one, and so on: within easy reach, and anywhere in sight.
    for number, sighting in enumerate((survey.NEAR, survey.SHOWN)):
        lacking = ~seen[sighting] & _ALL_FACES
        for spared in range(5):
            found[48 + 5 * number + spared] = ~(lacking + _ALL_FACES) & _ABOVE_KINGS
            lacking = lacking & (lacking | _ABOVE_KINGS) - _EACH_SUIT

    # New cards that could be moved, or that would join a run.
    found[COUNTED + 6] = (tops >> 1) * _EACH_SUIT
    found[COUNTED + 7] = (near >> 1) * _EACH_SUIT
    found[COUNTED + 8] = (tops >> 1 | loose << 1) * _EACH_SUIT
    found[COUNTED + 9] = seen[TAILS] >> 1
    found[COUNTED + 10] = seen[TAILS + 1] >> 1
    found[COUNTED + 11] = (seen[HEADS] | seen[HEADS + 1]) << 1
