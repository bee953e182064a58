"""What `check` and `audit` say of the input that they could not take whole."""

from typer.testing import CliRunner

from handaudit.cli import build
from tests.ingest.stars_hands import HOLDEM

APP = build(("check", "audit", "reaudit"))
LEAD = "5 set aside for one reason: "


def run(tmp_path, name, texts):
    path = tmp_path / "hands.txt"
    numbered = [text.replace("Hand #", f"Hand #{n}", 1) for n, text in enumerate(texts, 1)]
    path.write_text("\n\n".join(numbered))
    database = ["--db", str(tmp_path / "a.duckdb")] if name == "audit" else []
    words = [name, str(path), "--jobs", "1", *database]
    return CliRunner().invoke(APP, words, catch_exceptions=False).stdout


def with_line(line):
    return HOLDEM.replace("*** FLOP", f"{line}\n*** FLOP")


def unreadable(count):
    return [with_line(f"ana: calls the pot of ${n} a shame") for n in range(count)]


def test_check_leads_with_a_reason_only_if_many_share_it(tmp_path):
    assert "for one reason" not in run(tmp_path, "check", [HOLDEM, *unreadable(4)])
    printed = run(tmp_path, "check", [HOLDEM, *unreadable(5)])
    assert printed.index(LEAD) < printed.index("Not audited")


def test_audit_leads_with_it_too_and_counts_hands_with_lines_passed_over(tmp_path):
    printed = run(tmp_path, "audit", [HOLDEM, with_line("A fanfare sounds"), *unreadable(5)])
    assert printed.startswith(LEAD)
    assert "passed over in 1 hand;" in printed
    again = ["reaudit", "--db", str(tmp_path / "a.duckdb"), "--jobs", "1", "--format", "json"]
    assert '"hands_with_lines_passed_over": 1' in CliRunner().invoke(APP, again).stdout
