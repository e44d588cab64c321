"""When two names are the same name."""

import unicodedata


def name_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name.strip()).casefold())
