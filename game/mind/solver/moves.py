"""The solver's moves, on packed states. The engine replays every win that they lead to."""

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import ACE, KING, RUN_LENGTH
from game.mind.compiling import Cards, Record, Records, compiled, helper
from game.mind.solver.states import FLOOR

# A move from a state of the beam, with as much of its outcome as selection needs.
CHILD = np.dtype(
    [
        ("key", np.int64),
        ("turned", np.int64),
        ("cost", np.int32),
        ("parent", np.int32),
        ("gaps", np.int16),
        ("source", np.uint8),
        ("count", np.uint8),
        ("target", np.uint8),
    ],
    align=True,
)
MOST_MOVES = COLUMN_COUNT * COLUMN_COUNT * RUN_LENGTH


@helper
def _lay(state: Record, terms: Record, card: int, top: int, column: int) -> None:
    """Put down the cards from `card` to `top`."""
    under = state.top[column]
    state.under[card] = under
    state.top[column] = top
    state.cost += terms.link_cost[card, under]
    state.key += terms.link_key[card, under]
    state.gaps -= under >= FLOOR


@helper
def _lift(state: Record, terms: Record, card: int, column: int) -> None:
    """Pick up `card` with those on it, and turn what they uncover."""
    under = state.under[card]
    state.top[column] = under
    state.cost -= terms.link_cost[card, under]
    state.key -= terms.link_key[card, under]
    if under >= FLOOR:
        state.gaps += 1
    elif under == state.top_face_down[column]:
        state.top_face_down[column] = state.under[under]
        state.cost -= terms.face_down_cost
        state.key += terms.turn_key[under]
        state.turned += terms.turn_key[under]


@helper
def _run_goes_on(state: Record, terms: Record, card: int, column: int) -> bool:
    under = state.under[card]
    return bool(terms.face[under] == terms.face[card] + 1 and under != state.top_face_down[column])


@helper
def _clear_complete_run(state: Record, terms: Record, column: int) -> None:
    card = state.top[column]
    if terms.rank[card] != ACE:
        return
    while _run_goes_on(state, terms, card, column):
        card = state.under[card]
    if terms.rank[card] == KING:
        _lift(state, terms, card, column)
        state.cards -= RUN_LENGTH


@helper
def _move(state: Record, terms: Record, source: int, count: int, target: int) -> None:
    card = top = state.top[source]
    for _ in range(count - 1):
        card = state.under[card]
    _lift(state, terms, card, source)
    _lay(state, terms, card, top, target)
    _clear_complete_run(state, terms, target)
    state.cost += terms.move_cost


@compiled
def list_children(beam: Records, all_terms: Records, stock_left: bool) -> Records:
    """Every move from every state."""
    terms = all_terms[0]
    children = np.empty(16 * len(beam) + MOST_MOVES, CHILD)
    scratch = np.empty(1, beam.dtype)
    found = 0
    for parent in range(len(beam)):
        if found + MOST_MOVES > len(children):
            children = _doubled(children)
        state = beam[parent]
        for source in range(COLUMN_COUNT):
            card = state.top[source]
            count = 1
            while card < FLOOR:
                # Which gap takes the cards matters only if a row will be dealt on them.
                gap_wanted = stock_left or state.under[card] < FLOOR
                for target in range(COLUMN_COUNT):
                    top = state.top[target]
                    if top >= FLOOR and gap_wanted:
                        gap_wanted = stock_left
                    elif terms.rank[top] != terms.rank[card] + 1:
                        continue
                    scratch[0] = state
                    _move(scratch[0], terms, source, count, target)
                    _describe(children[found], scratch[0], parent, source, count, target)
                    found += 1
                if not _run_goes_on(state, terms, card, source):
                    break
                card = state.under[card]
                count += 1
    return children[:found]


@helper
def _describe(
    child: Record, outcome: Record, parent: int, source: int, count: int, target: int
) -> None:
    child.key, child.turned = outcome.key, outcome.turned
    child.cost, child.gaps = outcome.cost, outcome.gaps
    child.parent, child.source, child.count, child.target = parent, source, count, target


@helper
def _doubled(children: Records) -> Records:
    larger = np.empty(2 * len(children), CHILD)
    for index in range(len(children)):
        larger[index] = children[index]
    return larger


@compiled
def play_children(beam: Records, all_terms: Records, children: Records, first_node: int) -> Records:
    """The states that these children lead to, numbered for the trail from `first_node`."""
    states = np.empty(len(children), beam.dtype)
    for index in range(len(children)):
        child = children[index]
        states[index] = beam[child.parent]
        _move(states[index], all_terms[0], child.source, child.count, child.target)
        states[index].node = first_node + index
    return states


@compiled
def deal_row(beam: Records, all_terms: Records, row: Cards) -> Records:
    """The states that allow a deal, after it."""
    states = np.empty(len(beam), beam.dtype)
    found = 0
    for index in range(len(beam)):
        if beam[index].gaps and beam[index].cards >= COLUMN_COUNT:
            continue
        states[found] = beam[index]
        state = states[found]
        state.cards += COLUMN_COUNT
        for column in range(COLUMN_COUNT):
            _lay(state, all_terms[0], row[column], row[column], column)
            _clear_complete_run(state, all_terms[0], column)
        found += 1
    return states[:found]
