"""The links of rooms, matches, results and ghosts, in a chat app."""

from django.utils import timezone
from django.utils.translation import gettext, ngettext, pgettext

from game.accounts.templatetags.players import player_name
from game.play import log
from game.play.models import Game
from game.play.phrases import runs_text, sprint_text, suits_text
from game.play.previews import game_facts, public_game
from game.play.views.summary import clock_text
from game.previews.preview import Place, Preview, dotted
from game.protocol.errors import Refused
from game.protocol.races import Phase
from game.races import ghosts, matches, points
from game.races.access import race_for
from game.races.models import Race, Seat
from game.races.placing import seats_of
from game.races.templatetags.races import racer_name
from game.races.terms import minutes_text
from game.races.timelines import Ghost

_PODIUM = 3


def room_preview(code: str) -> Preview | None:
    race = _public_race(code)
    return describe_room(race, seats_of(race)) if race else None


def describe_room(race: Race, seats: list[Seat]) -> Preview | None:
    if race.format.members_only:
        return None
    if race.phase is not Phase.FINISHED:
        return _invitation(race, seats)
    if race.final and race.round > 1:
        return _match_result(race, seats)
    more_to_come = race.match.has_set_rounds and not race.final
    between_rounds = more_to_come and matches.present_round(race) == race
    return _invitation(race, seats) if between_rounds else _race_result(race, seats)


def replay_preview(code: str) -> Preview | None:
    race = _public_race(code)
    return _race_result(race, seats_of(race)) if race and race.phase is Phase.FINISHED else None


def ghost_preview(public_id: str) -> Preview | None:
    game = public_game(public_id)
    if game is None or not ghosts.can_be_raced(game):
        return None
    title = gettext("Can you beat %(name)s?") % {"name": racer_name(game)}
    how = gettext("Race this game’s ghost on the same deal, with no account.")
    headline = gettext("To beat: %(result)s") % {"result": _achieved(game)}
    description = f"{dotted(headline, game_facts(game))}. {how}"
    return Preview(title, description, headline, title, game_facts(game), bot=game.bot)


def _public_race(code: str) -> Race | None:
    try:
        race = race_for(None, code)
    except Refused:
        return None
    return None if race.phase is Phase.EXPIRED else race


def _invitation(race: Race, seats: list[Seat]) -> Preview:
    """Chat apps cache a preview for long, so this one names no racer and no result."""
    name = host_name(race, seats)
    above = gettext("%(name)s invites you") % {"name": name} if name else ""
    how = gettext("Everyone gets the same deal. No account needed.")
    if race.match.has_set_rounds:
        headline = gettext("Join the match")
    elif race.phase is Phase.LOBBY:
        headline = str(race.format.invitation)
    else:
        headline, above, how = gettext("Watch the race"), "", gettext("The race is under way.")
    rounds = ngettext("%(count)s round", "%(count)s rounds", race.match.rounds or 1)
    terms = dotted(
        rounds % {"count": race.match.rounds} if race.match.has_set_rounds else "", _terms(race)
    )
    title = dotted(above or "Spider Solitaire", headline)
    description = f"{dotted('Spider Solitaire' if above else '', terms)}. {how}"
    link = race.match.get_absolute_url() if race.match.has_set_rounds else ""
    return Preview(title, description, headline, above, terms, link=link)


def host_name(race: Race, seats: list[Seat]) -> str:
    seat = next((seat for seat in seats if seat.player_id == race.host_id), None)
    host, nickname = (seat.player, seat.nickname) if seat else (race.host, "")
    if host is None or not host.is_active or (host.is_guest and not nickname):
        return ""
    return player_name(host, nickname)


def _terms(race: Race) -> str:
    return dotted(
        suits_text(race.deal.suits),
        sprint_text(race.goal) or minutes_text(race.time_limit),
        pgettext("race", "Rated") if race.rated else "",
    )


def _race_result(race: Race, seats: list[Seat]) -> Preview:
    seats = sorted((seat for seat in seats if seat.place), key=lambda seat: seat.place or 0)
    places = [
        Place(seat.place, _name(seat), _achieved_in(race, seat, game), game.bot)
        for seat in seats[:_PODIUM]
        if seat.place and (game := seat.ghost or seat.game)
    ]
    winners = [_name(seat) for seat in seats if seat.won]
    return _result(
        race, gettext("Race results"), gettext("%(name)s wins the race"), winners, places
    )


def _match_result(race: Race, seats: list[Seat]) -> Preview:
    table = points.table_at(race, seats)
    places = [
        Place(
            total.place,
            _name(total.seat),
            ngettext("%(count)s point", "%(count)s points", total.points) % {"count": total.points},
            total.seat.ghost.bot if total.seat.ghost else "",
        )
        for total in table[:_PODIUM]
    ]
    winners = [_name(total.seat) for total in table if total.place == 1 and total.points]
    return _result(
        race, gettext("Match results"), gettext("%(name)s wins the match"), winners, places
    )


def _result(
    race: Race, headline: str, wins: str, winners: list[str], places: list[Place]
) -> Preview:
    title = wins % {"name": winners[0]} if len(winners) == 1 else headline
    terms = _terms(race)
    description = dotted(*map(str, places)) or terms
    return Preview(
        dotted(title, "Spider Solitaire"), description, headline, below=terms, podium=tuple(places)
    )


def _name(seat: Seat) -> str:
    return racer_name(seat, seat.nickname)


def _achieved_in(race: Race, seat: Seat, game: Game) -> str:
    """A ghost's game may go on after the race has ended."""
    clock_ms = race.format.clock(race).ms_at(timezone.now())
    if seat.ghost is None or game.result.time_ms <= clock_ms:
        return _achieved(game)
    return runs_text(Ghost(*log.read([game])).at(clock_ms).best.runs, race.goal)


def _achieved(game: Game) -> str:
    if game.result.voided:
        return gettext("Voided")
    if game.outcome == Game.Outcome.WON:
        return clock_text(game.result.time_ms)
    return runs_text(game.result.runs, game.goal)
