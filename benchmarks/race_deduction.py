"""Works out ranks from what one client of a race is sent, as a cheat's script would.

A card that has left the column that it was dealt to lies on one a rank higher, or on nothing. A
complete run goes from King to Ace. And one move's change of column heights says which cards moved.
"""

from collections import defaultdict
from itertools import pairwise
from typing import Any

RANKS = "A23456789TJQK"
_ROW, _RUN = 10, 13

Json = dict[str, Any]
# A card's id, or None for one that was lost track of between two shapes.
Pile = list[int | None]


class Deduction:
    """`opening` is the table as dealt, whose card ids are the same in every deal."""

    def __init__(self, opening: Json) -> None:
        self.ranks: dict[int, int] = {}  # by card, from 0 for an Ace
        self._dealt: list[list[int]] = opening["columns"]
        self._stock: list[int] = opening["stock"]
        self._home = {card: home for home, cards in enumerate(self._dealt) for card in cards}
        self._home |= {card: place % _ROW for place, card in enumerate(self._stock)}
        self._links: dict[int, set[tuple[int, int]]] = defaultdict(set)  # (card, ranks higher)
        self._followed: dict[int, tuple[int, Json, list[Pile]]] = {}  # moves, shape and columns

    def read(self, message: Json) -> None:
        """Any message of a race's socket or a game's."""
        own = [message["state"]] if message.get("state", {}).get("board") else []
        for shown in own + message.get("boards", []):
            board = shown["board"]
            for card, face in enumerate(board["faces"]):
                if face:
                    self._learn(card, RANKS.index(face[0]))
            self._study(board["columns"])
            for run in board["runs"]:
                self._learn_run(run)
        for standing in message.get("standings", ()):
            moves = standing.get("shape_moves", standing["moves"])
            self._follow(standing["seat"], moves, standing["shape"])

    def _follow(self, seat: int, moves: int, shape: Json) -> None:
        if seat not in self._followed:
            self._followed[seat] = (0, shape, [list(cards) for cards in self._dealt])
        moves_before, before, columns = self._followed[seat]
        if moves == moves_before:
            return
        one_action = moves == moves_before + 1
        if one_action:
            self._replay(columns, before, shape)
        if not one_action or [len(cards) for cards in columns] != shape["heights"]:
            piles = zip(self._dealt, shape["face_down"], shape["heights"], strict=True)
            columns = [[*cards[:down], *[None] * (height - down)] for cards, down, height in piles]
        self._followed[seat] = (moves, shape, columns)
        self._study(columns)

    def _replay(self, columns: list[Pile], before: Json, after: Json) -> None:
        """Do to the columns the one action that took them from one shape to the next."""
        if after["deals_left"] < before["deals_left"]:
            row = self._stock[-_ROW * before["deals_left"] :][:_ROW]
            for cards, card in zip(columns, row, strict=True):
                cards.append(card)
            return
        taken: list[Pile] = []
        for cards, height in zip(columns, after["heights"], strict=True):
            if len(cards) > height:
                taken.append(cards[height:])
                del cards[height:]
        if after["runs"] == before["runs"] and len(taken) == 1:
            for cards, height in zip(columns, after["heights"], strict=True):
                if len(cards) < height:
                    cards += taken[0]
        elif len(taken) == 2:  # the two halves of a run, in either order
            orders = (taken[0] + taken[1], taken[1] + taken[0])
            possible = [run for run in orders if self._could_be_run(run)]
            if len(possible) == 1:
                self._learn_run(possible[0])

    def _study(self, columns: list[Pile]) -> None:
        for column, cards in enumerate(columns):
            for under, card in pairwise(cards):
                if under is not None and card is not None and self._home[card] != column:
                    self._link(card, under, 1)
                    self._link(under, card, -1)

    def _link(self, card: int, other: int, higher: int) -> None:
        self._links[card].add((other, higher))
        if card in self.ranks:
            self._learn(other, self.ranks[card] + higher)

    def _could_be_run(self, cards: Pile) -> bool:
        ranked = enumerate(reversed(cards))
        fits = (card is None or self.ranks.get(card, rank) == rank for rank, card in ranked)
        return len(cards) == _RUN and all(fits)

    def _learn_run(self, cards: Pile) -> None:
        for rank, card in enumerate(reversed(cards)):
            if card is not None:
                self._learn(card, rank)

    def _learn(self, card: int, rank: int) -> None:
        if card not in self.ranks:
            self.ranks[card] = rank
            for other, higher in self._links[card]:
                self._learn(other, rank + higher)
