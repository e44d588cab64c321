from django import template

from game.accounts.guests import current_player
from game.ladder import progress

register = template.Library()


@register.inclusion_tag("ladder/_next_bot.html", takes_context=True)
def next_bot(context: template.RequestContext) -> dict[str, object]:
    """A row that shows the visitor's next bot, with a button to race it."""
    steps = progress.steps_of(current_player(context["request"]))
    return {"step": progress.next_of(steps)}
