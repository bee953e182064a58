"""What holds for every rule file: its examples do as they say, and its checks only look."""

import ast
import json
import re
from pathlib import Path

import pytest

import audit.rules
from audit.examples import verdicts_of
from audit.rules.catalogue import CORRECTS, RULES, checklist_for
from audit.rules.notation import table_logs
from audit.rules.rule import EVERYONE
from ingest.hand_text import HandText
from ingest.identity import play_digest
from ingest.read import read_hand_text
from tests.outside import ROOT

SOURCES = Path(audit.rules.__file__).parent
NEEDS_A_DATABASE = "conflicting-record"
EXAMPLES = [
    pytest.param(rule, example, id=f"{rule.id}-{number}")
    for rule in RULES.values()
    for number, example in enumerate(rule.examples)
    if rule.id != NEEDS_A_DATABASE
]


@pytest.mark.parametrize(("rule", "example"), EXAMPLES)
def test_an_example_trips_its_rule_alone_or_is_checked_and_clean(rule, example):
    *earlier, last = verdicts_of(example)
    assert [verdict.findings for verdict in earlier] == [[] for _ in earlier]
    assert last.verdict in ("clean", "violations"), last.reason
    assert [found.rule for found in last.findings] == ([rule.id] if example.trips else [])
    assert rule.id not in dict(last.unchecked)
    assert last.game in rule.games


@pytest.mark.parametrize("example", RULES[NEEDS_A_DATABASE].examples)
def test_two_records_conflict_when_their_play_differs(example):
    texts = [HandText("two", 1, json.dumps(log), "table-log") for log in table_logs(example)]
    first, second = [play_digest(read_hand_text(text)) for text in texts]
    assert (first != second) == example.trips


@pytest.mark.parametrize(
    ("rule", "example"),
    [case for case in EXAMPLES if case.values[0].audience == EVERYONE and case.values[1].trips],
)
def test_what_everyone_may_read_names_no_hidden_card(rule, example):
    [found] = verdicts_of(example)[-1].findings
    hidden = {card for event in table_logs(example)[-1]["events"] for card in event.get("down", ())}
    assert not hidden & set(re.findall(r"\w+", f"{found.message} {found.expected} {found.actual}"))


@pytest.fixture
def documented_rule(monkeypatch):
    """The manual's example of a new rule, as if its file had been added."""
    [source] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "adding-a-rule.md").read_text(), re.S
    )
    module = {}
    exec(source, module)
    monkeypatch.setitem(RULES, module["RULE"].id, module["RULE"])
    monkeypatch.setitem(CORRECTS, module["RULE"].id, module["RULE"].corrects)
    checklist_for.cache_clear()
    yield module["RULE"]
    checklist_for.cache_clear()


def test_a_new_rule_needs_only_its_file_and_has_the_severity_that_it_declares(documented_rule):
    tripped, missed = [verdicts_of(example)[-1] for example in documented_rule.examples]
    assert [(found.rule, found.severity) for found in tripped.findings] == [
        (documented_rule.id, "warning")
    ]
    assert (tripped.verdict, missed.findings) == ("clean", [])


def test_every_rule_has_a_file_of_its_name_and_both_kinds_of_example():
    files = {path.stem for path in SOURCES.glob("*/[a-z]*.py")}
    assert files == {name.replace("-", "_") for name in RULES}
    for rule in RULES.values():
        assert {example.trips for example in rule.examples} == {True, False}, rule.id


def test_no_rule_assigns_to_anything_that_it_is_shown():
    written = [
        f"{path.name}:{node.lineno}"
        for path in SOURCES.glob("*/*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute)
        and not isinstance(node.ctx, ast.Load)
        and ast.unparse(node.value) != "self"
    ]
    assert written == []
