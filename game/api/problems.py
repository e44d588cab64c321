"""The API's errors. Each is answered in JSON, in English, to any origin."""

import msgspec
from django.http import HttpResponse

from game.protocol.api import Problem
from game.protocol.errors import ErrorCode, Refused

_FORBIDDING = (ErrorCode.FORBIDDEN, ErrorCode.KICKED, ErrorCode.NO_BOTS)


class ApiError(Exception):
    def __init__(
        self, status: int, problem: Problem, headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(problem.error)
        self.status, self.problem, self.headers = status, problem, headers or {}

    @classmethod
    def of(cls, refusal: Refused) -> "ApiError":
        code = refusal.code
        status = 404 if code is ErrorCode.NOT_FOUND else 403 if code in _FORBIDDING else 409
        return cls(status, Problem(str(refusal), code))

    @classmethod
    def try_again(cls, status: int, reason: str, seconds: int) -> "ApiError":
        return cls(status, Problem(reason), {"Retry-After": str(seconds)})

    def response(self) -> HttpResponse:
        return json_response(self.problem, self.status, self.headers)


def json_response(body: object, status: int, headers: dict[str, str]) -> HttpResponse:
    """With `*` as the origin, no browser lets another site read an answer to its cookies."""
    sharing = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
    content = msgspec.json.encode(body)
    return HttpResponse(content, "application/json", status, headers=sharing | headers)
