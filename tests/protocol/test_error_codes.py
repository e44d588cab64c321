from game.engine.errors import Reason
from game.protocol.errors import ErrorCode


def test_every_reason_of_the_engine_has_an_error_code():
    assert set(Reason) <= set(ErrorCode)
