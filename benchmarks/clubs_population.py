"""A club in which every member has run every day's deal. The games have results, but no logs."""

from datetime import UTC, datetime, time, timedelta
from random import Random

from django.db import transaction

from game.accounts.guests import create_guest
from game.clubs import deals, membership, seasons
from game.clubs.formats.deal import ClubDealRace
from game.clubs.models import Club
from game.play.models import Game, Result
from game.races import lifecycle
from game.races.models import Race, Seat
from game.races.terms import Terms

_RESULT = {"won": False, "ranked": False, "assisted": True, "paused": False, "runs": 0}
_FIGURES = {"time_ms": 60_000, "moves": 30, "score": 470, "scoring_version": 1}


@transaction.atomic
def club_with(members: int, days: int) -> Club:
    """Today's deal is open. If it has a past, all but its owner have run that too."""
    club = membership.create_club(create_guest(), "Owner", name=f"{members} for {days} days")
    for number in range(1, members):
        club.members.create(player=create_guest(), nickname=f"Member {number}")
    players = list(club.members.values_list("player", flat=True))
    months, shuffler = set(), Random(0)
    for ago in range(days, 0, -1):
        day = club.today - timedelta(days=ago)
        end = datetime.combine(day + timedelta(days=1), time(), UTC)
        terms = Terms(suits=1, days=1, capacity=members)
        race = lifecycle.arrange(None, terms, race_format=ClubDealRace, closes_at=end)
        Race.objects.filter(pk=race.pk).update(starts_at=end - timedelta(days=1), ended_at=end)
        _seat(race, shuffler.sample(players, members), end, placed=True)
        months.add(club.deals.create(race=race, last_day=day, ends_at=end).month)
    for month in months:
        seasons.store_table(club, month)
    deals.get_or_open(club)
    today = club.deals.latest("last_day").race
    _seat(today, players[1:] if days else [], today.created_at, placed=False)
    return club


def _seat(race: Race, players: list[int], end: datetime, *, placed: bool) -> None:
    played = {"deal": race.deal, "mode": race.mode, "outcome": Game.Outcome.STOPPED}
    games = Game.objects.bulk_create(
        Game(player_id=player, ranked=False, started_at=end, ended_at=end, **played)
        for player in players
    )
    Result.objects.bulk_create(Result(game=game, **_RESULT, **_FIGURES) for game in games)
    Seat.objects.bulk_create(
        Seat(
            race=race,
            player_id=game.player_id,
            game=game,
            mark=behind + 1,
            place=len(games) - behind if placed else None,
            points=behind + 1 if placed else None,
        )
        for behind, game in enumerate(games)
    )
