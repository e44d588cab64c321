"""The OpenAPI document, from each route's pattern and its view's docstring and return type."""

import re
from collections.abc import Iterable
from typing import Any, get_type_hints

import msgspec
from django.contrib.admindocs.views import simplify_regex
from django.urls import URLPattern

from game.protocol.api import Problem

Json = dict[str, Any]

_ERRORS = {
    "400": "A parameter is malformed.",
    "404": "There is no such thing, or it is not public yet.",
    "405": "The method is not GET or HEAD.",
}


def parameter(name: str, *, required: bool = False, place: str = "query", **schema: object) -> Json:
    return {"name": name, "in": place, "required": required, "schema": {"type": "string", **schema}}


def document(routes: Iterable[object]) -> Json:
    named = [route for route in routes if isinstance(route, URLPattern) and route.name]
    answers = [get_type_hints(route.callback)["return"] for route in named]
    (problem, *schemas), components = msgspec.json.schema_components(
        [Problem, *answers], ref_template="#/components/schemas/{name}"
    )
    errors = {status: _response(text, problem) for status, text in _ERRORS.items()}
    paths = {}
    for route, schema in zip(named, schemas, strict=True):
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", simplify_regex(str(route.pattern)))
        parts = [parameter(n, required=True, place="path") for n in route.pattern.regex.groupindex]
        operation = {
            "operationId": route.name,
            "description": route.callback.__doc__,
            "parameters": [*parts, *vars(route.callback)["query"]],
            "responses": {"200": _response("The answer.", schema), **errors},
        }
        paths[path] = {"get": operation}
    info = {"title": "Spider", "version": "1"}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": components}}


def _response(description: str, schema: Json) -> Json:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
