"""Reading a stored game into the evidence that `game.screening` judges."""

from itertools import takewhile

import msgspec
from django.db.models import Q

from game.engine.actions import Action
from game.play import log, modes, replays
from game.play.models import Game
from game.protocol.play import RevealSeed
from game.screening.evidence import Evidence, Shuffle, gather

# Games whose player could not know any hidden card at the start. A friendly race's games start as
# assisted, since their players can watch each other.
BEGAN_BLIND = Q(assisted=False, position__isnull=True) & (
    Q(ranked=True) | Q(mode__in=modes.where(in_race=True))
)


def on_bot_account(game: Game) -> bool:
    """A bot may play at any pace and with any program. It is held only for knowing the cards."""
    return game.player is not None and game.player.is_bot


def evidence_of(game: Game, *, began_blind: bool) -> Evidence:
    """A game under way is read as far as it has gone. Never show that evidence to its player."""
    entries = log.entries_of(game)
    timed = replays.on_players_clock(entries)
    actions = [action for _, action in timed]
    times_ms = [] if on_bot_account(game) else [at_ms for at_ms, _ in timed]
    result = getattr(game, "result", None)
    secret = Shuffle.PICKED if game.deal.solution or game.deal.grade else Shuffle.PLAIN
    shuffle = secret if began_blind else Shuffle.KNOWN
    assisted = result is None or result.assisted
    evidence = gather(game.opening(), actions, times_ms, shuffle=shuffle, assisted=assisted)
    before_seed = list(takewhile(lambda entry: entry.event != RevealSeed(), entries))
    if not began_blind or len(before_seed) == len(entries):
        return evidence
    # Only the cards that came before the player asked for the seed were left to chance.
    blind = [event for _, event, _ in before_seed if isinstance(event, Action)]
    by_chance = gather(game.opening(), blind, shuffle=shuffle, assisted=True)
    return msgspec.structs.replace(by_chance, sprint=evidence.sprint)
