from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.accounts.models import User
from game.engine.actions import Move
from game.leaderboards.derive.rating_formula import Skill
from game.mind.puzzles import puzzle


class Rated(models.Model):
    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def shown(self) -> int:
        return round(self.mu)

    def save_skill(self, skill: Skill) -> None:
        self.mu, self.sigma = skill
        self.save(update_fields=["mu", "sigma"])


class Puzzle(Rated):
    """Never deleted, so that its address lasts."""

    key = models.CharField(max_length=puzzle.KEY_LENGTH, unique=True)
    goal = models.CharField(max_length=8)
    suits = models.PositiveSmallIntegerField()
    moves = models.PositiveSmallIntegerField()
    position = models.JSONField()
    solution = models.JSONField()
    day = models.DateField(null=True, unique=True)  # when it was last the puzzle of the day

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("puzzles:puzzle", args=[self.key])

    @cached_property
    def proven(self) -> puzzle.Puzzle:
        fields = {name: getattr(self, name) for name in puzzle.Puzzle.__struct_fields__}
        return msgspec.convert(fields, puzzle.Puzzle)


class PuzzleRating(Rated):
    player = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="puzzle_rating"
    )

    def __str__(self) -> str:
        return str(self.shown)


class FirstTry(models.Model):
    """The only try that is rated. Of later ones it keeps the one under way, and any success."""

    player = models.ForeignKey(User, models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="first_tries")
    line = models.JSONField(default=list)
    undone = models.BooleanField(default=False)  # the move after `line` was taken back
    solved = models.BooleanField(null=True)  # null while it is under way
    change = models.SmallIntegerField(null=True)  # to the player's rating
    started_at = models.DateTimeField(default=timezone.now)
    later_line = models.JSONField(default=list)
    solved_later = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("player", "puzzle", name="one_first_try")]

    @property
    def played(self) -> list[Move]:
        return msgspec.convert(self.line, list[Move])

    @property
    def committed(self) -> list[Move]:
        """The moves that cannot be taken back without a miss."""
        return self.played if self.undone else self.played[:-1]

    @property
    def left_at(self) -> list[Move]:
        """The moves of the try that is under way, first or later."""
        return self.played if self.solved is None else msgspec.convert(self.later_line, list[Move])
