"""Every answered example gets its whole answer, the rules that span hands included."""

import json

import pytest

from audit.check import check_paths
from audit.rulebooks import load_rulebooks
from audit.verdict import verdict_json
from tests.outside import EXAMPLES, needs_examples


@needs_examples
@pytest.mark.parametrize("folder", ["stud", "blind-draw", "ultimate-holdem"])
def test_each_example_gives_its_answer(folder):
    files = sorted((EXAMPLES / folder).glob("*.jsonl"))
    logs = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    assert logs
    verdicts = check_paths([str(file) for file in files], load_rulebooks([]))
    for log, verdict in zip(logs, map(verdict_json, verdicts), strict=True):
        answer, where = log["expect"], f"{verdict['file']}:{verdict['line']}"
        for key in answer.keys() - {"why", "findings"}:
            assert verdict[key] == answer[key], where
        assert len(verdict["findings"]) == len(answer["findings"]), where
        for wanted, found in zip(answer["findings"], verdict["findings"], strict=True):
            assert wanted.items() <= found.items(), where
