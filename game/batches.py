"""Cutting a long list into pieces that one query, or one transaction, can take."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

KEYS_IN_A_QUERY = 400


def batches(items: Iterable[Item], size: int = KEYS_IN_A_QUERY) -> Iterator[list[Item]]:
    """`items` is read once, before the first batch, so the caller may change it in between."""
    waiting = list(items)
    for start in range(0, len(waiting), size):
        yield waiting[start : start + size]
