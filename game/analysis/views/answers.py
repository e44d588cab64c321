"""The JSON with which a request for the worker is accepted or refused."""

import msgspec
from django.http import HttpResponse, JsonResponse
from django.urls import reverse

from game.analysis.models import Job
from game.protocol.errors import ErrorCode
from game.protocol.pages import JobAnswer

_HTTP_STATUS = {
    ErrorCode.MALFORMED: 400,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.HOST_ONLY: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.TOO_FAST: 429,
    ErrorCode.UNAVAILABLE: 503,
}
_CONFLICT = 409
_RETRY_SECONDS = "30"


def accepted(job: Job) -> HttpResponse:
    answer = JobAnswer(url=reverse("analysis:job", args=[job.pk]))
    return JsonResponse(msgspec.to_builtins(answer), status=202)


def refused(code: ErrorCode) -> HttpResponse:
    status = _HTTP_STATUS.get(code, _CONFLICT)
    # The header also lets a page tell a full queue from a proxy's own 503.
    passing = code in (ErrorCode.UNAVAILABLE, ErrorCode.TOO_FAST)
    headers = {"Retry-After": _RETRY_SECONDS} if passing else None
    return JsonResponse(msgspec.to_builtins(JobAnswer(error=code)), status=status, headers=headers)
