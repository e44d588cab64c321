"""Pieces of pages that are the same for many, rendered once in each process and language.

Django's `{% cache %}` knows no language, and would follow a host's `CACHES` to a server.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.utils import make_template_fragment_key
from django.forms import Form
from django.template.base import FilterExpression, Parser, Token
from django.utils.translation import get_language

register = template.Library()
store = LocMemCache("fragments", {})


def shared(seconds: int | None, name: str, facts: list[object], render: Callable[[], Any]) -> Any:
    """`facts` is all that it depends on. It is kept for good with None, and not at all with 0."""
    if seconds == 0 or settings.DEBUG:
        return render()
    key = make_template_fragment_key(name, [get_language(), *facts])
    return store.get_or_set(key, render, seconds)


@register.filter
def unless_filled_in(form: Form) -> int | None:
    return 0 if form.is_bound else None


@register.tag("shared")
def parse_shared(parser: Parser, token: Token) -> template.Node:
    """`{% shared SECONDS NAME FACT... %}`, up to `{% endshared %}`."""
    _, seconds, name, *facts = token.split_contents()
    nodelist = parser.parse(["endshared"])
    parser.delete_first_token()
    return _Shared(nodelist, name, [parser.compile_filter(text) for text in (seconds, *facts)])


@dataclass(eq=False)
class _Shared(template.Node):
    nodelist: template.NodeList
    name: str
    arguments: list[FilterExpression]

    def render(self, context: template.Context) -> Any:
        seconds, *facts = (argument.resolve(context) for argument in self.arguments)
        return shared(seconds, self.name, facts, lambda: self.nodelist.render(context))
