"""test_api.py also holds each of its answers to the document."""

import pytest
from jsonschema import ValidationError
from openapi_spec_validator import OpenAPIV31SpecValidator

from game.accounts import tokens
from game.races.forms import RoomForm
from tests.api.openapi import ADDRESS, check, document, operations, validate
from tests.leaderboards.history import finished
from tools.harness.routes import Sample, addresses, routes


def test_the_document_is_valid_and_has_every_route(client):
    OpenAPIV31SpecValidator(client.get(ADDRESS).json()).validate()
    served = {
        route.fill({name: f"{{{name}}}" for name in route.parameters})
        for route in routes()
        if route.pattern.startswith("/api/")
    }
    assert served - {"/api/v1/"} == set(document()["paths"])


def test_every_endpoint_answers_as_described_with_each_parameter_and_when_refusing(client, db):
    sample, seen = Sample(), set()
    texts = {"seed": "a", "player": sample.player.username, "before": sample.won_game.public_id}

    token = {"Authorization": f"Bearer {tokens.issue(sample.player, 'tests')}"}
    gets = {path["get"]["operationId"] for path in document()["paths"].values() if "get" in path}

    def ask(method, path, query):
        response = method(path, query_params=query, headers=token)
        check(response)
        seen.add((response.resolver_match.url_name, response.status_code))
        return response.status_code

    for address in addresses(sample):
        operation = address.route.name.removeprefix("api:")
        if not (address.path.startswith("/api/") and operation in gets):
            continue
        declared = operations()[operation]["parameters"]
        in_query = [each for each in declared if each["in"] == "query"]
        least = {each["name"]: texts[each["name"]] for each in in_query if each["required"]}
        assert ask(client.put, address.path, least) == 405
        assert ask(client.get, address.path, least) in (200, 404)
        for each in in_query:
            name, schema = each["name"], each["schema"]
            for value in schema.get("enum") or [schema.get("default") or texts[name]]:
                assert ask(client.get, address.path, {**least, name: value}) in (200, 404)
            assert ask(client.get, address.path, {**least, name: ""}) in (400, 404)

    assert {name for name, status in seen if status == 200} == gets
    assert {status for _, status in seen} == {200, 400, 404, 405}


def test_the_document_states_the_token_the_limits_and_the_forms_fields():
    assert document()["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert "1200 requests a minute, and 60 POSTs" in document()["info"]["description"]
    needing = {name for name, one in operations().items() if {} not in one["security"]}
    assert needing == {"me", "start_game", "open_race", "join_race"}
    body = operations()["open_race"]["requestBody"]["content"]["application/json"]["schema"]
    assert body["required"] == ["suits"]
    assert set(body["properties"]) == set(RoomForm.base_fields) - {"nickname"}
    assert body["properties"]["suits"]["enum"] == [1, 2, 4]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game.update(email="ada@example.org"),
        lambda game: game.pop("score"),
        lambda game: game.update(score=None),
        lambda game: game.update(ended_at="2026-06-17"),
    ],
)
def test_an_answer_that_strays_from_the_document_is_noticed(client, ada, spoil):
    finished(ada)
    table = client.get("/api/v1/leaderboards/").json()
    validate(table, "ranked", 200)
    spoil(table["rows"][0]["game"])
    with pytest.raises(ValidationError):
        validate(table, "ranked", 200)
