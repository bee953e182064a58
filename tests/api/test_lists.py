import base64
import csv
import io
import json
from decimal import Decimal

import pytest

from tests.api.support import ODD_NAMES, every, get, hand_path, ids, refused
from tests.hands import audit_log
from warehouse.queries import paging

DAYS = {"d1", "d2", "d3", "d4", "d5"}
SHOWDOWNS = {"unshown", "unshown-too", "twice"}
LISTS = ["violations", "hands", "players", "stats", "sessions", "rules", "rulebooks"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"rule": "wrong-winner"}, {"unshown", "unshown-too"}),
        ({"severity": "warning"}, set()),
        ({"player": "bo", "game": "stud", "site": "testroom"}, {"wrong", "without-ana"}),
        ({"table": "two", "status": "open", "severity": "error"}, {"wrong"}),
        ({"status": "dismissed"}, set()),
        ({"hand_id": "twice", "rule": ""}, {"twice"}),
        ({"from": "2025-01-07"}, set()),
        ({"touching": "bo", "rule": "wrong-winner"}, {"unshown", "unshown-too"}),
        ({"player": "bo", "rule": "wrong-winner"}, set()),
    ],
)
def test_finding_filters(client, query, expected):
    assert ids(client, "violations", **query) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"from": "2025-02-02", "to": "2025-02-03"}, {"d2", "d3"}),
        ({"from": "2025-02-02T14:00:00+02:00", "to": "2025-02-03T12:00:00Z"}, {"d2"}),
        ({"site": "testroom", "verdict": "clean"}, DAYS),
        ({"game": "holdem", "stake": "1/2"}, SHOWDOWNS),
        ({"currency": "USD"}, {"9001"}),
        ({"player": "cy"}, {"9001", "without-ana"}),
        ({"player": "cy", "verdict": "violations"}, {"without-ana"}),
        ({"cards": "as, AH"}, {"unshown"}),
        ({"cards": "77"}, {"unshown-too"}),
        ({"cards": "Kc As"}, set()),
        ({"cards": "999", "table": "two"}, {"wrong"}),
        ({"cards": "QQ", "player": "ana"}, set()),
        ({"player": "bo", "result": "won", "site": "testroom"}, {"wrong", "without-ana"}),
        ({"result": "lost"}, {"9001"}),
        ({"hand_id": "d4"}, {"d4"}),
        ({"unchecked": "burn-missing", "site": "pokerstars"}, {"9001"}),
        ({"unchecked": "out-of-turn"}, set()),
    ],
)
def test_hand_filters(client, query, expected):
    assert ids(client, "hands", **query) == expected


def test_a_hand_comes_with_the_seat_searched_for_or_else_the_hero(client):
    [plain] = every(client, "hands", hand_id="9001")
    [searched] = every(client, "hands", hand_id="9001", player="ana")
    assert (plain["seat"]["player"], plain["seat"]["net"]) == ("bo", "-0.50")
    assert (searched["seat"]["cards"], searched["seat"]["net"]) == ("Ah Kh", "16")


@pytest.mark.parametrize("path", LISTS)
def test_small_pages_add_up_to_the_whole_list(client, path):
    whole = get(client, path, limit=1000)
    assert whole["next"] is None
    assert len(whole["items"]) > 3
    assert every(client, path, limit=len(whole["items"]) // 3) == whole["items"]


@pytest.mark.parametrize("order", ["newest", "oldest"])
@pytest.mark.parametrize("path", ["hands", "violations"])
def test_pages_cross_the_windows_of_keys(client, monkeypatch, path, order):
    whole = every(client, path, order=order)
    monkeypatch.setattr(paging, "FIRST_WINDOW", 1)
    assert every(client, path, order=order, limit=7) == whole
    keys = [item["hand_key"] for item in whole]
    assert keys == sorted(keys, reverse=order == "newest")


def cursor(*place):
    return base64.urlsafe_b64encode(json.dumps(place).encode()).decode()


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("violations", "severity", "grave"),
        ("violations", "rule", "out-of-trun"),
        ("violations", "limit", "0"),
        ("violations", "cursor", cursor("hands newest", 3)),
        ("violations/export", "format", "xls"),
        ("hands", "limit", "many"),
        ("hands", "game", "snap"),
        ("hands", "cards", "Az"),
        ("hands", "from", "yesterday"),
        ("hands", "to", "0001-01-01T00:00:00+10:00"),
        ("hands", "cursor", "ñ"),
        ("hands", "cursor", cursor("hands newest", 10**30)),
        ("players", "cursor", cursor("players", "\ud800", "a")),
        ("sessions", "cursor", cursor("sessions", "never", "a", "b", "c")),
        ("rules", "cursor", cursor("rules", -1)),
        ("set-aside", "run_id", "9" * 30),
    ],
)
def test_a_bad_filter_is_named(client, path, field, value):
    refused(client.get(f"/api/v1/{path}", params={field: value}), 422, field)


