"""The OpenAPI document, from each route's pattern and its operations' docstrings and types."""

import re
from collections.abc import Iterable
from typing import Any, get_type_hints

import msgspec
from django.contrib.admindocs.views import simplify_regex
from django.urls import URLPattern

from game.api import bodies
from game.api.callers import per_minute
from game.api.endpoint import Operation
from game.protocol.api import Problem

Json = dict[str, Any]

_ERRORS = {
    "400": "A parameter or the body is malformed.",
    "401": "The token is wrong or revoked, or one is needed and none was sent.",
    "404": "There is no such thing, or it is not public yet.",
    "405": "The address does not take that method.",
    "429": "A rate limit was reached.",
    "503": "The server is overloaded, or its database is away.",
}
_POST_ERRORS = {
    "403": "The token is a person's, or this bot may not do that.",
    "409": "That is not possible now. `code` says why.",
}
_RETRY_AFTER = {"description": "How many seconds to wait.", "schema": {"type": "integer"}}
_SECURITY_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": (
        "A token from /accounts/tokens/. A person's token reads. A bot's, from an account that was"
        " made one at /accounts/bot/, also plays. The sockets take the same header."
    ),
}


def parameter(name: str, *, required: bool = False, place: str = "query", **schema: object) -> Json:
    return {"name": name, "in": place, "required": required, "schema": {"type": "string", **schema}}


def document(routes: Iterable[object]) -> Json:
    served = [
        (route, operation)
        for route in routes
        if isinstance(route, URLPattern) and route.name
        for operation in vars(route.callback).get("operations", ())
    ]
    answers = [get_type_hints(operation.answer)["return"] for _, operation in served]
    (problem, *schemas), components = msgspec.json.schema_components(
        [Problem, *answers], ref_template="#/components/schemas/{name}"
    )
    paths: Json = {}
    for (route, operation), schema in zip(served, schemas, strict=True):
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", simplify_regex(str(route.pattern)))
        described = _operation(route, operation, schema, problem)
        paths.setdefault(path, {})[operation.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "Spider", "version": "1", "description": _rate_limits()},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": {"token": _SECURITY_SCHEME}},
    }


def _rate_limits() -> str:
    return (
        f"Rate limits: an account's tokens may together make {per_minute('api')} requests a minute,"
        f" and {per_minute('api_post')} POSTs a minute. With or without a token, a client's"
        " requests are answered 2 at a time, and at most 500 may wait. Past a limit, the answer is"
        " 429 with `Retry-After`."
    )


def _operation(route: URLPattern, operation: Operation, answer: Json, problem: Json) -> Json:
    posts = operation.method == "POST"
    parts = [parameter(n, required=True, place="path") for n in route.pattern.regex.groupindex]
    errors = _ERRORS | _POST_ERRORS if posts else _ERRORS
    responses = {status: _response(errors[status], problem) for status in sorted(errors)}
    for status in ("429", "503"):
        responses[status]["headers"] = {"Retry-After": _RETRY_AFTER}
    described: Json = {
        "operationId": operation.answer.__name__ if posts else route.name,
        "description": operation.answer.__doc__,
        "security": [{"token": []}] if operation.needs_token else [{}, {"token": []}],
        "parameters": [*parts, *operation.query],
        "responses": {str(operation.status): _response("The answer.", answer), **responses},
    }
    if operation.form:
        described["requestBody"] = {"required": True, **_content(bodies.schema_of(operation.form))}
    return described


def _response(description: str, schema: Json) -> Json:
    return {"description": description, **_content(schema)}


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}
