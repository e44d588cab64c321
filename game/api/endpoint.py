"""What every address of the API shares: its methods, its headers and its errors."""

from collections.abc import Callable
from functools import wraps

import msgspec
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from game.api.openapi import Json
from game.protocol.api import Problem

_METHODS = ("GET", "HEAD")


def endpoint(*query: Json) -> Callable[[Callable[..., object]], Callable[..., HttpResponse]]:
    """Serves what a function returns. `query` is the parameters that it reads, for OpenAPI."""

    def serve(resource: Callable[..., object]) -> Callable[..., HttpResponse]:
        @csrf_exempt  # so that a POST is told that it is not allowed, in JSON
        @wraps(resource)
        def view(request: HttpRequest, **parts: str) -> HttpResponse:
            if request.method not in _METHODS:
                return _json(Problem("the API is read-only"), 405, Allow=", ".join(_METHODS))
            try:
                return _json(resource(request, **parts), 200)
            except (BadRequest, Http404) as fault:
                return _json(Problem(str(fault)), 404 if isinstance(fault, Http404) else 400)

        vars(view)["query"] = query
        return view

    return serve


def _json(body: object, status: int, **headers: str) -> HttpResponse:
    headers["Access-Control-Allow-Origin"] = "*"
    content = msgspec.json.encode(body)
    return HttpResponse(content, content_type="application/json", status=status, headers=headers)
