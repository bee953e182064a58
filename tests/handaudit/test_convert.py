import tomllib

import pytest
from typer.testing import CliRunner

import handaudit
from handaudit.cli import build
from tests.ingest.stars_hands import HOLDEM, STUD
from tests.warehouse.support import lines, numbered

APP = build(("convert", "check"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/one.txt").write_text(HOLDEM)
    (tmp_path / "in/two.txt").write_text(STUD)
    return tmp_path


def convert(line):
    return CliRunner().invoke(APP, f"convert {line} --jobs 1", catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "keys"),
    [("in/one.txt --out a.phh", None), ("in/one.txt --out a.phhs", "1"), ("in --out a.phh", "12")],
)
def test_phh_numbers_its_hands_if_there_may_be_several(folder, line, keys):
    done = convert(f"{line} --to phh")
    fields = tomllib.loads((folder / line.split()[-1]).read_text())
    assert done.exit_code == 0
    assert "".join(fields) == keys if keys else fields["variant"] == "NT"
    assert ("rename it" in done.stderr) == (keys == "12")


def test_what_is_refused_is_named_and_the_rest_is_written(folder):
    (folder / "in/cut.txt").write_text(HOLDEM[:400])
    (folder / "in/razz.txt").write_text(STUD.replace("7 Card Stud", "Razz"))
    done = convert("in --to ohh --out all.ohh")
    assert done.exit_code == 3
    assert "cut.txt:1: pokerstars hand 9001 not written: it is truncated" in done.stderr
    assert "razz.txt:1: pokerstars hand 9002 not written: OHH cannot hold Razz" in done.stderr
    assert "wrote 2 hands to all.ohh; 2 refused" in done.stderr
    assert [one.hand_id for one in handaudit.check("all.ohh")] == ["9001", "9002"]


def test_with_no_hand_an_old_file_is_kept(folder):
    (folder / "empty").mkdir()
    (folder / "old.ohh").write_text("old")
    done = convert("empty --to ohh --out old.ohh")
    assert (done.exit_code, (folder / "old.ohh").read_text()) == (3, "old")
    assert "found no hand; wrote nothing, and left old.ohh as it was" in done.stderr


@pytest.mark.parametrize(
    ("out", "why"),
    [("in/one.txt", "is one of the inputs"), ("in", "is a folder"), ("no/a", "no folder no")],
)
def test_a_bad_place_to_write(folder, out, why):
    done = convert(f"in --to ohh --out {out}")
    assert (done.exit_code, (folder / "in/one.txt").read_text()) == (2, HOLDEM)
    assert why in done.stderr


def test_names_are_hidden_on_standard_output(folder):
    done = convert("in --to pokerstars --out - --hide-names")
    assert done.stdout.count("Dealt to Anon1 [Ah Kh") == 3
    assert "ana" not in done.stdout


def test_a_fault_between_hands_is_not_lost(folder):
    (folder / "log.jsonl").write_text(lines(numbered(1), numbered(2, skim=7)))
    [refused] = handaudit.convert("log.jsonl", "ohh", "a.ohh").refused
    assert (refused.line, refused.reason) == (2, "OHH cannot hold its fault, stack-discontinuity")
    assert handaudit.convert("log.jsonl", "table-log", "a.jsonl", hide_names=True).written == 2
    assert [one.verdict for one in handaudit.check("a.jsonl")] == ["clean", "violations"]
