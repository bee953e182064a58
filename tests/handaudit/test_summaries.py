"""What `check` and `audit` say of the input that they could not take whole."""

import json

import pytest
from typer.testing import CliRunner

from handaudit.cli import build
from tests.ingest.stars_hands import HOLDEM

LEAD = "5 set aside for one reason: "


def run(tmp_path, name, texts, *more):
    path = tmp_path / "hands.txt"
    numbered = [text.replace("Hand #", f"Hand #{n}", 1) for n, text in enumerate(texts, 1)]
    path.write_text("\n\n".join(numbered))
    database = ["--db", str(tmp_path / "a.duckdb")] if name == "audit" else []
    words = [name, str(path), "--jobs", "1", *database, *more]
    return CliRunner().invoke(build(("check", "audit")), words, catch_exceptions=False).stdout


def with_line(line):
    return HOLDEM.replace("*** FLOP", f"{line}\n*** FLOP")


@pytest.mark.parametrize("name", ["check", "audit"])
@pytest.mark.parametrize("count", [4, 5])
def test_a_reason_that_many_share_leads_the_summary(tmp_path, name, count):
    odd = [with_line(f"ana: calls the pot of ${n} a shame") for n in range(count)]
    printed = run(tmp_path, name, [HOLDEM, *odd])
    assert ("for one reason" in printed) == (count == 5)
    if count == 5:
        assert printed.index(LEAD) < printed.index("Not audited" if name == "check" else "Run 1")


def test_audit_counts_the_hands_with_lines_passed_over(tmp_path):
    texts = [HOLDEM, with_line("A fanfare sounds")]
    assert "passed over in 1 hand;" in run(tmp_path, "audit", texts)
    again = json.loads(run(tmp_path, "audit", texts, "--format", "json"))
    assert (again["hands_with_lines_passed_over"], again["leading_reason"]) == (0, None)
