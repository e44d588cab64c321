"""Reading what a client sent."""

from typing import TypeVar

import msgspec

from game.protocol.common import Identifier
from game.protocol.errors import ErrorCode, Refused

MAX_MESSAGE_LENGTH = 4096

Request = TypeVar("Request")


class _WithId(msgspec.Struct):
    id: Identifier


def decode(decoder: msgspec.json.Decoder[Request], text: str | None) -> Request:
    """Raises `Refused`. `text` is None for a binary frame."""
    if text is None or len(text) > MAX_MESSAGE_LENGTH:
        raise Refused(
            ErrorCode.MALFORMED, f"a message is JSON text of up to {MAX_MESSAGE_LENGTH} characters"
        )
    try:
        return decoder.decode(text)
    except RecursionError:
        raise Refused(ErrorCode.MALFORMED, "the message is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(ErrorCode.MALFORMED, str(error)[:200]) from None


def act_id_in(text: str | None) -> str | None:
    """The id in a message that may be malformed, so that the refusal can name it."""
    try:
        return decode(_ID_DECODER, text).id
    except Refused:
        return None


_ID_DECODER = msgspec.json.Decoder(_WithId)
