from django import template

from game.accounts.models import User
from game.mind.levels import EXPERT_WIN_RATES
from game.percentages import whole_percent
from game.play.models import Game
from game.statistics.news import News, news_of

register = template.Library()


@register.inclusion_tag("statistics/_news.html")
def game_news(game: Game, viewer: User | None) -> dict[str, list[News]]:
    """It shows only to the game's own player."""
    return {"news": news_of(game, viewer) if viewer and viewer.pk == game.player_id else []}


@register.filter
def experts_percent(suits: int) -> int:
    return whole_percent(EXPERT_WIN_RATES[suits])
