"""Holding real answers to the OpenAPI document."""

from functools import cache

from django.test import Client
from openapi_schema_validator import OAS31Validator, oas31_format_checker

ADDRESS = "/api/v1/openapi.json"


@cache
def document():
    """Closed to fields that it does not name. As served it is open, since fields may be added."""
    served = Client().get(ADDRESS).json()
    for schema in served["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return served


def operations():
    return {
        operation["operationId"]: operation
        for path in document()["paths"].values()
        for operation in path.values()
    }


def validate(body, name, status):
    answer = operations()[name]["responses"][str(status)]["content"]["application/json"]
    schema = {**answer["schema"], "components": document()["components"]}
    OAS31Validator(schema, format_checker=oas31_format_checker).validate(body)


def check(response):
    assert response["Content-Type"] == "application/json"
    # An unknown address has no operation, and its error is that of any other.
    name = response.resolver_match.url_name or "game"
    if (name, response.request["REQUEST_METHOD"]) == ("races", "POST"):
        name = "open_race"
    validate(response.json(), name, response.status_code)
