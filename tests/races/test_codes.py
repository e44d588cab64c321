import re

import pytest

from game.races.access import code_in
from game.races.models import new_code


def test_a_code_has_no_vowel_and_nothing_that_is_misread():
    assert all(re.fullmatch(r"[^AEIOUY01L]{6}", new_code()) for _ in range(200))


@pytest.mark.parametrize(
    "typed",
    [
        "BCD234",
        " bcd 234 ",
        "bcd-234",
        "b\u00a0c d\t234\n",
        "https://spider.example/races/BCD234/",
        "Join me: http://spider.example/races/bcd234/replay/?seat=1",
    ],
)
def test_a_code_is_found_however_it_is_typed_or_pasted(typed):
    assert code_in(typed) == "BCD234"
