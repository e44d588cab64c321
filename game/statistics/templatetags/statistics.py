from django import template

from game.accounts.models import User
from game.play.models import Game
from game.statistics.news import News, news_of

register = template.Library()


@register.inclusion_tag("statistics/_news.html")
def game_news(game: Game, viewer: User | None) -> dict[str, list[News]]:
    """It shows only to the game's own player."""
    return {"news": news_of(game, viewer) if viewer and viewer.pk == game.player_id else []}
