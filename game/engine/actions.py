"""What a player can do to the cards. In JSON each is an array, such as `["move", 3, 2, 7]`."""

from typing import TypeAlias

import msgspec


class Verb(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Move(Verb, frozen=True, tag="move"):
    source: int
    count: int
    target: int


class DealRow(Verb, frozen=True, tag="deal"):
    pass


class Undo(Verb, frozen=True, tag="undo"):
    pass


Action: TypeAlias = Move | DealRow | Undo
