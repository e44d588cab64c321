from datetime import UTC, datetime

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from game.preferences.dates import date_text


@pytest.mark.parametrize(
    ("language", "zone", "written"),
    [
        ("fr", "Europe/Paris", "mardi 1er décembre"),
        ("fr", "America/Toronto", "lundi 30 novembre"),
        ("en", "Europe/Paris", "Tuesday 1 December"),
    ],
)
def test_a_date_is_the_readers_own_and_french_has_an_ordinal_first(language, zone, written):
    context = Context({"moment": datetime(2026, 11, 30, 23, 30, tzinfo=UTC)})
    with translation.override(language), timezone.override(zone):
        assert Template('{{ moment|date_text:"l j F" }}').render(context) == written


@pytest.mark.parametrize(
    ("language", "written"), [("fr", "1er décembre 2026 20:30"), ("en", "Dec. 1, 2026, 8:30 p.m.")]
)
def test_a_named_format_has_the_ordinal_too(language, written):
    with translation.override(language):
        assert date_text(datetime(2026, 12, 1, 20, 30, tzinfo=UTC), "DATETIME_FORMAT") == written
