from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost

register = template.Library()


@register.simple_tag(takes_context=True)
def expected_origin(context: template.Context) -> str:
    """The origin that the server thinks it has. The page compares it to spot a bad proxy set-up."""
    request = context.get("request")
    if request is None or settings.CSRF_TRUSTED_ORIGINS:
        return ""
    try:
        return f"{request.scheme}://{request.get_host()}".lower()
    except DisallowedHost:
        return ""
