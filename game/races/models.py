from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from game.accounts.names import MAX_LENGTH as NAME_LENGTH
from game.engine.cards import RUNS_TO_WIN
from game.internals.prepared import prepared
from game.internals.prepared_saves import PreparedSaves
from game.play.models import Deal, Game
from game.play.modes import RULES, Rules
from game.protocol.races import MAX_CHAT_LENGTH, Phase
from game.races.formats.base import FORMATS, Format

CODE_LENGTH = 6
# No vowels, so no words, and none of the characters that are mistaken for each other.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"


def new_code() -> str:
    return get_random_string(CODE_LENGTH, _ALPHABET)


class Match(PreparedSaves):
    """Races among one group, whose points add up. A single race is a match of one round so far."""

    code = models.CharField(max_length=CODE_LENGTH)  # the code of its first round
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)  # null if it is open-ended
    # `rounds`, or less if the host ended the match early. Change it under that round's lock.
    last_round = models.PositiveIntegerField(null=True, blank=True)
    # The match after which the group chose "Play again".
    previous = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    def get_absolute_url(self) -> str:
        return f"/matches/{self.code}/"

    @property
    def has_set_rounds(self) -> bool:
        return (self.rounds or 0) > 1


class Race(PreparedSaves):
    """Its phase follows from its timestamps. Change it only inside `locking.changing`."""

    class UnratedBy(models.TextChoices):
        GUEST = "guest"
        BOT = "bot"  # a bot account in a race with a person

    format_name = models.CharField(max_length=16)  # read it through `format`
    match = models.ForeignKey(Match, models.CASCADE, related_name="races")
    round = models.PositiveIntegerField(default=1, db_default=1)
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="races")
    # When a host who chose to have no seat was last here. Null if they have one.
    host_seen_at = models.DateTimeField(null=True, blank=True)
    # A host who was replaced while away, and who gets the room back on returning.
    away_host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    ranked = models.BooleanField()  # whether its games count on the leaderboards
    rated = models.BooleanField()
    # The kind of seat for which a rated race changes no rating. Set at the countdown.
    unrated_by = models.CharField(
        max_length=5, choices=UnratedBy, blank=True, default="", db_default=""
    )
    # It started before ratings needed ten moves, two days and three rivals, so it needs none.
    old_rating_rules = models.BooleanField(default=False, db_default=False)
    allow_bots = models.BooleanField(default=False, db_default=False)  # bot accounts may join
    public = models.BooleanField()
    fair_undo = models.BooleanField()
    hints = models.BooleanField()
    capacity = models.PositiveSmallIntegerField()
    time_limit = models.DurationField()
    goal = models.PositiveSmallIntegerField(default=RUNS_TO_WIN, db_default=RUNS_TO_WIN)
    days = models.PositiveSmallIntegerField(null=True, blank=True)  # of an any-time race

    created_at = models.DateTimeField(default=timezone.now)
    visited_at = models.DateTimeField(default=timezone.now)
    gathers_until = models.DateTimeField(null=True, blank=True)  # when a quick race counts down
    closes_at = models.DateTimeField(null=True, blank=True)  # no attempt starts after it
    starts_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)  # when its format next moves it on
    ended_at = models.DateTimeField(null=True, blank=True)

    # One of these rises with every change. The second is for a change only in who is connected.
    version = models.PositiveIntegerField(default=0)
    attendance_version = models.PositiveIntegerField(default=0, db_default=0)
    # Those who lost their seat in a quick race by being away, or gave it up to accounts.
    # They are queued again on return.
    absentees = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    # The keys of deleted remarks, for the pages that may still show them.
    removed_lines = models.JSONField(default=list, db_default=[], blank=True)
    highlights = models.JSONField(default=list, db_default=[], blank=True)  # stored with the places

    class Meta:
        indexes = [
            models.Index("deadline", condition=models.Q(ended_at=None), name="race_unfinished"),
            models.Index("id", condition=models.Q(ended_at=None, public=True), name="race_listed"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/races/{self.code}/"

    @property
    def format(self) -> Format:
        return FORMATS[self.format_name]

    @property
    def mode(self) -> str:
        """The mode of this race's games."""
        return self.format.game_mode(self)

    @property
    def game_rules(self) -> Rules:
        return RULES[self.mode]

    @property
    def revision(self) -> int:
        return self.version + self.attendance_version

    @property
    def changes_ratings(self) -> bool:
        return self.rated and not self.unrated_by

    @property
    def delayed(self) -> bool:
        """Whether its boards are shown only as far as every racer has seen. Nobody can type."""
        return self.rated or self.format.guards_cards

    @property
    def final(self) -> bool:
        """Whether it is the last round of its match."""
        return self.match.last_round is not None and self.round >= self.match.last_round

    @property
    def takes_latecomers(self) -> bool:
        """Whether a spectator can ask for a seat in a round after this one."""
        return self.format.takes_latecomers and not self.final

    @property
    def invitation_url(self) -> str:
        whole_match = self.round > 1 or self.match.has_set_rounds
        return (self.match if whole_match else self).get_absolute_url()

    @property
    def phase(self) -> Phase:
        return self.format.clock(self).phase_at(timezone.now())

    @property
    def is_overdue(self) -> bool:
        return not self.ended_at and self.deadline is not None and self.deadline <= timezone.now()


# Races whose lobby closed before they started.
EXPIRED = models.Q(starts_at=None, ended_at__isnull=False)


class Seat(PreparedSaves):
    """A player's place in a race, or a ghost's: a finished game played again on the clock."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="seats")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="seat")
    ghost = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")
    ready = models.BooleanField(default=False)
    learning = models.BooleanField(default=False, db_default=False)  # has the lesson open
    seen_at = models.DateTimeField(default=timezone.now)
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # ties share one
    absent = models.BooleanField(default=False, db_default=False)  # came late, so is not rated
    points = models.PositiveSmallIntegerField(null=True, blank=True)  # stored with the place
    # A racer keeps their nickname and mark from round to round: see `roster.py`.
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True, default="", db_default="")
    mark = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Keeps a place in a quick race's queue, but has to say yes before it starts.
    playing_solo = models.BooleanField(default=False, db_default=False)
    # A guest who has already given up one seat in the queue to accounts, and keeps this one.
    gave_way = models.BooleanField(default=False, db_default=False)
    # Its game has been dealt, and its player has yet to open their table.
    awaited = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("race", "player", name="one_seat_per_player")]
        indexes = [models.Index("race", condition=models.Q(awaited=True), name="seat_awaited")]

    @property
    def started(self) -> bool:
        return bool(self.game_id or self.ghost_id)

    @property
    def voided(self) -> bool:
        return self.game is not None and self.game.ended_at is not None and self.game.result.voided

    @property
    def won(self) -> bool:
        """First place is a win only if the racer played."""
        played = self.ghost or self.game
        return self.place == 1 and played is not None and played.result.stands


# Selects people's seats for which `Seat.won` is true.
WINNING = models.Q(place=1, game__result__moves__gt=0, game__result__voided=False) & ~models.Q(
    game__outcome=Game.Outcome.FORFEITED
)


class Latecomer(models.Model):
    """A player who came during or after a round, and will be seated in the next."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="latecomers", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="late_for")
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("race", "player", name="one_place_in_the_queue")]


class Ban(models.Model):
    """A player whom the host sent away. They may still watch."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="bans")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")


class Attendance(PreparedSaves):
    """Who is connected to a race through one web process. It lapses if that process dies."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="attendance", db_index=False)
    process = models.CharField(max_length=32)
    seats = models.JSONField(default=list)
    viewers = models.PositiveIntegerField(default=0)
    lapses_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint("race", "process", name="one_count_per_process")]


