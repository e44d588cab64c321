"""From a stored game to the evidence that `game.screening` judges."""

import msgspec
from django.db.models import Q

from game.engine.actions import Action
from game.play import log, modes, replays
from game.play.models import Game, Result
from game.protocol.play import RevealSeed
from game.screening.evidence import Evidence, Shuffle, gather

# Games whose player could know no hidden card at the start. All of a friendly race's may be known.
BEGAN_BLIND = Q(assisted=False, position__isnull=True) & (
    Q(ranked=True) | Q(mode__in=modes.where(in_race=True))
)


def began_blind(game: Game) -> bool:
    """As `BEGAN_BLIND`."""
    return not game.assisted and game.position is None and (game.ranked or game.rules.in_race)


def on_bot_account(game: Game) -> bool:
    """Bots may play at any pace and with any program. Only knowing the cards is held."""
    return game.player is not None and game.player.is_bot


def needs_screening(result: Result) -> bool:
    """Whether it can reach a table or a rating, or bears on the odds of those that can."""
    game = result.game
    for_a_table = game.rules.tables and game.position is None and (game.ranked or result.won)
    return bool(game.player_id and result.moves and (for_a_table or began_blind(game)))


def evidence_of(game: Game) -> Evidence:
    """A game under way is read as far as it has gone. Never show that evidence to its player."""
    timed = replays.timed_actions(game)
    actions = [action for _, action in timed]
    times_ms = [] if on_bot_account(game) else [at_ms for at_ms, _ in timed]
    result = getattr(game, "result", None)
    shuffle = _shuffle_of(game)
    assisted = result is None or result.assisted
    evidence = gather(game.opening(), actions, times_ms, shuffle=shuffle, assisted=assisted)
    if not began_blind(game) or (blind := _actions_before_seed(game)) is None:
        return evidence
    # Only the cards that came before the player asked for the seed were left to chance.
    before = gather(game.opening(), actions[:blind], shuffle=shuffle, assisted=True)
    return msgspec.structs.replace(before, sprint=evidence.sprint)


def _actions_before_seed(game: Game) -> int | None:
    """How many actions came before the player asked for the seed. None if they never did."""
    events = [line.event for line in log.lines_of(game)]
    if RevealSeed() not in events:
        return None
    return sum(isinstance(event, Action) for event in events[: events.index(RevealSeed())])


def _shuffle_of(game: Game) -> Shuffle:
    if not began_blind(game):
        return Shuffle.KNOWN
    return Shuffle.PICKED if game.deal.solution or game.deal.grade else Shuffle.PLAIN
