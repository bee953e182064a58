import csv
import json
from pathlib import Path

import pytest

from audit.rulebooks import load_rulebooks
from tests.report.support import at, words_in, written
from tests.warehouse.support import WRONG_BRING_IN, command, hand, lines, numbered, run, write
from warehouse.pipeline import Options, audit_bytes
from warehouse.reaudit import reaudit

pytestmark = pytest.mark.usefixtures("no_leads")


def night(database, drop, *flags):
    """The reports are kept inside the audited folder, which must do no harm."""
    reports = drop / "reports"
    result = command(
        database, "audit", drop, "--report", reports, "--format", "json", "--jobs", 1, *flags
    )
    page = Path(json.loads(result.stdout)["report"])
    sheet = page.with_name(page.stem.replace("report", "findings") + ".csv")
    found = [row["hand_id"] for row in csv.DictReader(sheet.read_text("utf-8-sig").splitlines())]
    return result.exit_code, found, words_in(page)


def test_each_finding_is_in_one_nights_report_however_late_it_comes(database, tmp_path):
    drop = tmp_path / "drop"
    write(drop / "a.jsonl", numbered(1), numbered(3, skim=7), hand("first", WRONG_BRING_IN))
    status, found, said = night(database, drop)
    assert (status, found) == (1, ["first"])
    assert "1 hand number missing" in said

    status, found, said = night(database, drop)
    assert (status, found) == (0, [])
    assert "new in run 2 A quiet night: no new hands and no findings " in said
    assert "From earlier reports, 1 error still to review" in said

    # The late hand shows that its neighbour, stored two nights ago, began short.
    write(drop / "late.jsonl", numbered(2))
    audit_bytes(database, [("u.jsonl", lines(hand("uploaded", WRONG_BRING_IN)).encode())])
    run(database, write(tmp_path / "b.jsonl", hand("by-day", WRONG_BRING_IN, started_at=at(1))))
    status, found, said = night(database, drop)
    assert found == ["n3", "uploaded", "by-day"]
    assert "new in runs 3 to 5 Action needed: 3 errors" in said
    assert "hand number missing" not in said
    again = written(database, tmp_path / "again.json", "--since-run", 3)
    assert [row["hand_id"] for row in json.loads(again.read_text())] == found


def test_a_reaudit_reports_only_what_it_adds(database, tmp_path):
    drop, soft = tmp_path / "drop", tmp_path / "soft.toml"
    soft.write_text('[rules]\nbring-in-wrong-player = "off"\n')
    write(
        drop / "a.jsonl",
        hand("hidden", WRONG_BRING_IN, table="two"),
        numbered(1),
        numbered(2, skim=7),
    )
    assert night(database, drop, "--rulebook", soft)[1] == ["n2"]
    reaudit(database, Options(load_rulebooks(), jobs=1))
    assert night(database, drop)[1] == ["hidden"]


def test_what_a_broken_night_stored_is_reported_the_next(database, tmp_path):
    def stop(progress):
        raise KeyboardInterrupt

    drop = tmp_path / "drop"
    write(drop / "a.jsonl", hand("a", WRONG_BRING_IN))
    with pytest.raises(KeyboardInterrupt):
        run(database, drop, batch_hands=1, progress=stop)
    assert "1 run interrupted" in words_in(written(database, tmp_path / "now.html"))
    _, found, said = night(database, drop)
    assert found == ["a"]
    assert "run 2 finished the job" in said
    assert "1 run interrupted" not in said


def test_a_report_that_could_not_be_written_is_made_good(database, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    drop = tmp_path / "drop"
    write(drop / "a.jsonl", hand("a", WRONG_BRING_IN))
    with monkeypatch.context() as patch:
        patch.setattr("dashboards.report.files.write_whole", full)
        result = command(database, "audit", drop, "--report", drop / "reports")
    assert (result.exit_code, "Digest" in result.stdout) == (2, True)
    assert night(database, drop)[1] == ["a"]


def test_the_gates_failures_are_shown(database, tmp_path):
    suite, drop = tmp_path / "ours.json", tmp_path / "drop"
    small_pots = {
        "type": "expect_column_values_to_be_between",
        "kwargs": {"column": "pot", "max_value": 1},
    }
    suite.write_text(json.dumps({"expectations": [small_pots]}))
    write(drop / "a.jsonl", hand("a"))
    said = night(database, drop, "--block-suite", suite)[2]
    assert "No hand could be audited" in said
    assert "1 set aside, not audited: 1 blocked" in said
    assert "1 quality check failed" in said


@pytest.mark.parametrize("flags", [("--tz", "Mars"), ("--report", "a.jsonl")])
def test_a_mistake_stops_the_audit_before_it_starts(database, tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    result = command(database, "audit", write(Path("a.jsonl"), hand(1)), "--report", "out", *flags)
    assert (result.exit_code, database.exists()) == (2, False)
