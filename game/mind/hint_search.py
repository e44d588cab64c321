"""The hints' search: a small, uncompiled version of `search.best_first`, with the same network."""

from collections.abc import Collection, Iterator
from math import inf

from game.engine.board import Board
from game.mind.deadlock import is_deadlocked
from game.mind.exploring import BestFirst, Node
from game.mind.network import MOVE_COST, SURE_WIN, search_cost
from game.mind.numpy_network import Evaluator
from game.mind.plans import Plan
from game.mind.tables import Table, allows_deal, card_count, see, suit_count, unseen_faces

_EFFORT = 1200  # tables and columns evaluated, which take about as long as each other
_BATCH = 32  # tables evaluated at once, at least
_MOST_PLANS = 30


def best_plans(board: Board, avoiding: Collection[Table] = ()) -> list[Plan]:
    """The plans worth playing, best first."""
    table = see(board)
    if board.won or (not board.stock and is_deadlocked(table)):
        return []
    search = _Search(board, table)
    nodes = search.run(avoiding)
    ranked = sorted((node for node in nodes if node.value > -inf), key=lambda node: -node.value)
    if not ranked and search.cut_short:
        # No progress is in sight, but a search from a tidier table may find some.
        tidier = (node for node in nodes if node.mess < search.root.mess)
        ranked = sorted(tidier, key=lambda node: node.mess)
    # The best plans are much alike, so the one-move plans are added for variety.
    shortest = [node for node in ranked[_MOST_PLANS:] if node.moves <= 1]
    return [
        Plan.from_search(table, node.steps, stock_left=bool(board.stock))
        for node in (*ranked[:_MOST_PLANS], *shortest)
    ]


class _Search:
    def __init__(self, board: Board, table: Table) -> None:
        self._evaluator = Evaluator(unseen_faces(board), board.deals_left, suit_count(board))
        self._deals_left, self._cards = board.deals_left, card_count(table)
        [self.root] = self._evaluated([Node.root(table)])
        self.cut_short = False

    def run(self, avoiding: Collection[Table]) -> list[Node]:
        """Runs are split only to make longer ones, unless nothing else helps."""
        nodes: list[Node] = []
        for all_splits in (False, True):
            search = BestFirst(self.root, avoiding, all_splits=all_splits, stacks=True)
            nodes = self._explore(search, _EFFORT - len(nodes))
            self.cut_short = bool(search.frontier)
            if self._deals_left:
                nodes += self._fill_gaps(min(node for node in nodes if not node.turns))
            if self.cut_short or any(node.value > -inf for node in nodes):
                break
        return nodes

    def _explore(self, search: BestFirst, effort: int) -> list[Node]:
        nodes = [self.root]
        while search.frontier and len(nodes) + self._evaluator.column_count < effort:
            for node in self._evaluated(search.expand(_BATCH)):
                nodes.append(node)
                if node.value > SURE_WIN:
                    effort = min(effort, len(nodes) + self._evaluator.column_count + 100)
                if node.value == -inf or (self._deals_left and not node.turns):
                    search.push(node)
        return nodes

    def _fill_gaps(self, node: Node) -> Iterator[Node]:
        """Empty columns bar a deal, so fill them as cheaply as possible."""
        while node.value == -inf:
            children = node.children(all_splits=True, stacks=True)
            filled = self._evaluated([one for one in children if not node.table[one.steps[-1][2]]])
            yield from filled
            node = min(filled)

    def _evaluated(self, nodes: list[Node]) -> list[Node]:
        outputs = self._evaluator([node.table for node in nodes]).tolist() if nodes else []
        return [
            Node(search_cost(potential, node.mess, node.moves), self._value(node, value), *node[2:])
            for node, (value, potential) in zip(nodes, outputs, strict=True)
        ]

    def _value(self, node: Node, value: float) -> float:
        if self._deals_left:
            progress = node.turns or allows_deal(node.table)
        elif not any(node.table):
            return inf
        else:  # with no stock, completing a run is progress too
            progress = node.turns or card_count(node.table) < self._cards
        return value - MOVE_COST * node.moves if progress else -inf
