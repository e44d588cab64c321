"""What a line of play is for. The hints and the coach put these into the player's words."""

from typing import Literal, TypeAlias

Purpose: TypeAlias = Literal[
    "run",  # takes a run off the table
    "column",  # leaves more columns empty
    "turn",  # turns a card
    "suit",  # builds more in one suit
    "order",  # leaves fewer cards on others that they do not follow
    "short",  # turns a card in a column that is nearer to being empty
    "places",  # leaves more ranks open for the next card
    "reach",  # leaves the useful cards less deeply covered
    "fill",  # fills the empty columns, so that the stock can be dealt
    "deal",  # deals, since no move is worth what it would spoil
    "on",  # plays on, where the player stopped
]
