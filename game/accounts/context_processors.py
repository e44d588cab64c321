from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from game.accounts.email_addresses import site_sends_mail
from game.accounts.guests import current_player


def player(request: HttpRequest) -> dict[str, object]:
    """The account, the guest or nobody, looked up only if a template asks."""
    if not hasattr(request, "user"):  # an error page, from before the middleware ran
        return {"player": None}
    return {"player": SimpleLazyObject(lambda: current_player(request))}


def mail(request: HttpRequest) -> dict[str, object]:
    return {"sends_mail": site_sends_mail}
