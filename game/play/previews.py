"""A game's link, in a chat app."""

from django.utils.translation import gettext, ngettext

from game.accounts.templatetags.players import player_name
from game.play import access, log
from game.play.models import Game
from game.play.phrases import runs_text, sprint_text, suits_text
from game.play.views.summary import clock_text
from game.previews.preview import Preview, dotted


def public_game(public_id: str) -> Game | None:
    game = log.games().select_related("player", "result").filter(public_id=public_id).first()
    return game if game and access.may_watch(game, None) else None


def game_preview(public_id: str) -> Preview | None:
    game = public_game(public_id)
    if game is None:
        return None
    name = game.cast_bot.labelled_name if game.cast_bot else player_name(game.player)
    whose = gettext("%(name)s’s game") % {"name": name}
    if game.ended_at is None:
        headline, facts = gettext("Watch it live"), suits_text(game.deal.suits)
    else:
        headline, facts = _outcome(game), game_facts(game)
    title, description = dotted(whose, headline), dotted("Spider Solitaire", facts)
    return Preview(title, description, headline, whose, facts, bot=game.bot)


def _outcome(game: Game) -> str:
    if game.result.voided:
        return gettext("Voided")
    if game.outcome == Game.Outcome.WON and game.result.timed and not game.result.lost_by_sharing:
        return gettext("Won in %(time)s") % {"time": clock_text(game.result.time_ms)}
    return runs_text(game.result.runs, game.goal)


def game_facts(game: Game) -> str:
    moves = game.result.moves
    return dotted(
        suits_text(game.deal.suits),
        sprint_text(game.goal),
        ngettext("%(count)s move", "%(count)s moves", moves) % {"count": moves},
        str(game.rules.label) if game.rules.on_trust else "",
        gettext("With help") if game.result.assisted and not game.rules.in_race else "",
    )
