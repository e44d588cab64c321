"""Validating a POST's JSON body with the Django form that the matching page uses."""

from typing import Any, TypeVar

import msgspec
from django import forms
from django.http import HttpRequest, RawPostDataException

from game.api.problems import ApiError
from game.protocol.api import Problem
from game.protocol.errors import ErrorCode

Form = TypeVar("Form", bound=forms.Form)


def valid_form(request: HttpRequest, form_class: type[Form], **options: Any) -> Form:
    """Raises `ApiError`. As on the page, a name that is not the form's is ignored."""
    data = _json_object(request)
    form = form_class(data, **options)
    misshapen = {
        name: [shape]
        for name, field in form.fields.items()
        if (shape := _shape_wanted(field, data.get(name)))
    }
    if faults := misshapen or {name: [*map(str, texts)] for name, texts in form.errors.items()}:
        summary = " ".join(f"{name}: {' '.join(texts)}" for name, texts in faults.items())
        raise ApiError(400, Problem(summary, ErrorCode.MALFORMED, faults))
    return form


def schema_of(form_class: type[forms.Form]) -> dict[str, Any]:
    """For OpenAPI. Tokens belong to accounts, which have no nickname."""
    fields = {name: one for name, one in form_class.base_fields.items() if name != "nickname"}
    return {
        "type": "object",
        "properties": {name: _field_schema(field) for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field.required],
    }


def _json_object(request: HttpRequest) -> dict[str, Any]:
    try:
        return msgspec.json.decode(request.body or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError, RawPostDataException):
        problem = Problem("the body must be a JSON object, in UTF-8", ErrorCode.MALFORMED)
        raise ApiError(400, problem) from None


def _shape_wanted(field: forms.Field, value: object) -> str | None:
    """What to send instead, if the value has the wrong JSON type.

    A form alone would take a list for text, and "no" for a ticked box.
    """
    if value is None:
        return None
    if isinstance(field, forms.BooleanField):
        return None if value in (True, False, "on", "true", "false", "") else "Send true or false."
    return None if type(value) in (str, int) else "Send text or a whole number."


def _field_schema(field: forms.Field) -> dict[str, Any]:
    schema: dict[str, Any] = {"title": str(field.label or "")}
    if field.help_text:
        schema["description"] = str(field.help_text)
    if isinstance(field, forms.BooleanField):
        return schema | {"type": "boolean", "default": False}
    if isinstance(field, forms.IntegerField):
        return schema | {"type": "integer", "minimum": field.min_value, "maximum": field.max_value}
    if isinstance(field, forms.ChoiceField):
        choices: Any = field.choices
        return schema | {"enum": [value for value, _ in choices if value != ""]}
    return schema | {"type": "string"}
