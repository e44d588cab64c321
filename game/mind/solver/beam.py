"""One beam search: a stage for each row of the stock, then the endgame."""

import time
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from game.engine.actions import DealRow, Move
from game.engine.board import COLUMN_COUNT, Board
from game.mind.compiling import Records
from game.mind.solver import states
from game.mind.solver.moves import deal_row, list_children, play_children
from game.mind.solver.selection import key_table, select
from game.mind.solver.states import Costs

_NICHES = 48  # a wide beam spreads over at least this many
_LEAST_PER_NICHE = 8
_LAYERS_BETWEEN_SELECTIONS = 8  # bounds the memory that a stage's candidates take
_STEP = np.dtype([("node", np.int32), ("move", np.uint8, 3)])
_DEAL = (0, 0, 0)


class OutOfTime(Exception):
    pass


class _Trail:
    """For each node, the node before it and the action between. Node 0 is the start."""

    def __init__(self) -> None:
        self.next_node = 1
        self._first_nodes: list[int] = []
        self._layers: list[Records] = []

    def add(self, nodes: Records, children: Records | None = None) -> None:
        """A move from each of the nodes, or else a deal."""
        layer = np.zeros(len(nodes), _STEP)
        layer["node"] = nodes
        if children is not None:
            for index, field in enumerate(("source", "count", "target")):
                layer["move"][:, index] = children[field]
        self._first_nodes.append(self.next_node)
        self._layers.append(layer)
        self.next_node += len(layer)

    def actions_to(self, node: int) -> list[Move | DealRow]:
        actions: list[Move | DealRow] = []
        while node:
            layer = bisect_right(self._first_nodes, node) - 1
            step = self._layers[layer][node - self._first_nodes[layer]]
            node, move = int(step["node"]), tuple(step["move"].tolist())
            actions.append(DealRow() if move == _DEAL else Move(*move))
        return actions[::-1]


class BeamSearch:
    def __init__(self, board: Board, width: int, costs: Costs, deadline: float) -> None:
        self._board = board
        self._width = width
        self._per_niche = max(_LEAST_PER_NICHE, width // _NICHES)
        # How many moves may pass without a better position before a stage ends.
        self._patience = 10 if width < 512 else 18
        self._deadline = deadline
        self._terms = states.terms_for(board, costs)
        self._trail = _Trail()

    def run(self) -> list[Move | DealRow] | None:
        """The actions that win, if it finds any. Raises `OutOfTime`."""
        beam = states.pack(self._board)
        for row in np.array(self._board.stock, np.uint8).reshape(-1, COLUMN_COUNT):
            beam = self._stage(beam, row)
        states.forget_column_order(self._terms)
        for layer in self._layers(beam, stock_left=False):
            if not layer["cards"].all():
                return self._trail.actions_to(int(layer["node"][layer["cards"].argmin()]))
        return None

    def _stage(self, beam: Records, row: np.ndarray) -> Records:
        """The best positions after the next deal. They are ranked only once its cards are laid."""
        dealt = [beam[:0]]
        for layer in self._layers(beam, stock_left=True):
            dealt.append(deal_row(layer, self._terms, row))
            if len(dealt) > _LAYERS_BETWEEN_SELECTIONS:
                dealt = [self._best_of(dealt)]
        best = self._best_of(dealt)
        first_node = self._trail.next_node
        self._trail.add(best["node"])
        best["node"] = np.arange(first_node, self._trail.next_node)
        return best

    def _best_of(self, groups: list[Records]) -> Records:
        joined = np.frombuffer(bytearray().join(group.data for group in groups), states.STATE)
        return select(joined, self._width, self._per_niche, key_table(4 * self._width))

    def _layers(self, beam: Records, *, stock_left: bool) -> Iterator[Records]:
        """The beam, then the beam after each further move, for as long as it improves."""
        seen = key_table(64 * self._width)
        patience = self._patience if stock_left else 2 * self._patience
        least, stale = np.inf, 0
        while len(beam) and stale < patience:
            yield beam
            if time.monotonic() > self._deadline:
                raise OutOfTime
            least, stale = (cost, 0) if (cost := beam["cost"][0]) < least else (least, stale + 1)
            children = list_children(beam, self._terms, stock_left)
            children = select(children, self._width, self._per_niche, seen)
            parents = beam["node"][children["parent"]]
            beam = play_children(beam, self._terms, children, self._trail.next_node)
            self._trail.add(parents, children)
