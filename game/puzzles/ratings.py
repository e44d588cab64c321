"""A first try is rated as a race between the player and the puzzle."""

from game.accounts.models import User
from game.leaderboards.derive.rating_formula import Racer, Skill, rate
from game.puzzles.models import FirstTry, PuzzleRating


def rating_of(player: User | None) -> PuzzleRating:
    """An unsaved default rating if the player has none."""
    return PuzzleRating.objects.filter(player=player).first() or PuzzleRating()


def rate_player(first_try: FirstTry) -> Skill:
    """Saves the player's new rating and the try. Returns the puzzle's new skill."""
    rating, _ = PuzzleRating.objects.get_or_create(player=first_try.player)
    before, place = rating.shown, 1 if first_try.solved else 2
    player, puzzle = rate(
        [Racer(False, place, rating.skill), Racer(False, 3 - place, first_try.puzzle.skill)]
    )
    rating.save_skill(player)
    first_try.change = rating.shown - before
    first_try.save()
    return puzzle
