from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, cast

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from game.engine import deals
from game.engine.board import OPENING_FACE_DOWN, Board
from game.engine.cards import RUNS_TO_WIN, SUIT_COUNTS, SuitCount
from game.engine.positions import FULL_STOCK, Position
from game.internals.prepared_saves import PreparedSaves
from game.play import modes, packing
from game.play.cast import BOTS, Bot

_shuffled = lru_cache(maxsize=256)(deals.deal)  # a race's games all ask for the same


def new_game_id() -> str:
    return get_random_string(12)


class SolutionField(models.JSONField):
    """A list of actions, stored as packed text. Lists that were stored as such are read too."""

    def get_prep_value(self, value: Any) -> Any:
        return packing.pack_solution(value) if isinstance(value, list) else value

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return packing.unpack_solution(stored) if isinstance(stored, str) else stored


class Deal(PreparedSaves):
    """A seed and a number of suits. Every game on it shares this row."""

    class Grade(models.TextChoices):
        EASY = "easy"
        MEDIUM = "medium"
        HARD = "hard"

    seed = models.TextField()  # empty only in `dealing.no_deal`
    fingerprint = models.CharField(max_length=64)
    suits = models.PositiveSmallIntegerField(choices=[(n, n) for n in SUIT_COUNTS])
    # Null, or in the future, for as long as someone could profit from knowing the seed.
    # The round that the deal was picked for sets it, by `dealing.reveal`.
    revealed_at = models.DateTimeField(null=True, blank=True)
    solution = SolutionField(null=True, blank=True)
    grade = models.CharField(max_length=6, choices=Grade, blank=True)
    pooled = models.BooleanField(default=False)  # solved, and not yet dealt to anyone

    class Meta:
        constraints = [models.UniqueConstraint("fingerprint", "suits", name="one_deal_per_seed")]
        indexes = [models.Index("suits", "id", condition=models.Q(pooled=True), name="deal_pool")]

    @property
    def suit_count(self) -> SuitCount:
        return cast(SuitCount, self.suits)

    @property
    def secret(self) -> bool:
        return self.revealed_at is None or self.revealed_at > timezone.now()

    def board(self) -> Board:
        return _shuffled(self.seed, self.suit_count)

    def position_for(self, board: Board) -> Any:
        """The `position` of a game that starts from this board: None for the deal's opening."""
        position = Position.of(board)
        whole = bool(self.seed) and position == Position.of(self.board())
        return None if whole else msgspec.to_builtins(position)


