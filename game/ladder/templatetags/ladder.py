from django import template

from game.accounts.guests import current_player
from game.ladder import progress

register = template.Library()


@register.inclusion_tag("ladder/_next_bot.html", takes_context=True)
def next_bot(context: template.RequestContext) -> dict[str, object]:
    """The visitor's next bot as one row, with the button that races it."""
    steps = progress.steps_of(current_player(context["request"]))
    return {"step": progress.next_of(steps), "rungs": len(steps)}
