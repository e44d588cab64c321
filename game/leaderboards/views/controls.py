"""The links that change a table's filters and pages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext, pgettext

from game.leaderboards.filters import Filters
from game.leaderboards.reading import Page
from game.leaderboards.tables import Games, Metric
from game.play.phrases import suits_text

_RARE_FILTERS = ("period", "games", "players")  # folded away


class Option(NamedTuple):
    label: str
    href: str
    current: bool


class Control(NamedTuple):
    label: str
    options: list[Option]


def _labels() -> dict[str, tuple[str, dict[str, str]]]:
    return {
        "suits": (gettext("Suits"), {str(suits): suits_text(suits) for suits in (1, 2, 4)}),
        "by": (
            gettext("Ranked by"),
            {
                "time": pgettext("table", "Fastest"),
                "score": gettext("Best score"),
                "moves": pgettext("table", "Fewest moves"),
                "streak": pgettext("table", "Streak"),
                "rate": pgettext("table", "Win rate"),
                "rating": pgettext("table", "Rating"),
            },
        ),
        "period": (
            gettext("Period"),
            {"today": gettext("Today"), "week": gettext("This week"), "all": gettext("All time")},
        ),
        "games": (
            gettext("Games"),
            {"all": gettext("All games"), "clean": gettext("Without help")},
        ),
        "players": (
            gettext("Players"),
            {
                "all": gettext("Everyone"),
                "following": gettext("People I follow"),
                "bots": gettext("Bots"),
            },
        ),
    }


def _href(path: str, filters: Filters, **changes: str) -> str:
    query = filters.query(**changes)
    return f"{path}?{query}" if query else path


def control_of(
    path: str, filters: Filters, name: str, label: str, options: dict[str, str], **kept: str
) -> Control:
    """A link for each of the `options` that the filter takes. Every link keeps `kept`."""
    links = [
        Option(text, _href(path, filters, **kept, **{name: value}), value == filters.chosen[name])
        for value, text in options.items()
        if value in filters.choices[name]
    ]
    return Control(label, links)


def table_context(path: str, filters: Filters, page: Page, **kept: str) -> dict[str, Any]:
    """What "leaderboards/_table.html" and the controls need. Every link keeps `kept`."""

    def page_href(number: int) -> str:
        elsewhere = 1 <= number <= page.pages and number != page.number
        return _href(path, filters, **kept, page=str(number)) if elsewhere else ""

    labels = {name: texts for name, texts in _labels().items() if name in filters.choices}
    # A win's score follows from its moves, so that table is only for those who come with a link.
    if filters.chosen.get("by", Metric.SCORE) != Metric.SCORE:
        del labels["by"][1][Metric.SCORE]
    strict = filters.chosen["games"] == Games.STRICT
    if "by" in labels and not strict:
        del labels["by"][1][Metric.RATE]
    chosen = {name: texts[1].get(filters.chosen[name]) for name, texts in labels.items()}
    rare = [name for name in _RARE_FILTERS if name in labels]
    if strict or page.table.metric is Metric.RATING:
        rare.remove("games")  # none of these games has help
    controls = {
        name: control_of(path, filters, name, label, options, **kept)
        for name, (label, options) in labels.items()
    }
    return {
        "page": page,
        "filters": filters,
        "controls": controls,
        "chosen": chosen,
        "strict": strict,
        "rare_controls": [controls[name] for name in rare],
        "narrowed_to": [chosen[name] for name in rare if filters.narrows(name)],
        "links": {
            "first": page_href(1),
            "previous": page_href(page.number - 1),
            "next": page_href(page.number + 1),
            "last": page_href(page.pages),
            "own": page_href(page.own.page) if page.own else "",
        },
    }


def ranked_context(path: str, filters: Filters, page: Page, *, tab_chosen: bool) -> dict[str, Any]:
    """Adds the Strict and Casual tabs. Until one is chosen, each number of suits picks its own."""
    context = table_context(path, replace(filters, spelled_out=("games",)), page)
    by, strict = page.table.metric, context["strict"]
    if not tab_chosen and by is not Metric.RATE:
        suits = control_of(path, filters.but(games=Games.ALL), "suits", *_labels()["suits"])
        context["controls"]["suits"] = suits
    casual = {"games": Games.ALL, "by": Metric.TIME if by is Metric.RATE else by}
    tabs: list[tuple[str, Mapping[str, str], bool]] = [
        (pgettext("kind of game", "Strict"), {"games": Games.STRICT}, strict),
        (pgettext("kind of game", "Casual"), casual, not strict),
    ]
    options = [
        Option(label, _href(path, context["filters"], **changes), current)
        for label, changes, current in tabs
    ]
    kinds = None if by is Metric.RATING else Control(gettext("Kind of game"), options)
    return context | {"kinds": kinds, "tab_chosen": tab_chosen}