class Game(PreparedSaves):
    """The terms on which a deal is played. What happens in it is in its log."""

    Mode = modes.Mode

    class Outcome(models.TextChoices):
        WON = "won"
        STOPPED = "stopped"
        FORFEITED = "forfeited"
        TIMED_OUT = "timed_out"

    public_id = models.CharField(max_length=12, unique=True, default=new_game_id, editable=False)
    # Null for a bot, and once the account is deleted.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="games"
    )
    bot = models.CharField(max_length=16, blank=True)  # its slug in `cast.BOTS`
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    # Set if it did not begin at its seed's opening: it was played on, or came with its cards.
    position = models.JSONField(null=True, blank=True)
    mode = models.CharField(max_length=16, choices=Mode, default=Mode.SOLO)
    # These two are as the game began. A hint or a revealed seed changes them in its `Result`.
    ranked = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False)
    fair_undo = models.BooleanField(default=False)
    hints = models.BooleanField(default=True)
    goal = models.PositiveSmallIntegerField(default=RUNS_TO_WIN, db_default=RUNS_TO_WIN)
    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=9, choices=Outcome, blank=True)
    # When its player last had it open, as a time since the start.
    seen_after = models.DurationField(default=timedelta, db_default=timedelta())
    # How long the player was away from a solo game. The log's times exclude it.
    time_away = models.DurationField(default=timedelta, db_default=timedelta())
    # Brought by a guest into an account that had a solo game in progress too.
    adopted = models.BooleanField(default=False, db_default=False)
    # Identifies an imported game's record, so that the record is imported only once.
    record_digest = models.CharField(max_length=64, blank=True, default="", db_default="")
    imported_at = models.DateTimeField(null=True, blank=True)  # for the quota of imports

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "player",
                condition=models.Q(mode__in=modes.SOLO, ended_at=None, adopted=False),
                name="one_unfinished_solo_game",
            )
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="game_history"),
            models.Index("deadline", condition=models.Q(ended_at=None), name="game_unfinished"),
            # SQLite does not use the index of `one_unfinished_solo_game` for a `mode__in` query.
            models.Index("player", condition=models.Q(ended_at=None), name="game_in_progress"),
        ]

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return f"/games/{self.public_id}/"

    @property
    def cast_bot(self) -> Bot | None:
        return BOTS[self.bot] if self.bot else None

    @property
    def rules(self) -> modes.Rules:
        return modes.RULES[self.mode]

    @property
    def given_up(self) -> bool:
        """By choice, rather than cut short by a clock or a sprint's goal."""
        return self.outcome in (self.Outcome.STOPPED, self.Outcome.FORFEITED)

    @property
    def from_the_start(self) -> bool:
        """Whether it began with no card turned and no row dealt. `FROM_THE_START` selects these."""
        if self.position is None:
            return True
        hidden, stock = self.position["face_down"], self.position["stock"]
        return (tuple(hidden), len(stock)) == (OPENING_FACE_DOWN, FULL_STOCK)

    def opening(self) -> Board:
        if self.position is None:
            return self.deal.board()
        return msgspec.convert(self.position, Position).board(self.deal.suit_count)

    def ms_since_start(self, moment: datetime) -> int:
        return round((moment - self.started_at - self.time_away).total_seconds() * 1000)


# The games that began as a deal does, even if they came with their cards and no seed.
FROM_THE_START = models.Q(position__isnull=True) | models.Q(
    (f"position__stock__{FULL_STOCK - 1}__isnull", False), position__face_down=OPENING_FACE_DOWN
)


class Entry(models.Model):
    """One entry of a live game's log. Its key decides between two tabs, or two servers."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()  # from 1
    act_id = models.CharField(max_length=36)
    event = models.CharField(max_length=32)  # JSON, as on the socket
    at_ms = models.BigIntegerField()  # since the game started

    class Meta:
        verbose_name_plural = "entries"


class PackedLog(models.Model):
    """A finished game's whole log and its final state, as `packing` writes them."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    length = models.PositiveIntegerField()  # how many entries
    data = models.BinaryField()


class Result(PreparedSaves):
    """How a game ended, as the server worked it out from the log."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    won = models.BooleanField()  # all eight runs, even in a sprint
    ranked = models.BooleanField()
    assisted = models.BooleanField()
    paused = models.BooleanField()
    time_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    score = models.IntegerField()
    scoring_version = models.PositiveSmallIntegerField()
    runs = models.PositiveSmallIntegerField()
    voided = models.BooleanField(default=False)
    # It failed screening, and is off the public tables until a moderator clears or voids it.
    held = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [models.Index("game", condition=models.Q(held=True), name="result_held")]

    def __str__(self) -> str:
        return f"{'won' if self.won else 'lost'} in {self.moves} moves"

    @property
    def timed(self) -> bool:
        return self.time_ms > 0 or not self.game.rules.on_trust

    @property
    def lost_by_sharing(self) -> bool:
        """Whether the table was cleared, and yet the game counts as a loss."""
        return self.won and not self.game.rules.counts_as_won(won=self.won, ranked=self.ranked)

    @property
    def stands(self) -> bool:
        """Whether this result can win a race, or be raced as a ghost."""
        played = self.moves > 0 and self.game.outcome != Game.Outcome.FORFEITED
        return played and not self.voided and not self.game.rules.on_trust
