"""Which names an account or a guest may have, and when two names are the same name."""

import re
import unicodedata
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

MIN_LENGTH, MAX_LENGTH = 2, 20

# Hyphens, middle dots (Catalan, Chinese, Japanese), Hebrew's double stroke, Tibetan's syllable dot.
_CONNECTORS = "-_\u2010\u05be\u00b7\u2027\u30fb\u30a0\u05f4\u0f0b"
# What keyboards give for an apostrophe. Hebrew's geresh is one too, and is kept as it is.
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2019\u2018\u00b4`", "'"))
# Invisible marks of writing direction, which come with a name pasted from a phone's contacts.
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202d\u2066-\u2069\ufeff]")
_GERESH = "\u05f3"
# The zero-width joiner and non-joiner, where they change how Arabic or Indic letters are drawn.
_JOINERS = "\u200c\u200d"
_VIRAMA = 9  # Unicode's combining class
# `_SHAPE` is matched against the categories of a name's characters: Letter, Mark, Number, Joiner,
# and "-" for a connector. The apostrophe, the full stop and the space stand for themselves.
_WORD = r"(?:L[MJ]{0,5}|N)+"
_SHAPE = re.compile(rf"'?(?=L){_WORD}(?:(?:['.]|['.]?[- ]'?){_WORD})*['.]?")
# Unicode counts these as letters or marks, though they draw nothing.
_INVISIBLE = re.compile(r"FILLER|VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")
_SIMILAR_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "CHEROKEE"}
_LOOKALIKES = str.maketrans("0lıвотβοτ", "oiibotbot")
_RESERVED_WORDS = (
    "guest invite invitee bot robot ghost fantome deleted supprime admin moderator moderateur "
    "deletedplayer joueursupprime"
)
_RESERVED = frozenset(_RESERVED_WORDS.translate(_LOOKALIKES).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, apostrophe or joiners."""
    bare = re.sub(f"[{_JOINERS}]", "", name.strip())
    return _normalised(_normalised(bare).casefold())


def valid_name(typed: str) -> str:
    """The name in its stored form, or `ValidationError`. Does not check whether it is taken."""
    name = _normalised(typed.strip())
    advice = gettext(
        "Start with a letter. Use letters, digits, hyphens, apostrophes and dots, but no space."
    )
    _check(name, advice)
    if " " in name:
        raise ValidationError(advice, "shape")
    return name


def valid_nickname(typed: str) -> str:
    """As `valid_name`, but words may also be joined by a space."""
    nickname = re.sub(" +", " ", _normalised(typed).strip())
    advice = gettext(
        "Start with a letter. Use letters, digits, spaces, hyphens, apostrophes and dots."
    )
    _check(nickname, advice)
    return nickname


def is_visible(char: str) -> bool:
    """Whether it is a letter, a digit or a symbol that can be seen."""
    return _category(char) in "LNS"


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", _DIRECTION_MARKS.sub("", text).translate(_APOSTROPHES))


def _check(name: str, shape_advice: str) -> None:
    # One Chinese, Japanese or Korean character can be a whole name.
    one_wide_letter = len(name) == 1 and unicodedata.east_asian_width(name) == "W"
    if not (MIN_LENGTH <= len(name) <= MAX_LENGTH or one_wide_letter):
        message = gettext("A name has %(min)s to %(max)s characters.")
        raise ValidationError(message, "length", {"min": MIN_LENGTH, "max": MAX_LENGTH})
    if not _SHAPE.fullmatch("".join(map(_category, name))) or _has_useless_joiner(name):
        raise ValidationError(shape_advice, "shape")
    if len({unicodedata.name(char, "?").split()[0] for char in name} & _SIMILAR_SCRIPTS) > 1:
        raise ValidationError(gettext("Use the letters of one alphabet."), "alphabets")
    if _words(name) & _RESERVED:
        raise ValidationError(
            gettext("That name could be taken for a guest, a bot or a moderator."), "reserved"
        )


def _category(char: str) -> str:
    if char in _CONNECTORS:
        return "-"
    if char in _JOINERS:
        return "J"
    if char in "'. ":
        return char
    if char == _GERESH:
        return "'"
    if _INVISIBLE.search(unicodedata.name(char, "")):
        return "?"
    return unicodedata.category(char)[0]


def _has_useless_joiner(name: str) -> bool:
    """Whether a joiner follows a character that it cannot change, and so is merely invisible."""
    return any(
        char in _JOINERS
        and unicodedata.bidirectional(before) != "AL"
        and unicodedata.combining(before) != _VIRAMA
        for before, char in pairwise(name)
    )


def _words(name: str) -> set[str]:
    """The words that a reader would see in a name: "EasyBot" holds "bot", and "Talbot" does not."""
    bare = "".join(
        char if _category(char) in "LN" else "-"
        for char in unicodedata.normalize("NFD", name)
        if _category(char) not in "MJ"
    )
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", bare)
    words = [*spaced.split("-"), bare.replace("-", "")]
    return {word.rstrip("0123456789").casefold().translate(_LOOKALIKES) for word in words}
