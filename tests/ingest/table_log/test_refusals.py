import json
import subprocess
import sys
from functools import reduce
from operator import getitem

import pytest

from ingest.hand_text import TRUNCATED, UNREADABLE, UNSUPPORTED
from ingest.model import Hand
from ingest.readers.table_log.explain import field_name
from ingest.readers.table_log.publish import json_schema
from tests.ingest.table_log.logs import pot_log, read, ultimate_log
from tests.outside import ROOT

GONE = object()


def changed(log, path, value):
    parent = reduce(getitem, path[:-1], log)
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return log


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("events", 9, "type"), "rase", '"rase" is not an event (the nearest is "raise")'),
        (("events", 9, "player"), "max", '"max" has no seat in this hand'),
        (("events", 9, "amount"), "-4", '"-4" is negative'),
        (("events", 9, "amount"), 0.00001, "finer than 4 decimal places"),
        (("events", 9, "amount"), 1e300, "more than 12 digits"),
        (("events", 9, "amount"), True, "true is not an amount"),
        (("events", 9, "amount"), float("nan"), "NaN is not an amount"),
        (("events", 9, "at"), -1, "-1 is not a number of seconds"),
        (("events", 6, "up", 0), "1x", "'1x' is not a card"),
        (("events", 4, "name"), "flop", '"flop" is not one of predraw, draw, postdraw, showdown'),
        (("events", 4), "flop", '"flop" is not an object'),
        (("seats", 1, "seat"), "2", '"2" is not a whole number'),
        (("seats", 1, "player"), "\ud800", "surrogate"),
        (("seats", 1, "seat"), 1000, "1000 is over 999"),
        (("stakes", "chip"), 0, "more than 0"),
        (("rulebook",), "../mine.toml", "is not one of house, standard"),
        (("started_at",), "2026-02-30T10:00:00Z", "is not an RFC 3339 time"),
        (("started_at",), "2026-02-03T10:00:00", "is not an RFC 3339 time"),
    ],
)
def test_a_bad_field_is_named_with_its_line(path, value, reason):
    text = json.dumps(changed(pot_log(), path, value), indent=1)
    refusal = read(text, line=50)
    assert (refusal.verdict, refusal.site, refusal.hand_id) == (UNREADABLE, "riverboat", "r-17")
    assert refusal.reason.startswith(field_name(path) + ": ")
    assert reason in refusal.reason
    assert json.dumps(value) in text.split("\n")[refusal.line - 50]


def test_a_missing_key_is_placed_at_its_object():
    text = json.dumps(changed(pot_log(), ("events", 9, "amount"), GONE), indent=1)
    refusal = read(text)
    assert refusal.reason == "events[9].amount: it is missing"
    assert '"raise"' in text.split("\n")[refusal.line]


def test_an_event_from_another_game_is_refused():
    refusal = read(changed(ultimate_log(), ("events", 0, "type"), "ante"))
    assert refusal.reason == 'events[0].type: ultimate-holdem has no "ante" event'


@pytest.mark.parametrize(("key", "value"), [("game", "drawmaha"), ("format", "table-log/2")])
def test_an_unknown_game_or_version_is_unsupported(key, value):
    refusal = read(pot_log() | {key: value, "events": [{"type": "novel"}]})
    assert (refusal.verdict, refusal.hand_id) == (UNSUPPORTED, "r-17")
    assert value in refusal.reason


@pytest.mark.parametrize("indent", [None, 1])
def test_a_hand_cut_anywhere_is_truncated(indent):
    text = json.dumps(pot_log() | {"extra": [None, False, -1.5e-30]}, indent=indent)
    assert {read(text[:end] + "\n").verdict for end in range(1, len(text))} == {TRUNCATED}
    assert read(text[:-20]).hand_id == "r-17"


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [
        ('{"site": "a",\n "table" "b"}', "not valid JSON at column 10", 2),
        ('{"site": "a"} t', "extra data", 1),
        ('{"seats": ' + "[" * 100_000, "nested too deeply", 1),
        ('{"button": ' + "9" * 5_000 + "}", "too many digits", 1),
        ("[1]", "a hand is a JSON object", 1),
        ('{"site": null}', "format: it is missing", 1),
    ],
    ids=range(6),
)
def test_what_is_no_hand_is_unreadable(text, reason, line):
    refusal = read(text)
    assert (refusal.verdict, refusal.line) == (UNREADABLE, line)
    assert reason in refusal.reason


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


ODD_VALUES = [GONE, None, True, False, 0, -1, 1.5, 10**19, "", "7", "kit", "\ud800", [], {}, ["As"]]
OPTIONAL_KEYS = ["player", "house", "amount", "cards", "up", "backer", "consent", "reason", "at"]
EVENT_TYPES = sorted({e["type"] for e in pot_log()["events"] + ultimate_log()["events"]} | {"post"})


def variations(make):
    for path in paths(make()):
        for value in ODD_VALUES + (EVENT_TYPES if path[-1] == "type" else []):
            yield changed(make(), path, value)
    for index in range(len(make()["events"])):
        for key in OPTIONAL_KEYS:
            for value in (None, True, "kit", 1):
                yield changed(make(), ("events", index, key), value)
    for value in ODD_VALUES[1:]:
        yield changed(make(), ("stakes", "limit"), value)


@pytest.mark.parametrize("make", [pot_log, ultimate_log])
def test_whatever_is_changed_gives_a_hand_or_a_reason_in_the_logs_terms(make):
    results = [read(json.dumps(log)) for log in variations(make)]
    reasons = {result.reason for result in results if not isinstance(result, Hand)}
    assert 100 < len(reasons) < len(results)
    assert [reason for reason in reasons if "`" in reason or "Invalid" in reason] == []


def test_a_key_that_is_ignored_may_hold_anything():
    log = pot_log() | {"tip": float("nan")}
    log["events"][12] |= {"amount": "none", "result": 7}
    assert read(log).events[12].amount == 0


def test_good_hands_are_read_without_pydantic():
    script = (
        "import sys; from tests.ingest.table_log.logs import pot_log, read;"
        "print(read(pot_log()).game, 'pydantic' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.split() == ["five-card-draw", "False"]


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "docs" / "table-log.schema.json").read_text())
    assert published == json_schema(), "docs/table-log.md says how to generate it again"
