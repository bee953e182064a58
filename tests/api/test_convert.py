"""Stored hands as a file."""

import json

import pytest

from converter.formats import FORMATS
from tests.api.support import get, refused
from tests.converter.support import written
from tests.converter.test_round_trip import UNRAKED
from tests.warehouse.support import lines, rows
from warehouse.database import Database
from warehouse.pipeline import Options, audit_bytes

ROUTE = "/api/v1/convert"


def test_a_list_is_one_file_in_order_of_play(client):
    query = {"site": "testroom", "from": "2025-02-02", "to": "2025-02-04", "format": "phh"}
    response = client.get(ROUTE, params=query)
    assert response.headers["content-disposition"] == 'attachment; filename="hands.phhs"'
    hands = [line for line in response.text.split("\n") if line.startswith("hand = ")]
    assert hands == ["hand = 'd2'", "hand = 'd3'", "hand = 'd4'"]


def test_those_left_out_are_counted_and_named(client):
    query = {"site": "testroom", "game": "stud", "format": "phh"}
    headers = client.get(ROUTE, params=query).headers
    assert (headers["hands-written"], headers["hands-refused"]) == ("5", "2")
    left_out = get(client, "convert/refusals", **query)["refused"]
    assert {one["hand_id"] for one in left_out} == {"wrong", "without-ana"}
    problem = refused(client.get(ROUTE, params=query | {"hand_id": "wrong"}), 422)
    assert "PHH cannot hold a turn" in problem["detail"]
    refused(client.get(ROUTE, params={"hand_id": "none"}), 404)
    refused(client.get(ROUTE, params={"format": "xml"}), 422, "format")


@pytest.mark.parametrize("to", FORMATS)
def test_a_player_gets_only_the_cards_that_he_saw(guarded, to):
    def text(headers, hand_id):
        response = guarded.client.get(f"{ROUTE}?format={to}&hand_id={hand_id}", headers=headers)
        assert response.status_code == 200, response.text
        return response.text

    assert "9d" in text(guarded.auditor, "d1")
    assert "9d" not in text(guarded.ana, "d1")
    assert "Kd" in text(guarded.ana, "d1")
    for card in ("8s", "Qc"):  # the history's own hero, and a mucked hand
        assert card in text(guarded.auditor, "9001")
        assert card not in text(guarded.stars_ana, "9001")


def test_a_player_gets_no_hand_but_his_own(guarded):
    client, ana = guarded.client, guarded.ana
    text = client.get(f"{ROUTE}?format=table-log", headers=ana).text
    assert {json.loads(line)["hand_id"] for line in text.splitlines()} == {
        "d1", "d2", "d3", "d4", "d5", "wrong",
    }  # fmt: skip
    left_out = get(client, "convert/refusals", ana, format="table-log")["refused"]
    assert {one["hand_id"] for one in left_out} == {"unshown", "unshown-too", "twice"}
    assert len({one["reason"] for one in left_out}) == 1
    for hand_id in ("without-ana", "namesake"):
        refused(client.get(f"{ROUTE}?hand_id={hand_id}", headers=ana), 404)
    refused(client.get(ROUTE), 401)


def test_an_export_that_is_imported_again_is_only_a_copy(tmp_path):
    log = UNRAKED["buy-in"]
    files = [("log", lines(log)), *[(to, written(log, to)) for to in FORMATS]]
    database = Database(tmp_path / "again.duckdb")
    audit_bytes(database, [(name, text.encode()) for name, text in files], Options(jobs=1))
    assert rows(database, "SELECT verdict FROM hands") == [("clean",)]
