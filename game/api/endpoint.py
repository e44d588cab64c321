"""What every address of the API shares: its methods, its headers and its errors."""

from collections.abc import Callable
from functools import wraps

import msgspec
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

_METHODS = ("GET", "HEAD")


def endpoint(resource: Callable[..., object]) -> Callable[..., HttpResponse]:
    @csrf_exempt  # so that a POST is told that it is not allowed, in JSON
    @wraps(resource)
    def view(request: HttpRequest, **parts: str) -> HttpResponse:
        if request.method not in _METHODS:
            response = _json({"error": "the API is read-only"}, 405)
            response["Allow"] = ", ".join(_METHODS)
            return response
        try:
            return _json(resource(request, **parts), 200)
        except BadRequest as fault:
            return _json({"error": str(fault)}, 400)
        except Http404 as absence:
            return _json({"error": str(absence)}, 404)

    return view


def _json(body: object, status: int) -> HttpResponse:
    headers = {"Access-Control-Allow-Origin": "*"}
    content = msgspec.json.encode(body)
    return HttpResponse(content, content_type="application/json", status=status, headers=headers)
