"""The short codes that name races."""

from django.utils.crypto import get_random_string

CODE_LENGTH = 6
# No vowels, so no words, and none of the characters that are mistaken for each other.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"


def new_code() -> str:
    return get_random_string(CODE_LENGTH, _ALPHABET)


def tidy_code(typed: str) -> str:
    """A code as it is stored, whatever its case, spaces and dashes."""
    return "".join(character for character in typed.upper() if character.isalnum())


def code_in(typed: str) -> str:
    """The code that someone typed, or the one in the link that they pasted."""
    _, link, rest = typed.partition("/races/")
    return tidy_code(rest[:CODE_LENGTH] if link else typed)
