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
