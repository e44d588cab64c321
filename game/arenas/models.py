from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.accounts.names import MAX_LENGTH as NAME_LENGTH
from game.clubs.models import Club
from game.engine.cards import SUIT_COUNTS
from game.events.models import Event
from game.internals.prepared_saves import PreparedSaves
from game.protocol.arenas import ArenaPhase, DuelOutcome
from game.protocol.errors import ErrorCode, Refused
from game.races.models import CODE_LENGTH, BaseRemark, Seat

MAX_PLAYERS = 1000
PODIUM = 3  # places
MIN_MINUTES, MAX_MINUTES = 3, 180


class Arena(models.Model):
    """One date of an event. Its phase follows from its timestamps."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    event = models.ForeignKey(Event, models.CASCADE, related_name="arenas")
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="arenas")
    public = models.BooleanField()
    suits = models.PositiveSmallIntegerField(choices=[(n, n) for n in SUIT_COUNTS])
    goal = models.PositiveSmallIntegerField()
    allow_bots = models.BooleanField()  # bot accounts may join
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(gettext_lazy("start"))
    ends_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)  # once its last duel is placed
    called_off = models.BooleanField(default=False)
    # The keys of deleted remarks, for the pages that may still show them.
    removed_lines = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = gettext_lazy("arena")
        verbose_name_plural = gettext_lazy("arenas")
        indexes = [models.Index("ends_at", condition=models.Q(ended_at=None), name="arena_open")]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        """Not named `get_absolute_url`, or the admin would give moderators an unlisted link."""
        return f"/arenas/{self.code}/"

    @property
    def name(self) -> str:
        return self.event.title

    @property
    def minutes(self) -> int:
        return self.event.length // timedelta(minutes=1)

    def phase_at(self, now: datetime) -> ArenaPhase:
        if self.ended_at:
            return ArenaPhase.FINISHED
        return ArenaPhase.WAITING if now < self.starts_at else ArenaPhase.RUNNING

    @property
    def phase(self) -> ArenaPhase:
        return self.phase_at(timezone.now())


class Entrant(PreparedSaves):
    """A player in an arena. `scoring.py` works out their totals from their pairings."""

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="arena_entries"
    )
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True)  # empty for an account
    paused = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)  # by the organiser, for good
    # Renewed by a web process that has their socket, so it lapses if that process dies.
    present_until = models.DateTimeField(null=True, blank=True)
    free_since = models.DateTimeField(default=timezone.now)  # when their wait for a rival began
    last_rival = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    last_outcome = models.CharField(max_length=9, blank=True)

    sheet = models.TextField(blank=True)  # a digit for each finished duel: the points that it gave
    points = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    reached_at = models.DateTimeField(default=timezone.now)  # their points, or else the arena

    class Meta:
        ordering = ["-points", "-wins", "reached_at", "pk"]
        constraints = [models.UniqueConstraint("arena", "player", name="one_entry_per_player")]


class Pairing(PreparedSaves):
    """An entrant's side of a duel. Its outcome is empty until the duel is placed."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="pairing")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="pairings")
    outcome = models.CharField(
        max_length=9, choices=[(one.value, one.value) for one in DuelOutcome], blank=True
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "entrant", condition=models.Q(outcome=""), name="one_duel_at_a_time"
            )
        ]


class ArenaRemark(BaseRemark):
    arena = models.ForeignKey(Arena, models.CASCADE, related_name="remarks")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="arena_remarks"
    )

    class Meta:
        verbose_name = gettext_lazy("reported line")
        verbose_name_plural = gettext_lazy("reported chat")


def arena_topic(pk: int) -> str:
    return f"arena.{pk}"


def lock_arena(pk: int) -> Arena:
    """A fresh copy, locked until the transaction ends. Raises `Refused`.

    Lock an arena or a race before its entrants, and never a race that exists after its arena.
    """
    locked = Arena.objects.select_for_update(of=["self"], no_key=True).select_related("event")
    for arena in locked.filter(pk=pk):
        return arena
    raise Refused(ErrorCode.NOT_FOUND, "there is no such arena")
