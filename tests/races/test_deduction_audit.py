"""The benchmark's spy must be able to deduce ranks, or its finding none would mean nothing."""

import json

import msgspec

from benchmarks.race_deduction import RANKS, Deduction
from game.engine.actions import Action
from game.engine.cards import CARD_TEXT
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.engine.views import shape, view
from tools.harness.winning import ACTIONS, SEED


def test_live_column_heights_give_away_most_ranks_and_no_wrong_one():
    cards = Playthrough.start(deal(SEED, 1))
    opening = json.loads(msgspec.json.encode(view(cards.board, cards.seen)))
    spy = Deduction(opening)
    spy.read({"state": {"board": opening}})
    for action in ACTIONS[:80]:
        cards = cards.play(msgspec.convert(action, Action))
        standing = {"seat": 1, "moves": cards.moves, "shape": shape(cards.board)}
        spy.read(json.loads(msgspec.json.encode({"standings": [standing]})))
    ranks = {card: RANKS.index(CARD_TEXT[cards.board.deck[card]][0]) for card in cards.seen}
    assert spy.ranks.items() <= ranks.items()
    assert len(spy.ranks) > len(ranks) / 2
