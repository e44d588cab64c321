"""Why the server refuses a message."""

from enum import IntEnum, StrEnum


class ErrorCode(StrEnum):
    # The rules of the game: one for each `game.engine.errors.Reason`.
    NO_SUCH_COLUMN = "no_such_column"
    SAME_COLUMN = "same_column"
    NO_SUCH_CARDS = "no_such_cards"
    FACE_DOWN = "face_down"
    NOT_A_RUN = "not_a_run"
    WRONG_RANK = "wrong_rank"
    STOCK_EMPTY = "stock_empty"
    EMPTY_COLUMN = "empty_column"
    NOTHING_TO_UNDO = "nothing_to_undo"
    UNDO_BARRED = "undo_barred"
    GAME_OVER = "game_over"
    # The state of a game.
    NOTHING_TO_REDO = "nothing_to_redo"
    NOT_STARTED = "not_started"
    PAUSED = "paused"
    NOT_PAUSED = "not_paused"
    NO_HINTS = "no_hints"
    SOLO_ONLY = "solo_only"
    TOO_MANY_ACTIONS = "too_many_actions"
    STALE = "stale"
    # The state of a race.
    ROOM_FULL = "room_full"
    ALREADY_STARTED = "already_started"
    NOT_FINISHED = "not_finished"
    NOT_SEATED = "not_seated"
    NO_SUCH_SEAT = "no_such_seat"
    HOST_ONLY = "host_only"
    TOO_FEW_RACERS = "too_few_racers"
    NOT_READY = "not_ready"
    KICKED = "kicked"
    FRIENDLY_ONLY = "friendly_only"
    TOO_MANY_ROOMS = "too_many_rooms"
    MATCH_OVER = "match_over"
    NAME_TAKEN = "name_taken"
    ALREADY_RACING = "already_racing"
    NO_BOTS = "no_bots"
    # Any message.
    MALFORMED = "malformed"
    FORBIDDEN = "forbidden"
    MUTED = "muted"
    NOT_FOUND = "not_found"
    TOO_FAST = "too_fast"
    TOO_MANY_REPORTS = "too_many_reports"
    TOO_MANY_SOCKETS = "too_many_sockets"
    UNAVAILABLE = "unavailable"
    BUSY = "busy"


class CloseCode(IntEnum):
    """Clients reconnect after any close but those from 4400 to 4499."""

    SESSION_ENDED = 4401
    FORBIDDEN = 4403
    NOT_FOUND = 4404
    TOO_MANY_SOCKETS = 4429
    RESTARTING = 4500
    OVERRUN = 4501
    UNAVAILABLE = 4503


class Refused(Exception):
    """Raised by whatever decides to refuse. A socket turns it into an `error` message."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code
