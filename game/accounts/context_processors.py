from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from game.accounts.email_addresses import site_sends_mail
from game.accounts.guests import current_player


def accounts(request: HttpRequest) -> dict[str, object]:
    """`player` is the account, the guest or None, and is looked up only if a template uses it."""
    has_user = hasattr(request, "user")  # not on an error page from before the middleware ran
    player = SimpleLazyObject(lambda: current_player(request)) if has_user else None
    return {"player": player, "sends_mail": site_sends_mail}
