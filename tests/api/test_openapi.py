import re

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.api.support import app_for, get, serving


def test_the_docs_page_names_every_route_and_fetches_nothing(client):
    page = client.get("/docs").text
    document = get(client, "/openapi.json")
    assert "/api/v1/hands/{site}/{hand_id}/replay" in document["paths"]
    for path in document["paths"]:
        assert f"<code>{path}</code>" in page
    assert "100 MB" in page
    assert not re.search(r"https?://|<script|\bsrc=", page)
    assert set(re.findall(r'href="#(.+?)"', page)) <= set(re.findall(r'id="(.+?)"', page))


def test_schemathesis_finds_no_server_error(database):
    with serving(app_for(database)) as client:
        schema = schemathesis.openapi.from_dict(get(client, "/openapi.json"))
        for result in schema.get_all_operations():
            operation = result.ok()
            cases = operation.as_strategy()
            if operation.path.endswith(("hands", "triage")):
                cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
            fuzz(cases, str(client.base_url), 1 if operation.path.endswith("imports") else 4)


def fuzz(cases, url, examples):
    @seed(7)
    @settings(
        max_examples=examples,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def call(case):
        response = case.call(base_url=url, timeout=120)
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])

    call()