class BaseRemark(models.Model):
    """A line of chat: some text, or a preset reaction."""

    text = models.CharField(max_length=MAX_CHAT_LENGTH, blank=True)
    reaction = models.CharField(max_length=16, blank=True)
    said_at = models.DateTimeField(default=timezone.now)
    reported_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text or self.reaction


class Remark(BaseRemark):
    race = models.ForeignKey(Race, models.CASCADE, related_name="remarks")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="remarks")
    from_stands = models.BooleanField()  # said during the race by someone not racing


def live_lobbies() -> models.QuerySet[Race]:
    """The open rooms that wait for a start that their racers will share."""
    return Race.objects.filter(ended_at=None, deadline=None)


def unseated_latecomers(race: Race) -> models.QuerySet[Latecomer]:
    """Those who wait for the next round and had no seat in this one."""
    return race.latecomers.exclude(player__seats__race=race)


@prepared
def seats_in(race_pk: int) -> models.QuerySet[Seat]:
    return Seat.objects.filter(race=race_pk)


@prepared
def seat_held(race_pk: int, player_pk: int) -> models.QuerySet[Seat]:
    return Seat.objects.filter(race=race_pk, player=player_pk)


@prepared
def banned_from(race_pk: int) -> models.QuerySet[Ban, int]:
    return Ban.objects.filter(race=race_pk).values_list("player_id", flat=True)
