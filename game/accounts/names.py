"""Which names an account or a guest may have, and when two names are the same name."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

MIN_LENGTH, MAX_LENGTH = 2, 20

# Spelt by category: Letter, Mark, Number, and "-" for a hyphen or an underscore.
_SHAPE = re.compile(r"LM{0,3}(-?(LM{0,3}|N))*")
# Unicode counts these as letters or marks, though they draw nothing.
_INVISIBLE = re.compile(r"FILLER|VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")
_SIMILAR_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "CHEROKEE"}
_LOOKALIKES = str.maketrans("0lıвотβοτ", "oiibotbot")
_TITLES = (
    "guest invite invitee bot robot ghost fantome deleted supprime admin moderator moderateur "
    "deletedplayer joueursupprime"
)
_RESERVED = frozenset(_TITLES.translate(_LOOKALIKES).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name.strip()).casefold())


def valid_name(typed: str) -> str:
    """The name as it is stored. Raises `ValidationError`, whoever else may have it."""
    name = unicodedata.normalize("NFKC", typed.strip())
    _check(name, gettext("Start with a letter, then use letters and digits, joined by - or _."))
    return name


def valid_nickname(typed: str) -> str:
    """As `valid_name`, but words may also be joined by a space."""
    nickname = re.sub(" +", " ", unicodedata.normalize("NFKC", typed).strip())
    advice = gettext("Start with a letter, then use letters and digits, joined by a space, - or _.")
    _check(nickname.replace(" ", "-"), advice)
    return nickname


def draws(char: str) -> bool:
    """Whether it is a letter, a digit or a symbol that can be seen."""
    return _category(char) in "LNS"


def _check(name: str, shape_advice: str) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        message = gettext("A name has %(min)s to %(max)s characters.")
        raise ValidationError(message, "length", {"min": MIN_LENGTH, "max": MAX_LENGTH})
    if not _SHAPE.fullmatch("".join(map(_category, name))):
        raise ValidationError(shape_advice, "shape")
    if len({unicodedata.name(char, "?").split()[0] for char in name} & _SIMILAR_SCRIPTS) > 1:
        raise ValidationError(gettext("Use the letters of one alphabet."), "alphabets")
    if _words(name) & _RESERVED:
        raise ValidationError(
            gettext("That name could be taken for a guest, a bot or a moderator."), "reserved"
        )


def _category(char: str) -> str:
    if char in "-_":
        return "-"
    if _INVISIBLE.search(unicodedata.name(char, "")):
        return "?"
    return unicodedata.category(char)[0]


def _words(name: str) -> set[str]:
    """What a reader may see in it: "EasyBot" holds "bot", and "Talbot" does not."""
    bare = "".join(char for char in unicodedata.normalize("NFD", name) if _category(char) != "M")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", bare)
    words = [*re.split(r"[-_]", spaced), re.sub(r"[-_]", "", bare)]
    return {word.rstrip("0123456789").casefold().translate(_LOOKALIKES) for word in words}
