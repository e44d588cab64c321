from datetime import UTC, datetime

import pytest
from django.template import Context, Template
from django.utils import timezone, translation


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
