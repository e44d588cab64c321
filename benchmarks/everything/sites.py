"""The two sites that are timed, and what is measured on them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Count

from benchmarks.clubs_population import club_with
from benchmarks.leaderboards_population import populate
from benchmarks.load.stack import running_stack
from benchmarks.pages import vacuum
from game.accounts.models import User
from game.engine.actions import Action, DealRow
from game.engine.records import Circumstances, Record
from game.leaderboards import upkeep
from game.play import importing
from game.play.models import Game
from game.races import lobby
from game.races.models import Seat
from game.social import relations
from tools.harness.players import play, room, running_race, solo_game
from tools.harness.routes import Route, Sample
from tools.harness.site import Site
from tools.harness.winning import ACTIONS, SEED

# At the usual size. Each is ten times as many on the larger site.
RESULTS, OWN_GAMES, FOLLOWED, CLUB_MEMBERS, ROOMS, RACERS, ACTS = 10_000, 200, 20, 20, 4, 5, 120
_CLUB_DAYS = 30
PASSWORD = "a password for the benchmark"


class Timing(NamedTuple):
    name: str
    ms: Sequence[float] = ()  # on each site; empty if there is no recipe that works
    queries: Sequence[int] = ()


class _Sample(Sample):
    """Also has what two routes need in order to do their work, and not only to refuse."""

    def __init__(self) -> None:
        super().__init__()
        record = Record(suits=1, seed="imported", actions=[DealRow()])
        self.imported = importing.store(self.player, importing.replay(record, Circumstances()))
        self.room_for_bots = room(self.rival, allow_bots=True)

    def values(self, route: Route, parameter: str) -> list[Any]:
        own = {"play:remove": self.imported.public_id, "api:join_race": self.room_for_bots.code}
        return [own[route.name]] if route.name in own else super().values(route, parameter)


@dataclass(frozen=True)
class FilledSite:
    site: Site
    scale: int
    sample: Sample
    others: Sequence[User]  # accounts, those with the most games first

    def long_game(self, player: User) -> Game:
        """A solo game that is under way, and which `ACTIONS` still wins."""
        game = solo_game(player)
        play(game, self.filler_actions)
        return game

    @property
    def filler_actions(self) -> list[Any]:
        """Many actions that leave any deal as it was."""
        return [["deal"], ["undo"]] * (ACTS * self.scale // 2)

    @property
    def racers(self) -> Sequence[User]:
        """Enough to fill a room, but for its host and one more."""
        return self.others[: RACERS * self.scale - 2]


def record_text(actions: list[Any], seed: str = SEED) -> str:
    record = Record(suits=1, seed=seed, actions=msgspec.convert(actions, list[Action]))
    return msgspec.json.encode(record).decode()


@contextmanager
def filled_site(scale: int, seed: int, postgres: bool) -> Iterator[FilledSite]:
    with running_stack(postgres) as stack:
        populate(RESULTS * scale, seed)
        accounts = User.objects.filter(is_guest=False).alias(played=Count("games"))
        others = list(accounts.order_by("-played", "pk")[: 30 * scale])
        with transaction.atomic():
            filled = FilledSite(stack.sites[0], scale, _Sample(), others)
            _give_histories(filled)
            _fill_rooms(filled)
            _fill_club(filled)
        upkeep.rebuild()
        vacuum()
        yield filled


def _give_histories(filled: FilledSite) -> None:
    """The sample's player and rival take over games of other players, and race each other."""
    sample, count = filled.sample, OWN_GAMES * filled.scale
    past = Game.objects.filter(player__username__startswith="player").order_by("public_id")
    for player, place in ((sample.player, 1), (sample.rival, 2)):
        solo, raced = (
            past.filter(mode="solo"),
            past.filter(seat__place=place, player__is_guest=False),
        )
        raced = raced.order_by("seat__race")
        games = [*solo[: count * 4 // 5], *raced[: count // 5]]
        Game.objects.filter(pk__in=[game.pk for game in games]).update(player=player)
        Seat.objects.filter(game__in=games).update(player=player)
    for other in filled.others[: FOLLOWED * filled.scale]:
        relations.follow(sample.player.pk, other.pk)
    sample.player.password = make_password(PASSWORD)  # `set_password` would revoke their token
    sample.player.save()
    sample.won_game = filled.long_game(sample.player)
    play(sample.won_game, ACTIONS)
    sample.player.variations.update(game=sample.won_game)
    sample.unfinished_game = filled.long_game(sample.player)


def _fill_rooms(filled: FilledSite) -> None:
    sample, hosts = filled.sample, reversed(filled.others)
    for _ in range(ROOMS * filled.scale):
        room(next(hosts), public=True)
        running_race(next(hosts), next(hosts), public=True)
    sample.finished_race = running_race(sample.player, *filled.racers, rated=True)
    for game in Game.objects.filter(seat__race=sample.finished_race):
        play(game, [*ACTIONS[:-1], ["stop"]])
    for racer in filled.racers[2:]:
        lobby.join(sample.lobby.pk, racer.pk)


def _fill_club(filled: FilledSite) -> None:
    """The sample's people take the first places of a club with a past, in place of their own."""
    sample, club = filled.sample, club_with(CLUB_MEMBERS * filled.scale, _CLUB_DAYS)
    people = sample.player, sample.rival, sample.guest
    for member, player in zip(club.members.order_by("pk"), people, strict=False):
        for model in (Game, Seat):
            model.objects.filter(player=member.player).update(player=player)
        member.player = player
        member.save()
    sample.club_match.club = sample.club = club
    sample.club_match.save()
