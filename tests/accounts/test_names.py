import unicodedata
from contextlib import suppress
from urllib.parse import unquote

import pytest
from django.core.exceptions import ValidationError
from hypothesis import example, given
from hypothesis import strategies as st

from game.accounts.models import User
from game.accounts.names import name_key, valid_name, valid_nickname


@pytest.mark.parametrize(
    "name", ["Zoé", "Jean-Noël_2", "Li", "Talbot", "Guesthouse", "Анна", "蜘蛛", "प्रिया", "Đặng"]
)
def test_real_names_are_welcome(name):
    assert valid_name(name) == name


ORDINARY = [
    *["O'Neill", "J.P.", "J.-P.", "Niccolo'", "'Aisha", "Gal·la", "Kaʻiulani", "Мар'яна"],
    *["李", "민", "ジョン・レノン", "迈克尔·乔丹", "ג׳ורג׳", "བསྟན་འཛིན", "ကျော်", "สมศักดิ์"],
    *["علی\u200cرضا", "ශ්\u200dරියා"],
]


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_name_suits_an_account_and_a_guest(name):
    assert valid_name(name) == valid_nickname(name) == name


@pytest.mark.parametrize("nickname", ["Lea B.", "J. P. Smith Jr.", "van 't Hoff", "Anna 2"])
def test_a_nickname_may_have_spaces(nickname):
    assert valid_nickname(nickname) == nickname


@pytest.mark.parametrize("typed", ["O’Neill", "O‘Neill", "O´Neill", "O`Neill"])
def test_every_keyboards_apostrophe_is_the_same(typed):
    assert valid_nickname(typed) == "O'Neill"
    assert name_key(typed) == name_key("o'neill")


def test_a_joiner_makes_no_second_name():
    assert name_key("علی\u200cرضا") == name_key("علیرضا")


def test_a_name_is_stored_composed_and_trimmed():
    assert valid_name(unicodedata.normalize("NFD", " Zoé ")) == "Zoé"


REFUSED = {
    "length": ["", "a", "a" * 21],
    "shape": [
        *["..", "a/b", "a b", "a%2f", "a?b", "#1f", "1234", "<b>", "-ab", "ab-", "a--b", "a\nb"],
        *["a\u200bb", "ab\u202e", "a\u3164", "ab\ufe0f", "a\u034fb", "ab" + "\u0336" * 9, "a／b"],
        *["a..b", "a''b", "''", ".ab", "a\u200cb", "ab\u200d", 'a"b', "a·", "a(b)"],
    ],
    "alphabets": ["Guеst12", "Аlice"],
    "reserved": [
        *["Guest12", "guest_12", "Invité-7", "INVITE", "Ｇｕｅｓｔ1", "G-u-e-s-t", "Admin"],
        *["Bot", "B0T", "ВОТ", "EasyBot", "robot_expert", "Fantôme", "deletedplayer"],
        *["Mr.Bot", "l'admin", "B.O.T."],
    ],
}


@pytest.mark.parametrize(("why", "name"), [(k, n) for k, names in REFUSED.items() for n in names])
def test_a_bad_name_is_refused_with_its_reason(why, name):
    with pytest.raises(ValidationError) as refusal:
        valid_name(name)
    assert refusal.value.code == why


@given(st.text(st.characters(categories=["L", "M", "N", "P"]), min_size=2, max_size=4))
@example("Zoé")
def test_an_accepted_name_is_one_segment_of_an_address_and_finds_its_own_key(typed):
    with suppress(ValidationError):
        name = valid_name(typed)
        _, _, segment, _ = unquote(User(username=name).get_absolute_url()).split("/")
        assert name_key(segment) == name_key(unicodedata.normalize("NFD", typed))
        assert name_key(name_key(name)) == name_key(name)


def test_direction_marks_pasted_with_a_name_are_dropped():
    assert valid_name("\u202aBob\u202c\u200e") == "Bob"
