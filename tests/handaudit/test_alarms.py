"""What a nightly job relies on: an alarm is raised until it has been heard, and only until then."""

import io
import json
import os
import subprocess
import sys

import duckdb
import pytest
from typer.testing import CliRunner

from handaudit.cli import build, main
from tests.hands import STUD
from tests.warehouse.support import WRONG_BRING_IN, command, counts, hand, lines, run, write
from warehouse.database import Database
from warehouse.pipeline import audit_bytes


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "audit.duckdb")


@pytest.fixture
def faulty(tmp_path):
    return write(tmp_path / "drop" / "a.jsonl", hand(1, WRONG_BRING_IN))


def into_closed_pipe(database, *words):
    reader, writer = os.pipe()
    os.close(reader)
    line = [sys.executable, "-m", "handaudit", *words, "--db", database.path, "--jobs", "1"]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with open(writer, "wb") as pipe:
        return subprocess.run(line, stdout=pipe, env=buffered).returncode


def errors_from(database, *words):
    result = command(database, *words, "--jobs", "1", "--format", "json")
    return result.exit_code, json.loads(result.stdout)["errors"]


def no_room(*_):
    raise OSError(28, "No space left on device")


def test_errors_are_raised_again_until_a_summary_and_its_report_get_out(
    database, faulty, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr("dashboards.report.files.write_nightly", no_room)
        assert command(database, "audit", faulty, "--report", tmp_path / "reports").exit_code == 2
    assert into_closed_pipe(database, "audit", faulty) == 141
    assert errors_from(database, "audit", faulty) == (1, 1)
    assert errors_from(database, "audit", faulty) == (0, 0)


def test_a_reaudit_that_could_not_print_is_reported_by_the_next(
    database, faulty, tmp_path, monkeypatch
):
    lax = tmp_path / "lax.toml"
    lax.write_text('name = "lax"\n[rules]\nbring-in-wrong-player = "off"\n')
    assert errors_from(database, "audit", faulty, "--rulebook", lax) == (0, 0)
    with monkeypatch.context() as patch:
        patch.setattr("handaudit.commands.reaudit._print_result", no_room)
        assert command(database, "reaudit", "--jobs", "1").exit_code == 2
    assert errors_from(database, "reaudit") == (1, 1)
    assert errors_from(database, "reaudit") == (0, 0)


def test_what_is_sent_again_is_still_set_aside_and_raises_no_alarm(database):
    sent = lines(hand(1), hand(2) | {"game": "canasta"}, hand(1, stakes=STUD | {"ante": 2}))
    grown = sent + lines(hand(3))
    nights = [audit_bytes(database, [("a", text.encode())]) for text in (sent, sent, grown, grown)]
    assert [counts(night) for night in nights] == [(1, 0, 2), (0, 1, 2), (1, 1, 2), (0, 2, 2)]
    assert [night.unreported_set_aside for night in nights] == [2, 0, 0, 0]
    assert [night.set_aside_again for night in nights] == [0, 2, 2, 2]
    assert nights[1].unchanged_files == 1


def test_a_lock_is_waited_for_whatever_language_windows_speaks(database, faulty, monkeypatch):
    run(database, faulty)
    refusals = [duckdb.IOException('IO Error: Cannot open file "a": Der Prozess kann nicht')]
    really_open = database._reading.connection

    def open_on_windows(*how):
        if refusals:
            monkeypatch.setattr(sys, "platform", "win32")
            raise refusals.pop()
        monkeypatch.undo()
        return really_open(*how)

    database._reading.connection = open_on_windows
    with database.read() as connection:
        assert connection.sql("SELECT count(*) FROM hands").fetchall() == [(1,)]


@pytest.mark.parametrize("crash", [RuntimeError, EOFError, GeneratorExit])
def test_anything_unforeseen_is_status_2_in_one_line(crash, faulty, monkeypatch, capsys):
    def broken(*_):
        raise crash("out of\ncheese")

    monkeypatch.setattr("handaudit.commands.check.exit_status", broken)
    if crash is EOFError:
        monkeypatch.setattr("handaudit.check_text.summary_text", broken)
    monkeypatch.setattr("handaudit.cli.collect_seldom", lambda: None)
    monkeypatch.setattr(sys, "argv", ["handaudit", "check", str(faulty)])
    with pytest.raises(SystemExit) as ended:
        main()
    complaint = capsys.readouterr().err
    assert (ended.value.code, complaint.count("\n"), "cheese" in complaint) == (2, 1, True)


def test_a_database_path_that_is_not_utf_8_is_named(faulty, tmp_path):
    path = str(tmp_path / "caf\udce9.duckdb")
    result = CliRunner().invoke(build(("audit",)), ["audit", str(faulty), "--db", path])
    assert (result.exit_code, "caf\\xe9.duckdb, whose path is not" in result.stderr) == (2, True)


def test_csv_is_utf_8_with_single_line_ends_on_windows_too(database, monkeypatch):
    audit_bytes(database, [("a", lines(hand(1)).replace("ana", "Žofia").encode())])
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", console)
    words = ["stats", "--db", str(database.path), "--format", "csv"]
    build(("stats",))(words, standalone_mode=False)
    written = console.buffer.getvalue().decode("utf-8")
    assert ("Žofia," in written, written.count("\r\n"), written.count("\r")) == (True, 3, 3)
