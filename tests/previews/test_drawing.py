from io import BytesIO

import pytest
from PIL import Image, ImageChops

from game.previews.drawing import draw
from game.previews.preview import Place, Preview

PLAIN = Preview("", "", "Results", below="1 suit")


def podium(name, figure="3:07"):
    return PLAIN._replace(podium=(Place(1, name, figure),))


def where_they_differ(one, other):
    return ImageChops.difference(*(Image.open(BytesIO(draw(p))) for p in (one, other))).getbbox()


@pytest.mark.parametrize(
    "name", ["Chloé Cœur", "Ÿ\u202f?\u00a0’«»·…", "Łukasz", "Nguyễn", "Дарья", "Ζωή"]
)
def test_latin_greek_and_cyrillic_are_drawn(name):
    assert draw(PLAIN._replace(above=name)) != draw(PLAIN)
    assert draw(podium(name)) != draw(PLAIN)


@pytest.mark.parametrize("name", ["美咲", "ليلى", "Ann 🕷"])
def test_a_name_that_would_be_boxes_is_left_out(name):
    assert draw(PLAIN._replace(above=name)) == draw(PLAIN)
    assert draw(podium(name)) == draw(PLAIN)


def test_a_long_line_keeps_its_margins():
    left, _, right, _ = where_they_differ(PLAIN, PLAIN._replace(below="W" * 200))
    assert 60 <= left < right <= 1140


def test_a_long_name_stops_short_of_its_figure():
    figure = "7 suites sur 8"
    *_, name_ends, _ = where_they_differ(podium("", figure), podium("W" * 30, figure))
    figure_starts, *_ = where_they_differ(podium("", figure), podium("", ""))
    assert name_ends < figure_starts
