"""What every address of the API shares: its methods, its caller, its headers and its errors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.csrf import csrf_exempt

from game.accounts.guests import current_player
from game.api import callers
from game.api.problems import ApiError, json_response
from game.protocol.api import Problem
from game.protocol.errors import Refused

Answer: TypeAlias = Callable[..., object]


@dataclass(frozen=True)
class Operation:
    """One method of one address. `query` and `form` say what `answer` reads, for OpenAPI."""

    method: str
    answer: Answer
    needs_token: bool
    status: int = 200
    query: tuple[dict[str, object], ...] = ()
    form: type[forms.Form] | None = None


def get(*query: dict[str, object], needs_token: bool = False) -> Callable[[Answer], Operation]:
    return lambda answer: Operation("GET", answer, needs_token, query=query)


def post(form: type[forms.Form] | None, *, status: int = 201) -> Callable[[Answer], Operation]:
    """A POST needs a bot's token. Cookies are ignored, so there is no CSRF token to check."""
    return lambda answer: Operation("POST", answer, needs_token=True, status=status, form=form)


def endpoint(*operations: Operation) -> Callable[..., HttpResponse]:
    """The view of an address, which serves what its operations return."""
    by_method = {operation.method: operation for operation in operations}
    if "GET" in by_method:
        by_method["HEAD"] = by_method["GET"]
    allowed = ", ".join(sorted(by_method))

    @csrf_exempt
    def view(request: HttpRequest, **parts: str) -> HttpResponse:
        if request.method == "OPTIONS":
            return _preflight(allowed)
        if operation := by_method.get(request.method or ""):
            return _with_cache_headers(request, _serve(operation, request, parts))
        return json_response(Problem(f"the method must be {allowed}"), 405, {"Allow": allowed})

    vars(view)["operations"] = operations
    return view


def _serve(operation: Operation, request: HttpRequest, parts: dict[str, str]) -> HttpResponse:
    try:
        callers.authenticate(request, needs_token=operation.needs_token)
        with translation.override("en"):
            return json_response(operation.answer(request, **parts), operation.status, {})
    except ApiError as error:
        return error.response()
    except Refused as refusal:
        return ApiError.of(refusal).response()
    except (BadRequest, Http404) as fault:
        return json_response(Problem(str(fault)), 404 if isinstance(fault, Http404) else 400, {})


def _with_cache_headers(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    patch_vary_headers(response, ["Authorization", "Cookie"])
    if current_player(request):
        patch_cache_control(response, private=True, no_store=True)
    return response


def _preflight(allowed: str) -> HttpResponse:
    """Lets a page on any origin send a token, and never its visitor's cookies."""
    headers = {
        "Allow": allowed,
        "Access-Control-Allow-Origin": "*",
        "Access-Control-Allow-Methods": allowed,
        "Access-Control-Allow-Headers": "Authorization, Content-Type",
        "Access-Control-Max-Age": "86400",
    }
    return HttpResponse(status=204, headers=headers)