@pytest.mark.parametrize("path", ["hands", "stats", "overview", "violations/export"])
def test_a_backward_period_is_named(client, path):
    refused(client.get(f"/api/v1/{path}?from=2025-03-01&to=2025-01-01"), 422, "to")


@pytest.mark.parametrize(
    "path", ["hands/testroom/none", "violations/none", "rules/none", f"runs/{10**30}", "none"]
)
def test_what_does_not_exist_is_a_problem_too(client, path):
    refused(client.get(f"/api/v1/{path}"), 404)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_any_name_works_in_paths_and_filters(client, name):
    found = get(client, hand_path(name, name))
    assert (found["site"], found["hand_id"], found["table_name"]) == (name, name, name)
    assert ids(client, "hands", player=name, site=name, table=name) == {name}


def test_the_export_holds_the_list_and_keeps_names_as_text(client, monkeypatch):
    monkeypatch.setattr("warehouse.report.findings_file.PAGE_ROWS", 6)
    listed = every(client, "violations", order="oldest")
    assert get(client, "violations/export", format="json") == listed
    assert get(client, "violations/export", format="json", table="none") == []
    one = client.get("/api/v1/violations/export?format=jsonl&table=two")
    assert json.loads(one.text)["hand_id"] == "wrong"
    text = client.get("/api/v1/violations/export").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["finding_id"] for row in rows] == [found["finding_id"] for found in listed]
    assert {"'=1+1", "two\nlines"} < {row["player"] for row in rows}


def test_the_overview_agrees_with_the_rows_behind_it(client):
    overview = get(client, "overview")
    hands, findings = every(client, "hands"), every(client, "violations")
    assert overview["hands"] == len(hands) == sum(overview["verdicts"].values())
    assert overview["statuses"] == {"open": len(findings)}
    assert overview["set_aside"] == {"unreadable": 1}
    assert overview["partly_checked"] == len(ids(client, "hands", unchecked="any"))
    for part in ("by_time", "by_game", "by_table"):
        assert sum(row["hands"] for row in overview[part]) == len(hands)
        assert sum(row["errors"] for row in overview[part]) == len(findings)
    for row in overview["by_rule"]:
        assert row["errors"] == sum(found["rule"] == row["rule"] for found in findings)
    at_stake = str(sum(Decimal(found["amount"]) for found in findings))
    money = {row["currency"]: (row["rake"], row["at_stake"]) for row in overview["by_currency"]}
    assert money == {"USD": ("1.50", "0"), "chips": ("0", at_stake)}
    burns = sum(gap["hands"] for gap in overview["unchecked"] if gap["rule"] == "burn-missing")
    assert burns == len(ids(client, "hands", unchecked="burn-missing"))


def test_the_overview_of_a_period(client):
    overview = get(client, "overview", **{"from": "2025-02-02", "to": "2025-02-04"})
    assert (overview["hands"], overview["errors"], overview["interval"]) == (3, 0, "day")
    assert overview["by_time"][0]["start"] == "2025-02-02T00:00:00Z"


def test_a_run_with_its_files_gate_and_set_aside_text(client):
    [run] = every(client, "runs")
    assert (run["status"], run["set_aside"]) == ("finished", 1)
    gate = get(client, "runs/1")["gate"]
    assert {result["success"] for result in gate} == {True}
    files = every(client, "runs/1/files", limit=2)
    assert [one["file"] for one in files] == run["paths"] == ["room.jsonl", "bo.txt", "notes.txt"]
    [item] = every(client, "set-aside", run_id=1, resolved=False)
    assert get(client, f"set-aside/{item['hand_key']}")["text"] == "nothing to do with poker"


def test_a_rules_example_comes_as_a_table_log_with_its_finding(client):
    rule = get(client, "rules/check-facing-bet")
    tripping = rule["examples"][0]
    assert (tripping["story"], rule["audience"]) == (rule["trips"], "everyone at the table")
    [found] = audit_log(tripping["table_logs"][-1]).findings
    assert (found.rule, found.message) == (rule["id"], tripping["finding"])
